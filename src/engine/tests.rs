use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use super::*;
use crate::game::{Colour, Outcome, parse_moves};
use crate::position::tests::{Position, random_games};
use crate::threats::tests::random_endings;
use crate::threats::{Ending, EndingSolver, EndingTable, QuickResult, quick_result};

fn engine_at(board: &Board, settings: &[(&str, u64)]) -> Engine {
    let mut engine = Engine::new(board.size(), Options::default());
    for &(key, value) in [("threads", 1), ("hash_mb", 1), ("seed", 1)].iter().chain(settings) {
        engine.set_option(key, value).unwrap();
    }
    engine.set_board(board.clone());
    engine
}

fn analyse(board: &Board, settings: &[(&str, u64)]) -> Analysis {
    engine_at(board, settings).search_with(&Request::to_analyse(1)).unwrap()
}

fn board(size: &str, moves: &str) -> Board {
    Board::from_moves(size.parse().unwrap(), &parse_moves(moves).unwrap()).unwrap()
}

fn self_play(size: &str, settings: &[(&str, u64)], instructions: InstructionSet) -> Board {
    let mut engine = engine_at(&board(size, ""), settings);
    engine.set_instructions(instructions);
    while engine.board().outcome().is_none() {
        let reply = engine.search().unwrap().best_move();
        engine.play(reply).unwrap();
    }
    engine.board().clone()
}

#[test]
fn a_seed_repeats_a_game_on_every_instruction_set() {
    let game = |seed, set| self_play("13x9", &[("node_limit", 300), ("seed", seed)], set);
    let first = game(1, InstructionSet::best());
    assert!(InstructionSet::available().all(|set| game(1, set) == first));
    assert_ne!(game(2, InstructionSet::best()), first);
}

#[test]
fn games_vary_without_a_seed() {
    let mut options = Options::default();
    options.set("node_limit", 100).unwrap();
    let mut engine = Engine::new("15x15".parse().unwrap(), options);
    let replies: HashSet<Cell> = (0..80)
        .map(|_| {
            engine.restart("15x15".parse().unwrap());
            engine.play(Cell::new(7, 7)).unwrap();
            engine.search().unwrap().best_move()
        })
        .collect();
    // Every reply has three or more twins.
    assert!(replies.len() >= 4, "{replies:?}");
}

#[test]
fn every_level_finishes_a_legal_game() {
    for level in 1..=7 {
        assert!(self_play("9x7", &[("level", level)], InstructionSet::best()).moves().len() >= 9);
    }
}

/// The verdict of the exhaustive search, which has its own test against minimax.
fn exact_verdict(board: &Board) -> Verdict {
    let mut table = EndingTable::default();
    table.make_room(10_000);
    let mut ending = EndingSolver::new(&Position::new(board), &mut table, || true).unwrap();
    if ending.winning_move().unwrap().is_some() {
        Verdict::Win
    } else if board.empty_cells().all(|cell| ending.loses(cell.into()).unwrap()) {
        Verdict::Loss
    } else {
        Verdict::Draw
    }
}

#[test]
fn verdicts_in_endings_are_exact() {
    let mut decided = 0;
    for board in random_endings(7, 20).take(120) {
        let exact = exact_verdict(&board);
        assert_eq!(analyse(&board, &[("node_limit", 20_000)]).verdict, exact, "\n{board}");
        // A level leaves the exhaustive search out, so this verdict is the ordinary search's.
        let searched = analyse(&board, &[("level", 7)]).verdict;
        assert!(searched == exact || searched == Verdict::Unknown, "{searched}\n{board}");
        decided += usize::from(searched != Verdict::Unknown);
    }
    assert!(decided >= 10, "{decided}");
}

#[test]
fn a_reported_win_survives_every_reply() {
    let is_open = |board: &Board| quick_result(&Position::new(board)) == QuickResult::Unsettled;
    let wins = random_games(8, 11).filter(is_open).filter_map(|board| {
        let analysis = analyse(&board, &[("node_limit", 2000)]);
        (analysis.verdict == Verdict::Win).then_some((board, analysis))
    });
    for (board, analysis) in wins.take(25) {
        let mut engine = engine_at(&board, &[("node_limit", 1_000_000)]);
        engine.play(analysis.best_move()).unwrap();
        for reply in engine.board().empty_cells().collect::<Vec<_>>() {
            engine.play(reply).unwrap();
            let verdict = engine.search_with(&Request::to_analyse(1)).unwrap().verdict;
            assert_eq!(verdict, Verdict::Win, "\n{}", engine.board());
            engine.undo().unwrap();
        }
    }
}

#[test]
fn lines_are_legal_distinct_and_in_order() {
    for board in random_games(9, 20).take(80) {
        let mut engine = engine_at(&board, &[("node_limit", 1500), ("threads", 2)]);
        let analysis = engine.search_with(&Request::to_analyse(3)).unwrap();
        for (rank, line) in analysis.lines.iter().enumerate() {
            let mut played = board.clone();
            line.moves.iter().for_each(|&cell| played.play(cell).unwrap());
            let earlier = &analysis.lines[..rank];
            assert!(
                earlier
                    .iter()
                    .all(|other| other.moves[0] != line.moves[0] && other.score >= line.score),
                "{analysis:?}"
            );
            assert_eq!(line.score == 1000, line.verdict == Verdict::Win);
        }
    }
}

