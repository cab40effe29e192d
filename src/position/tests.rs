use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{Cell, DIRECTIONS, Foul};

pub type Position = super::Position<Freestyle>;
pub type AnyPosition = super::Position<AnyRule>;

/// Unfinished games with sides up to `max_side`, whose stones crowd together and so make threats.
pub fn random_games(seed: u64, max_side: i32) -> impl Iterator<Item = Board> {
    random_games_under(Rule::Freestyle, seed, max_side)
}

pub fn random_games_under(rule: Rule, seed: u64, max_side: i32) -> impl Iterator<Item = Board> {
    let mut rng = StdRng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let size =
            Size::new(rng.random_range(5..=max_side), rng.random_range(5..=max_side)).unwrap();
        let centre = size.cells().choose(&mut rng).unwrap();
        let mut board = Board::under(rule, size);
        for _ in 0..rng.random_range(6..70) {
            let mut near = |at: u8| i32::from(at) + rng.random_range(-4..=4);
            if let Ok(cell) = size.cell(near(centre.row), near(centre.col))
                && board.play(cell).is_ok()
                && board.outcome().is_some()
            {
                board.undo().unwrap();
            }
        }
        board
    })
}

/// Set-up positions with sides up to `max_side`, where one colour may have far more stones than the
/// other. They abound in overlines, fouls and false threes, at the edges too. Nobody has a five to make.
pub fn lopsided_boards(rule: Rule, seed: u64, max_side: i32) -> impl Iterator<Item = Board> {
    let mut rng = StdRng::seed_from_u64(seed);
    let board = move || {
        let size =
            Size::new(rng.random_range(5..=max_side), rng.random_range(5..=max_side)).unwrap();
        let (white, black) = (rng.random_range(5..40), rng.random_range(5..30));
        let colour =
            |lot| Colour::BOTH.get(usize::from(lot >= white) + usize::from(lot >= white + black));
        let stone = |cell| Some((cell, *colour(rng.random_range(0..100))?));
        let mut stones: Vec<_> = size.cells().filter_map(stone).collect();
        let to_move = Colour::BOTH[rng.random_range(0..2)];
        loop {
            let board = Board::from_stones_under(rule, size, &stones, to_move).ok()?;
            let five = |cell| Colour::BOTH.iter().find_map(|&c| rule.winning_line(&board, cell, c));
            let Some(line) = board.empty_cells().find_map(five) else {
                return board.outcome().is_none().then_some(board);
            };
            let taken =
                line.into_iter().filter(|&cell| board.stone(cell).is_some()).choose(&mut rng);
            stones.retain(|&(cell, _)| Some(cell) != taken);
        }
    };
    std::iter::repeat_with(board).flatten()
}

/// `quick` cases, or `long` in a long run.
pub fn cases(quick: usize, long: usize) -> usize {
    if std::env::var_os("LONG_RUN").is_some() { long } else { quick }
}

fn assert_same<R: FixedRule>(kept: &super::Position<R>, fresh: &super::Position<R>) {
    assert_eq!((kept.snapshot, kept.reach), (fresh.snapshot, fresh.reach));
    assert_eq!(
        (kept.to_move, kept.empty, kept.empty_count),
        (fresh.to_move, fresh.empty, fresh.empty_count)
    );
    assert_eq!((kept.stones, &kept.lines), (fresh.stones, &fresh.lines));
    assert_eq!(kept.grid.threats, fresh.grid.threats);
    for point in fresh.empty {
        assert_eq!(kept.grid.spots[point.index()], fresh.grid.spots[point.index()]);
    }
}

fn follow<R: FixedRule>(game: &Board) {
    let mut board = Board::under(game.rule(), game.size());
    let mut position = super::Position::<R>::new(&board);
    for &cell in game.moves() {
        board.play(cell).unwrap();
        position.make(cell.into());
        assert_same(&position, &super::Position::new(&board));
    }
    while board.undo().is_ok() {
        position.unmake();
        assert_same(&position, &super::Position::new(&board));
    }
}

#[test]
fn making_and_unmaking_match_recomputation() {
    random_games(1, 20).take(60).for_each(|game| follow::<Freestyle>(&game));
    for &rule in Rule::ALL {
        random_games_under(rule, 1, 20).take(20).for_each(|game| follow::<AnyRule>(&game));
    }
}

#[test]
fn every_rule_shows_the_network_the_same_patterns() {
    for &rule in Rule::ALL {
        for board in lopsided_boards(Rule::Freestyle, 7, 20).take(20) {
            let stones: Vec<_> = board.stones().collect();
            let same = Board::from_stones_under(rule, board.size(), &stones, board.to_move());
            let (narrow, wide) = (Position::new(&board), AnyPosition::new(&same.unwrap()));
            for point in narrow.empty {
                assert_eq!(narrow.patterns(point), wide.patterns(point));
            }
            assert!(rule != Rule::Freestyle || narrow.grid.threats == wide.grid.threats);
        }
    }
}

