//! Each claim is played out on the plain board, against every reply.

use std::collections::HashMap;

use super::*;
use crate::game::tests::diagram;
use crate::game::{Board, Cell, Colour, Outcome, Rule};
use crate::position::tests::{
    AnyPosition, Position, cases, lopsided_boards, random_games, random_games_under,
};
use crate::position::{PointSet, Threat};

fn after(board: &Board, cell: Cell) -> Board {
    let mut next = board.clone();
    next.play(cell).unwrap();
    next
}

/// Games and set-up positions, in turn.
fn boards(rule: Rule, seed: u64, max_side: i32) -> impl Iterator<Item = Board> {
    let games = random_games_under(rule, seed, max_side);
    games.zip(lopsided_boards(rule, seed, max_side)).flat_map(<[Board; 2]>::from)
}

/// Whether the mover wins within `plies`. The code under test only suggests its moves.
fn wins_within(board: &Board, position: &mut AnyPosition, plies: i32) -> bool {
    let suggested = forcing_win(position, &mut 10_000).map(|win| win.first);
    let forks = position.points_reaching(board.to_move(), Threat::DoubleThree);
    let mut firsts = suggested.into_iter().chain(forks - suggested.into_iter().collect());
    firsts.any(|first| wins_by(board, position, first.cell(), plies))
}

fn wins_by(board: &Board, position: &mut AnyPosition, first: Cell, plies: i32) -> bool {
    let attacked = after(board, first);
    if let Some(outcome) = attacked.outcome() {
        return outcome == Outcome::Win(board.to_move()) && plies >= 1;
    }
    position.make(first.into());
    let wins = plies >= 3
        && attacked.legal_cells().all(|reply| loses_within(&attacked, position, reply, plies - 1));
    position.unmake();
    wins
}

fn loses_within(board: &Board, position: &mut AnyPosition, cell: Cell, plies: i32) -> bool {
    let next = after(board, cell);
    position.make(cell.into());
    let loses = next.outcome().is_none() && wins_within(&next, position, plies - 1);
    position.unmake();
    loses
}

/// Counts a case of some kind, and says whether more of that kind are wanted.
fn is_wanted(counts: &mut HashMap<String, usize>, kind: String) -> bool {
    let count = counts.entry(kind).or_insert(0);
    *count += 1;
    *count <= cases(25, 800)
}

fn assert_seen(rule: Rule, counts: &HashMap<String, usize>, kinds: &[&str]) {
    for kind in kinds {
        assert!(counts.get(*kind) >= Some(&3), "{rule}: {kind} in {counts:?}");
    }
}

#[test]
fn quick_results_are_true() {
    for &rule in Rule::ALL {
        let mut kinds = HashMap::new();
        for board in boards(rule, 3, 10).take(cases(2500, 100_000)) {
            let (position, mover) = (&mut AnyPosition::new(&board), board.to_move());
            let (kind, blocks) = match quick_result(position) {
                QuickResult::Win(win) => {
                    let kind = format!("{mover} {:?}", position.threat(win.first, mover));
                    let holds = !is_wanted(&mut kinds, kind)
                        || wins_by(&board, position, win.first.cell(), win.plies);
                    assert!(holds, "{rule}: {win:?} for {mover}\n{board}");
                    continue;
                }
                QuickResult::Loss(_) => ("loss", PointSet::EMPTY),
                QuickResult::Block(block) => ("block", PointSet::of(block)),
                QuickResult::EitherBlock(blocks) => ("either", PointSet::from_iter(blocks)),
                QuickResult::Unsettled => continue,
            };
            if is_wanted(&mut kinds, kind.into()) {
                assert!((blocks - board.legal_cells().map(Into::into).collect()).is_empty());
                for cell in board.legal_cells() {
                    let loses = loses_within(&board, position, cell, 2);
                    assert_ne!(loses, blocks.contains(cell.into()), "{rule}: {cell}\n{board}");
                }
            }
        }
        let common = ["white Five", "white WinningFour", "white FourThree", "black DoubleThree"];
        assert_seen(rule, &kinds, &common);
        assert_seen(rule, &kinds, &["loss", "block"]);
        match rule {
            Rule::Renju => assert_seen(rule, &kinds, &["black Four"]),
            Rule::Caro | Rule::CaroSix => assert_seen(rule, &kinds, &["either"]),
            _ => {}
        }
    }
}

