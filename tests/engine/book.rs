//! White on the boards that are proved, against defences that mix random, distant and engine moves.

use gomoku::game::{Board, Cell, Colour, Outcome, Size, parse_moves};
use gomoku::{Engine, Request, Verdict};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::support::{cases, engine_at};

const NODES: u64 = 50_000;

/// Case after case, the boards from 12x12 to 20x20 in a mixed order.
fn proved_board(case: usize) -> Board {
    let number = (case * 31 % 81) as i32;
    Board::new(Size::new(12 + number / 9, 12 + number % 9).unwrap())
}

fn defence(defender: &mut Engine, board: &Board, random: &mut ChaCha8Rng) -> Cell {
    defender.set_board(board.clone());
    let lines = defender.search_with(&Request::to_analyse(3)).unwrap().lines;
    let is_near = |cell: &Cell| {
        board
            .stones()
            .any(|(stone, _)| stone.row.abs_diff(cell.row).max(stone.col.abs_diff(cell.col)) <= 2)
    };
    // A game thrown away to a threat would test nothing.
    let is_urgent = lines[0].moves.len() < 8 && lines.last().unwrap().verdict == Verdict::Loss;
    match random.random_range(0..12) {
        0 if !is_urgent => board.empty_cells().choose(random).unwrap(),
        1 if !is_urgent => board.empty_cells().filter(is_near).choose(random).unwrap(),
        2..=4 => lines.choose(random).unwrap().moves[0],
        _ => lines[0].moves[0],
    }
}

/// Plays a game in which `white` must say that it wins at every move, and win.
fn play(
    mut board: Board,
    random: &mut ChaCha8Rng,
    mut white: impl FnMut(&Board) -> gomoku::Analysis,
) {
    let mut defender = engine_at(&board, &[("node_limit", 3000), ("book", 0)]);
    while board.outcome().is_none() {
        let cell = if board.to_move() == Colour::White {
            let analysis = white(&board);
            assert_eq!(analysis.verdict, Verdict::Win, "{} {:?}", board.size(), board.moves());
            analysis.best_move()
        } else {
            defence(&mut defender, &board, random)
        };
        board.play(cell).unwrap();
    }
    assert_eq!(board.outcome(), Some(Outcome::Win(Colour::White)));
}

#[test]
fn white_says_win_at_every_move_and_wins() {
    for (case, mut random) in cases(81, 20 * 81).enumerate() {
        let board = proved_board(case);
        let mut engine = engine_at(&board, &[("node_limit", NODES), ("seed", random.random())]);
        play(board, &mut random, |board| {
            engine.set_board(board.clone());
            engine.search().unwrap()
        });
    }
}

fn stones_of(board: &Board) -> Board {
    let stones: Vec<_> = board.stones().collect();
    Board::from_stones(board.size(), &stones, board.to_move()).unwrap()
}

#[test]
fn so_it_does_if_told_only_the_stones_and_a_new_engine_nearly_always_agrees() {
    let (mut moves, mut agreed) = (0, 0);
    for (case, mut random) in cases(40, 5 * 81).enumerate() {
        let (board, settings) =
            (proved_board(case), [("node_limit", NODES), ("seed", random.random())]);
        let (mut engine, new_seed) = (engine_at(&board, &settings), ("seed", random.random()));
        play(board, &mut random, |board| {
            let new = engine_at(&stones_of(board), &[settings[0], new_seed]).search().unwrap();
            (moves, agreed) = (moves + 1, agreed + u32::from(new.verdict == Verdict::Win));
            engine.set_board(stones_of(board));
            engine.search().unwrap()
        });
    }
    // One move in 150 is missed, but misses come in runs, and the quick run is short.
    assert!(100 * agreed >= 98 * moves, "{agreed} of {moves}");
}

#[test]
fn a_game_that_has_left_the_book_spends_few_nodes_on_other_orders() {
    let moves = parse_moves("h8g9i7h9j8g8g7f7i10i9f9h6j9g6e6k8").unwrap();
    let after = |count| Board::from_moves("15x15".parse().unwrap(), &moves[..count]).unwrap();
    let nodes = |book| {
        let mut engine = engine_at(&after(14), &[("node_limit", 100), ("book", book)]);
        assert_eq!(engine.search().unwrap().verdict, Verdict::Unknown);
        // As pondering does.
        engine.set_board(after(15));
        engine.search_with(&Request::to_analyse(1)).unwrap();
        engine.set_options(engine.options().clone().with_node_limit(Some(500_000)));
        engine.set_board(after(16));
        engine.search().unwrap().nodes
    };
    assert!(nodes(1) < nodes(0) + 3000);
}