#[test]
fn a_winning_line_runs_to_five() {
    let mut board = board("15x15", "h8a1i8a15h9o1i10o15");
    let analysis = analyse(&board, &[("node_limit", 100_000)]);
    assert_eq!((analysis.verdict, analysis.best().score), (Verdict::Win, 1000));
    analysis.best().moves.iter().for_each(|&cell| board.play(cell).unwrap());
    assert_eq!(board.outcome(), Some(Outcome::Win(Colour::White)));
}

#[test]
fn a_set_up_position_is_read_whoever_moves() {
    let stones: Vec<_> = [0, 1, 3, 4].map(|col| (Cell::new(4, col), Colour::Black)).into();
    for (mover, verdict) in [(Colour::Black, Verdict::Win), (Colour::White, Verdict::Unknown)] {
        let board = Board::from_stones("5x19".parse().unwrap(), &stones, mover).unwrap();
        let analysis = analyse(&board, &[("node_limit", 500)]);
        assert_eq!((analysis.best_move(), analysis.verdict), (Cell::new(4, 2), verdict));
    }
}

#[test]
fn a_stop_ends_an_endless_search() {
    let (stopper, depths) = (Stopper::default(), AtomicU32::new(0));
    let progress = |analysis: &Analysis| {
        depths.store(analysis.depth, Ordering::Relaxed);
        if analysis.depth == 3 {
            stopper.stop();
        }
    };
    let mut engine =
        engine_at(&board("15x15", "c3d5f4"), &[("node_limit", u64::MAX), ("threads", 2)]);
    let analysis = engine
        .search_with(&Request::to_analyse(1).stopped_by(&stopper).reporting_to(&progress))
        .unwrap();
    assert!(depths.into_inner() >= 3);
    engine.play(analysis.best_move()).unwrap();
}

#[test]
fn a_finished_game_cannot_be_searched() {
    let mut engine = engine_at(&board("5x5", "a1a2b1b2c1c2d1d2e1"), &[]);
    assert_eq!(engine.search(), Err(Error::Game(GameError::GameOver)));
}

#[test]
fn the_book_is_a_win_only_on_its_own_boards_and_can_be_turned_off() {
    let nodes = ("node_limit", 200);
    assert_eq!(analyse(&board("15x15", ""), &[nodes]).verdict, Verdict::Win);
    assert_eq!(analyse(&board("15x15", "h8"), &[nodes]).verdict, Verdict::Loss);
    assert_eq!(analyse(&board("15x15", "h8i9"), &[nodes]).verdict, Verdict::Win);
    for (board, setting) in [
        (board("15x15", "h8i9"), ("book", 0)),
        (board("15x15", "h8i9"), ("level", 5)),
        (board("15x15", "h7i9"), nodes),
        (board("15x15", "h8i9a1h9"), nodes),
        (board("11x16", "i6j7"), nodes),
    ] {
        assert_eq!(analyse(&board, &[nodes, setting]).verdict, Verdict::Unknown, "{board}");
    }
}

#[test]
fn the_book_has_each_close_reply_and_the_seed_picks_among_reflections() {
    let second_move = |reply: &str, seed| {
        let analysis =
            analyse(&board("15x15", &format!("h8{reply}")), &[("node_limit", 1), ("seed", seed)]);
        assert_eq!(analysis.verdict, Verdict::Win, "{reply}");
        analysis.best_move()
    };
    for reply in ["g7", "g8", "g9", "h7", "h9", "i7", "i8", "i9", "f6", "j8", "h10"] {
        assert_eq!(second_move(reply, 5), second_move(reply, 5));
    }
    assert!((0..16).any(|seed| second_move("h9", seed) != second_move("h9", 0)));
}

/// Traps are tried only for a move to play, and must never give a draw away.
#[test]
fn a_move_in_a_drawn_ending_keeps_the_draw() {
    let mut draws = 0;
    for mut board in
        random_endings(8, 20).take(40).filter(|board| exact_verdict(board) == Verdict::Draw)
    {
        let reply = engine_at(&board, &[("node_limit", 100_000)]).search().unwrap().best_move();
        board.play(reply).unwrap();
        assert!(board.outcome().is_some() || exact_verdict(&board) == Verdict::Draw, "{board}");
        draws += 1;
    }
    assert!(draws >= 10);
}

#[test]
fn the_book_opens_in_the_centre_whatever_the_seed() {
    for (size, centre) in
        [("19x19", Cell::new(9, 9)), ("13x17", Cell::new(6, 8)), ("12x14", Cell::new(6, 7))]
    {
        for seed in 0..12 {
            let mut engine = engine_at(&board(size, ""), &[("seed", seed)]);
            assert_eq!(engine.search().unwrap().best_move(), centre, "{size}, seed {seed}");
        }
    }
}

#[test]
fn a_level_keeps_inside_a_node_limit_and_a_deadline() {
    let opening = board("15x15", "c3d5f4");
    assert!(analyse(&opening, &[("level", 9)]).nodes >= 30_000);
    assert!(analyse(&opening, &[("level", 9), ("node_limit", 500)]).nodes < 1000);
    let overdue = Request::to_play().ending_by(Instant::now());
    assert!(engine_at(&opening, &[("level", 9)]).search_with(&overdue).unwrap().nodes < 1000);
}