#[test]
fn every_omitted_defence_loses() {
    for &rule in Rule::ALL {
        let mut kinds = HashMap::new();
        for board in boards(rule, 4, 10).take(cases(5000, 200_000)) {
            let (position, attacker) = (&mut AnyPosition::new(&board), board.to_move().opponent());
            let is_unsettled = quick_result(position) == QuickResult::Unsettled;
            let Some(replies) = is_unsettled.then(|| forced_replies(position)).flatten() else {
                continue;
            };
            assert!((replies - board.legal_cells().map(Into::into).collect()).is_empty());
            let all = [(Threat::WinningFour, 4), (Threat::FourThree, 6), (Threat::DoubleThree, 6)];
            let counts = position.counts(attacker);
            let (kind, plies) = all.into_iter().find(|&(kind, _)| counts.reach(kind)).unwrap();
            *kinds.entry(format!("{attacker} {kind:?}")).or_insert(0) += 1;
            for cell in board.legal_cells().filter(|&cell| !replies.contains(cell.into())) {
                // Quick results have their own test, so only what they leave open is played out.
                position.make(cell.into());
                let quick = quick_result(position);
                position.unmake();
                let loses = matches!(quick, QuickResult::Win(win) if win.plies < plies)
                    || loses_within(&board, position, cell, plies);
                assert!(loses, "{rule}: {cell} defends against {attacker}\n{board}");
            }
        }
        let seen = ["white WinningFour", "white FourThree", "black FourThree", "black DoubleThree"];
        assert_seen(rule, &kinds, &seen);
    }
}

/// Whether fours lead the mover to a quick win, all within `plies`. Quick results have their own test.
fn wins_by_fours(position: &mut Position, plies: i32) -> bool {
    let mut fours = position.points_reaching(position.to_move(), Threat::Four);
    match quick_result(position) {
        QuickResult::Win(win) if win.plies <= plies => return true,
        QuickResult::Loss(_) => return false,
        QuickResult::Block(block) => fours = fours & PointSet::of(block),
        _ => {}
    }
    plies >= 3
        && fours.into_iter().any(|four| {
            position.make(four);
            let wins = match quick_result(position) {
                QuickResult::Block(block) => {
                    position.make(block);
                    let wins = wins_by_fours(position, plies - 2);
                    position.unmake();
                    wins
                }
                result => matches!(result, QuickResult::Loss(_)),
            };
            position.unmake();
            wins
        })
}

#[test]
fn every_omitted_defence_to_a_vcf_loses_in_time() {
    let (mut threats, mut long) = (0, 0);
    for board in boards(Rule::Freestyle, 8, 13).take(cases(30_000, 1_000_000)) {
        let position = &mut Position::new(&board);
        if quick_result(position) != QuickResult::Unsettled || forced_replies(position).is_some() {
            continue;
        }
        let Some((defences, plies)) = vcf_defences(position, &mut 100) else { continue };
        (threats, long) = (threats + 1, long + usize::from(plies > 10));
        for point in position.empty_points() - defences {
            position.make(point);
            let loses = wins_by_fours(position, plies - 1);
            assert!(loses, "{} defends against {}\n{board}", point.cell(), position.to_move());
            position.unmake();
        }
    }
    assert!(threats > 100 && long > 10, "{threats} and {long}");
}

#[test]
fn wins_by_fours_hold() {
    for &rule in Rule::ALL {
        let mut kinds = HashMap::new();
        for board in boards(rule, 5, 12).take(cases(3000, 60_000)) {
            let position = &mut AnyPosition::new(&board);
            let is_unsettled = quick_result(position) == QuickResult::Unsettled;
            if let Some(win) = is_unsettled.then(|| vcf(position, &mut 10_000)).flatten()
                && is_wanted(&mut kinds, board.to_move().to_string())
            {
                assert_eq!(position.hash(), AnyPosition::new(&board).hash());
                let holds = wins_by(&board, position, win.first.cell(), win.plies);
                assert!(holds, "{rule}: {win:?} for {}\n{board}", board.to_move());
            }
        }
        assert_seen(rule, &kinds, &["white", "black"]);
    }
}

