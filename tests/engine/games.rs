//! Once the engine has said `win` it wins, and once it has said `draw` it does not lose.

use gomoku::game::{Board, Cell, Outcome, Rule, Size};
use gomoku::{Engine, Request, Verdict};
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::oracle::{Oracle, Truth};
use crate::support::{cases, engine_at, random_ending, random_engine};

/// Plays the side to move to the end, checks that the result is no worse than any verdict given on
/// the way, and returns the best of those.
pub fn play_out(engine: &mut Engine, mut opponent: impl FnMut(&Board) -> Cell) -> Verdict {
    let (colour, mut said) = (engine.board().to_move(), Vec::new());
    while engine.board().outcome().is_none() {
        let cell = if engine.board().to_move() == colour {
            let analysis = engine.search_with(&Request::to_play()).unwrap();
            said.push(analysis.verdict);
            analysis.best_move()
        } else {
            opponent(engine.board())
        };
        engine.play(cell).unwrap();
    }
    let (board, options) = (engine.board(), engine.options());
    let context = || format!("{said:?}\n{options:?}\n{:?}\n{board}", board.moves());
    assert_eq!(board.foul(), None, "{}", context());
    if said.contains(&Verdict::Win) {
        assert_eq!(board.outcome(), Some(Outcome::Win(colour)), "{}", context());
        Verdict::Win
    } else if said.contains(&Verdict::Draw) {
        assert_ne!(board.outcome(), Some(Outcome::Win(colour.opponent())), "{}", context());
        Verdict::Draw
    } else {
        Verdict::Unknown
    }
}

#[test]
fn endings_are_kept_against_perfect_play() {
    let mut said = Vec::new();
    for mut random in cases(60, 2000) {
        let board = random_ending(random.random_range(20..=26), &mut random);
        let mut oracle = Oracle::new(board.size());
        let mut engine = random_engine(&board, &[300, 2000, 20_000], &mut random);
        said.push(play_out(&mut engine, |board| {
            let cells = board.empty_cells().sample(&mut random, board.size().area());
            let blocks = |&cell: &Cell| board.makes_five(cell, board.to_move().opponent());
            let value = oracle.value(board);
            let best = cells.iter().filter(|&&cell| oracle.value_of(board, cell) == value);
            let best: Vec<Cell> = best.copied().collect();
            let block = best.iter().copied().find(blocks);
            block.or_else(|| best.into_iter().choose(&mut random)).unwrap()
        }));
    }
    for verdict in [Verdict::Win, Verdict::Draw] {
        assert!(said.iter().filter(|&&one| one == verdict).count() >= 8, "{said:?}");
    }
}

/// Stones near the centre, after which one side usually has the better of it.
pub fn random_opening(rule: Rule, random: &mut ChaCha8Rng) -> Board {
    let size = Size::new(random.random_range(7..=19), random.random_range(7..=15)).unwrap();
    let is_near = |cell: &Cell| {
        cell.row.abs_diff(size.centre().row).max(cell.col.abs_diff(size.centre().col)) <= 3
    };
    let stones = random.random_range(2..=8);
    Board::from_moves_under(rule, size, &size.cells().filter(is_near).sample(random, stones))
        .unwrap()
}

/// The defender searches more than the engine does, and now and then plays where the engine has
/// not looked.
pub fn play_on_open_board(board: &Board, nodes: &[u64], random: &mut ChaCha8Rng) -> Verdict {
    let mut engine = random_engine(board, nodes, random);
    let mut defender = engine_at(board, &[("node_limit", 4000), ("book", 0)]);
    play_out(&mut engine, |board| {
        defender.set_board(board.clone());
        let analysis = defender.search_with(&Request::to_analyse(1)).unwrap();
        let is_lost = analysis.best().score < -900;
        if is_lost && analysis.best().moves.len() > 6 && random.random_ratio(1, 3) {
            board.legal_cells().choose(random).unwrap()
        } else {
            analysis.best_move()
        }
    })
}

#[test]
fn wins_are_kept_on_open_boards() {
    let mut wins = 0;
    for mut random in cases(30, 2000) {
        let board = random_opening(Rule::Freestyle, &mut random);
        let said = play_on_open_board(&board, &[500, 2000, 12_000], &mut random);
        wins += usize::from(said == Verdict::Win);
    }
    assert!(wins >= 8, "{wins}");
}
