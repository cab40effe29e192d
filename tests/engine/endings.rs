//! Every verdict, of every line, against exhaustive search.

use std::collections::HashMap;

use gomoku::{Engine, Request, Verdict};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::oracle::{Oracle, Truth};
use crate::support::{cases, random_ending, random_engine};

/// Searches, checks all that is claimed, and returns the position's verdict.
pub fn ask(engine: &mut Engine, request: &Request<'_>, oracle: &mut impl Truth) -> Verdict {
    let analysis = engine.search_with(request).unwrap();
    let board = engine.board();
    let context = || format!("{analysis:?}\n{:?}\n{board}", engine.options());
    if analysis.verdict != Verdict::Unknown {
        assert_eq!(analysis.verdict, oracle.value(board), "{}", context());
        assert_eq!(analysis.verdict, oracle.value_of(board, analysis.best_move()), "{}", context());
    }
    for line in analysis.lines.iter().filter(|line| line.verdict != Verdict::Unknown) {
        assert_eq!(line.verdict, oracle.value_of(board, line.moves[0]), "{}", context());
    }
    for line in &analysis.lines {
        let mut then = board.clone();
        let is_played = line.moves.iter().all(|&cell| then.play(cell).is_ok());
        assert!(is_played && then.foul().is_none(), "{}", context());
    }
    analysis.verdict
}

#[test]
fn no_verdict_is_false_however_the_engine_is_used() {
    let mut verdicts = HashMap::new();
    for mut random in cases(300, 100_000) {
        let board = random_ending(random.random_range(12..=22), &mut random);
        let oracle = &mut Oracle::new(board.size());
        let engine = &mut random_engine(&board, &[200, 1000, 5000], &mut random);
        if random.random_ratio(1, 3) {
            // A level has no exhaustive search, so each verdict is the ordinary search's.
            engine.set_option("level", 8).unwrap();
        }
        let lines = random.random_range(2..=6);
        let mut requests = [Request::to_analyse(1), Request::to_analyse(lines), Request::to_play()];
        requests.rotate_left(random.random_range(0..3));
        for request in &requests {
            ask(engine, request, oracle);
        }
        engine.play(board.empty_cells().choose(&mut random).unwrap()).unwrap();
        *verdicts.entry(ask(engine, &requests[0], oracle)).or_insert(0) += 1;
        engine.undo().unwrap();
        *verdicts.entry(ask(engine, &requests[1], oracle)).or_insert(0) += 1;
    }
    for verdict in [Verdict::Win, Verdict::Draw, Verdict::Loss] {
        assert!(verdicts.get(&verdict) >= Some(&5), "{verdicts:?}");
    }
}