#[test]
fn the_thorough_search_finds_more_wins_by_fours_and_they_hold() {
    let mut kinds = HashMap::new();
    for mut board in boards(Rule::Freestyle, 6, 12).take(cases(6000, 60_000)) {
        let (position, mut budget) = (&mut AnyPosition::new(&board), 10_000);
        let is_plain = forcing_win(position, &mut 10_000).is_some();
        let line = thorough_vcf(position, &mut budget);
        assert_eq!(position.hash(), AnyPosition::new(&board).hash());
        assert!(line.is_some() || !is_plain || budget <= 0, "{board}");
        let kind = if is_plain { "plain" } else { "hidden" };
        let Some(line) = line.filter(|_| is_wanted(&mut kinds, kind.into())) else { continue };
        for &[four, block] in line.fours.iter().rev() {
            board.play(four.cell()).unwrap();
            position.make(four);
            let mut others = board.legal_cells().filter(|&cell| cell != block.cell());
            assert!(others.all(|cell| loses_within(&board, position, cell, 2)), "{board}");
            drop(others);
            board.play(block.cell()).unwrap();
            assert_eq!(board.outcome(), None, "{board}");
            position.make(block);
        }
        assert!(wins_within(&board, position, line.plies_after), "{board}");
    }
    assert_seen(Rule::Freestyle, &kinds, &["plain", "hidden"]);
}

#[test]
fn a_four_whose_block_is_forbidden_wins() {
    let (board, four) = diagram(Rule::Renju, "15", ". . ....O.O ....OO OXXX.?", Colour::Black);
    assert_eq!(
        quick_result(&AnyPosition::new(&board)),
        QuickResult::Win(Win { first: four.into(), plies: 3 })
    );
}

#[test]
fn a_vcf_makes_a_point_forbidden_by_the_blocks_that_it_forces() {
    // The first four is blocked on e2, after which e5 is a double four.
    let rows = "....O OXXX.?.O ....O.O .....O OXXX";
    let (board, four) = diagram(Rule::Renju, "15", rows, Colour::Black);
    let position = &mut AnyPosition::new(&board);
    assert_eq!(quick_result(position), QuickResult::Unsettled);
    assert_eq!(vcf(position, &mut 64), Some(Win { first: four.into(), plies: 5 }));
    assert!(wins_by(&board, position, four, 5));
}

#[test]
fn caro_blocks_at_the_far_end() {
    let result =
        |row| quick_result(&AnyPosition::new(&diagram(Rule::Caro, "15", row, Colour::Black).0));
    let [b1, f1, g1] = [1, 5, 6].map(|col| Cell::new(0, col).into());
    assert_eq!(result("XOOOO"), QuickResult::EitherBlock([f1, g1]));
    assert_eq!(result("X.OOOO.X"), QuickResult::EitherBlock([b1, g1]));
    assert_eq!(result("X.OOOO"), QuickResult::Block(g1));
    assert_eq!(result("XOOOO.X"), QuickResult::Unsettled);
    assert_eq!(result("..OOOO"), QuickResult::Loss(b1));
}

/// So the tests above speak for the code that is compiled for freestyle alone too.
#[test]
fn both_compilations_play_freestyle_alike() {
    for board in boards(Rule::Freestyle, 6, 12).take(2000) {
        let (fixed, any) = (&mut Position::new(&board), &mut AnyPosition::new(&board));
        assert_eq!(forcing_win(fixed, &mut 500), forcing_win(any, &mut 500));
        assert_eq!(quick_result(fixed), quick_result(any));
        if quick_result(fixed) == QuickResult::Unsettled {
            assert_eq!(forced_replies(fixed), forced_replies(any));
        }
    }
}

/// The mover's result, from -1 to 1, by trying every cell.
fn minimax(board: &mut Board, known: &mut HashMap<Vec<(Cell, Colour)>, i32>) -> i32 {
    match board.outcome() {
        Some(Outcome::Win(_)) => return -1,
        Some(Outcome::Draw) => return 0,
        None => {}
    }
    let stones: Vec<_> = board.stones().collect();
    if let Some(&value) = known.get(&stones) {
        return value;
    }
    let mut best = -1;
    for cell in board.legal_cells().collect::<Vec<_>>() {
        board.play(cell).unwrap();
        best = best.max(-minimax(board, known));
        board.undo().unwrap();
        if best == 1 {
            break;
        }
    }
    known.insert(stones, best);
    best
}