#[test]
fn fives_agree_with_the_plain_board() {
    for &rule in Rule::ALL {
        let mut fives = 0;
        for board in random_games_under(rule, 8, 12).take(300) {
            let position = AnyPosition::new(&board);
            for (cell, colour) in board.empty_cells().flat_map(|c| Colour::BOTH.map(|own| (c, own)))
            {
                let is_five = position.threat(cell.into(), colour) == Threat::Five;
                assert_eq!(is_five, board.makes_five(cell, colour), "{rule}: {cell}\n{board}");
                fives += usize::from(is_five);
            }
        }
        assert!(fives > 50, "{rule}: {fives}");
    }
}

#[test]
fn forbidden_points_agree_with_the_plain_board() {
    let (mut fouls, mut acquitted) = (Vec::new(), 0);
    for board in lopsided_boards(Rule::Renju, 9, 15).take(cases(1500, 60_000)) {
        let mut position = AnyPosition::new(&board);
        if board.to_move() == Colour::Black {
            assert_eq!(position.legal_points(), position.empty);
            position.pass();
        }
        let forbidden: PointSet = board.forbidden_cells().map(Point::from).collect();
        assert_eq!(position.empty - position.legal_points(), forbidden, "\n{board}");
        fouls.extend(forbidden.into_iter().filter_map(|point| board.foul_at(point.cell())));
        acquitted += (position.suspects(Colour::White) - forbidden).len();
    }
    for foul in [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree] {
        assert!(fouls.iter().filter(|&&found| found == foul).count() >= 5, "{foul}");
    }
    assert!(acquitted >= 50, "{acquitted}");
}

/// The windows through `cell` in one direction that `colour` could still fill, as their gaps.
fn live_gaps(board: &Board, cell: Cell, colour: Colour, direction: (i32, i32)) -> Vec<Vec<Cell>> {
    let window = |start: i32| {
        (start..start + 5)
            .map(|step| board.size().step(cell, direction, step))
            .collect::<Option<Vec<_>>>()
    };
    (-4..=0)
        .filter_map(window)
        .filter(|window| window.iter().all(|&c| board.stone(c) != Some(colour.opponent())))
        .map(|window| {
            window.into_iter().filter(|&c| c != cell && board.stone(c).is_none()).collect()
        })
        .collect()
}

#[test]
fn shapes_agree_with_the_windows_on_the_plain_board() {
    let mut seen = [false; Shape::ALL.len()];
    for board in random_games(2, 20).take(150) {
        let position = Position::new(&board);
        for (cell, colour) in
            board.empty_cells().flat_map(|cell| Colour::BOTH.map(|colour| (cell, colour)))
        {
            for (direction, shape) in
                DIRECTIONS.into_iter().zip(position.shapes(cell.into(), colour))
            {
                let gaps = live_gaps(&board, cell, colour, direction);
                let completions: PointSet =
                    gaps.iter().filter(|gap| gap.len() == 1).map(|gap| gap[0].into()).collect();
                let expected = match gaps.iter().map(Vec::len).min() {
                    None => Shape::Dead..=Shape::Dead,
                    Some(0) => Shape::Five..=Shape::Five,
                    Some(1) if completions.len() > 1 => Shape::OpenFour..=Shape::OpenFour,
                    Some(1) => Shape::SimpleFour..=Shape::SimpleFour,
                    Some(2) => Shape::ClosedThree..=Shape::WideThree,
                    Some(3) => Shape::ClosedTwo..=Shape::WidestTwo,
                    Some(_) => Shape::ClosedOne..=Shape::OpenOne,
                };
                assert!(expected.contains(&shape), "{shape:?} for {colour} at {cell}\n{board}");
                seen[shape as usize] = true;
            }
        }
    }
    assert_eq!(seen, [true; Shape::ALL.len()]);
}

#[test]
fn recolouring_exchanges_the_shapes() {
    for pattern in Pattern::all() {
        assert_eq!(pattern.recoloured().recoloured(), pattern);
        assert_eq!(pattern.recoloured().shape(Colour::White), pattern.shape(Colour::Black));
    }
}

#[test]
fn walls_confine_one_colour_to_the_smaller_board() {
    for board in
        random_games(5, 20).filter(|it| it.size().rows().min(it.size().cols()) >= 8).take(60)
    {
        let size = board.size();
        let least = Size::new(i32::from(size.rows()) - 3, i32::from(size.cols()) - 2).unwrap();
        let inside = board.stones().filter_map(|(cell, it)| Some((least.centred(cell, size)?, it)));
        let inner =
            Board::from_stones(least, &inside.collect::<Vec<_>>(), board.to_move()).unwrap();
        let (inner, whole) = (Position::new(&inner), Position::new(&board));
        let walls = Some(Arc::new(Walls::new(Colour::White, least, size)));
        let mut walled = super::Position::<Walled>::within(&Board::new(size), walls);
        board.moves().iter().for_each(|&cell| walled.make(cell.into()));
        for cell in board.empty_cells() {
            let confined =
                least.centred(cell, size).map(|it| inner.threat(it.into(), Colour::White));
            assert_eq!(walled.threat(cell.into(), Colour::White), confined.unwrap_or(Threat::Dead));
            assert_eq!(
                walled.threat(cell.into(), Colour::Black),
                whole.threat(cell.into(), Colour::Black)
            );
        }
    }
}
