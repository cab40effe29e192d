//! The graph search, and its turns with alpha-beta.

use std::sync::Mutex;

use gomoku::game::{Board, parse_moves};
use gomoku::internals::position::AnyPosition;
use gomoku::internals::threats::{thorough_vcf, vcf};
use gomoku::{Analysis, Request, Verdict};

use crate::support::engine_at;

const EVEN: &str = "c3d5f4";
/// White wins by threes, but not by fours alone.
const WON: &str = "h8b2i8c2h9o15";

fn board(moves: &str) -> Board {
    Board::from_moves("15x15".parse().unwrap(), &parse_moves(moves).unwrap()).unwrap()
}

#[test]
fn each_depth_is_reported_once_and_in_order_whichever_search_reaches_it() {
    for (moves, verdict) in [(EVEN, Verdict::Unknown), (WON, Verdict::Win)] {
        let depths = Mutex::new(Vec::new());
        let progress = |analysis: &Analysis| depths.lock().unwrap().push(analysis.depth);
        let mut engine = engine_at(&board(moves), &[("node_limit", 200_000), ("book", 0)]);
        let analysis = engine.search_with(&Request::to_analyse(1).reporting_to(&progress)).unwrap();
        assert_eq!(analysis.verdict, verdict);
        assert!(analysis.depth >= 3);
        assert_eq!(depths.into_inner().unwrap(), (1..=analysis.depth).collect::<Vec<_>>());
    }
}

#[test]
fn threads_that_go_round_the_smallest_graph_many_times_keep_to_its_memory_and_to_legal_lines() {
    let settings = [("node_limit", 150_000), ("hash_mb", 1), ("threads", 4), ("book", 0)];
    let mut engine = engine_at(&board(EVEN), &settings);
    for _ in 0..3 {
        let analysis = engine.search_with(&Request::to_analyse(1)).unwrap();
        assert!((150_000..160_000).contains(&analysis.nodes), "{}", analysis.nodes);
        assert!(engine.table_bytes() <= 1 << 20);
        let (mut after, line) = (engine.board().clone(), &analysis.best().moves);
        for &cell in line {
            after.play(cell).unwrap();
        }
        engine.play(line[0]).unwrap();
    }
}

#[test]
fn a_short_search_goes_on_from_a_long_one() {
    let mut engine = engine_at(&board(EVEN), &[("node_limit", 60_000), ("book", 0)]);
    let long = engine.search_with(&Request::to_analyse(1)).unwrap();
    engine.set_option("node_limit", 1).unwrap();
    let short = engine.search_with(&Request::to_analyse(1)).unwrap();
    assert!(short.nodes < 1000 && long.best().moves.len() >= 4);
    assert_eq!(short.best().moves[..4], long.best().moves[..4]);
    assert!(short.best().score.abs_diff(long.best().score) <= 10);
}

#[test]
fn a_win_by_fours_that_no_leaf_sees_is_not_let_through() {
    const BLACK_ATTACKS: &str =
        "l16k18k16i16f19m16l15l14j17m14l17j14k14k17j15i14i15h15j13m13m15k15j16";
    let before = Board::from_moves("19x19".parse().unwrap(), &parse_moves(BLACK_ATTACKS).unwrap());
    let before = before.unwrap();
    let after = |cell| {
        let mut position = AnyPosition::new(&before);
        position.make(cell);
        position
    };
    let careless = &mut after(parse_moves("o13").unwrap()[0].into());
    assert!(vcf(careless, &mut 10_000).is_none() && thorough_vcf(careless, &mut 10_000).is_some());

    let mut engine = engine_at(&before, &[("node_limit", 40_000), ("threads", 1), ("book", 0)]);
    let chosen = engine.search_with(&Request::to_analyse(1)).unwrap().best_move();
    assert!(thorough_vcf(&mut after(chosen.into()), &mut 10_000).is_none(), "{chosen}");
}