/// Small boards with `empty` cells left and no five on offer.
pub fn random_endings(seed: u64, empty: usize) -> impl Iterator<Item = Board> {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    let mut rng = rand::rngs::StdRng::seed_from_u64(seed);
    random_games(seed, 7).filter_map(move |game| {
        let mut cells: Vec<Cell> = game.size().cells().collect();
        cells.shuffle(&mut rng);
        let board = Board::from_moves(game.size(), &cells[empty..]).ok()?;
        let is_calm = |cell| Colour::BOTH.iter().all(|&colour| !board.makes_five(cell, colour));
        (board.outcome().is_none() && board.empty_cells().all(is_calm)).then_some(board)
    })
}

/// Checks all that `ending` says of `board`, and counts the moves that lose, draw and win.
fn check_ending(mut board: Board, ending: &mut dyn Ending, values: &mut [usize; 3]) {
    let (known, rule) = (&mut HashMap::new(), board.rule());
    let winner = ending.winning_move().unwrap();
    assert_eq!(winner.is_some(), minimax(&mut board, known) == 1, "{rule}\n{board}");
    let safe = ending.safe_move().unwrap();
    assert_eq!(safe.is_some(), minimax(&mut board, known) >= 0, "{rule}\n{board}");
    for cell in board.legal_cells() {
        let value = -minimax(&mut after(&board, cell), known);
        assert_eq!(ending.loses(cell.into()), Ok(value == -1), "{rule}: {cell}\n{board}");
        assert!(winner != Some(cell.into()) || value == 1, "{rule}: {cell}\n{board}");
        assert!(safe != Some(cell.into()) || value >= 0, "{rule}: {cell}\n{board}");
        values[(value + 1) as usize] += 1;
    }
}

#[test]
fn endings_agree_with_minimax() {
    let (mut values, mut table) = ([0; 3], EndingTable::default());
    table.make_room(1);
    let has_play = |board: &Board| Position::new(board).useful_points().len() >= 7;
    for board in random_endings(6, 9).filter(has_play).take(60) {
        let mut ending = EndingSolver::new(&Position::new(&board), &mut table, || true).unwrap();
        check_ending(board, &mut ending, &mut values);
    }
    assert!(values.iter().all(|&count| count >= 5), "{values:?}");
}

/// `board` with stones added until `empty` cells are left, the cells of least use first.
fn filled(board: &Board, empty: usize) -> Option<Board> {
    let (position, mut stones) = (AnyPosition::new(board), board.stones().collect::<Vec<_>>());
    let mut cells: Vec<Cell> = board.empty_cells().collect();
    cells.sort_by_key(|&cell| {
        Colour::BOTH.map(|own| position.threat(cell.into(), own)).into_iter().max()
    });
    let set_up = |stones: &[_]| {
        Board::from_stones_under(board.rule(), board.size(), stones, board.to_move()).ok()
    };
    let is_calm = |board: &Board| {
        let is_five = |cell| Colour::BOTH.iter().any(|&colour| board.makes_five(cell, colour));
        board.outcome().is_none() && !board.empty_cells().any(is_five)
    };
    for &cell in &cells[..cells.len().checked_sub(empty)?] {
        let first = Colour::BOTH[(crate::position::mix(stones.len() as u64) % 2) as usize];
        stones.push((cell, first));
        if !set_up(&stones).is_some_and(|board| is_calm(&board)) {
            stones.last_mut()?.1 = first.opponent();
        }
    }
    set_up(&stones).filter(is_calm)
}

#[test]
fn endings_with_zugzwang_agree_with_minimax() {
    let mut table = EndingTable::default();
    table.make_room(10_000);
    for &rule in Rule::ALL {
        let mut values = [0; 3];
        let endings = lopsided_boards(rule, 7, 8).zip([5, 6, 7, 8].into_iter().cycle());
        let has_play = |board: &Board| AnyPosition::new(board).useful_points().len() >= 4;
        let endings = endings.filter_map(|(board, empty)| filled(&board, empty)).filter(has_play);
        for board in endings.take(cases(40, 800)) {
            let position = AnyPosition::new(&board);
            let mut ending = ZugzwangSolver::new(&position, &mut table, || true).unwrap();
            check_ending(board, &mut ending, &mut values);
        }
        assert!(values.iter().all(|&count| count >= 5), "{rule}: {values:?}");
    }
}

#[test]
fn an_ending_stops_when_told() {
    let position = Position::new(&Board::new("8x8".parse().unwrap()));
    let mut nodes = 0..100;
    assert_eq!(
        EndingSolver::new(&position, &mut EndingTable::default(), || nodes.next().is_some())
            .unwrap()
            .winning_move(),
        Err(Exhausted)
    );
}
