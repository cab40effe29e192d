//! The engine in either seat of Swap2.

use std::collections::HashSet;

use gomoku::game::{Board, GameError, Rule, Swap2Decision, parse_moves};
use gomoku::{Error, Request, Stopper};

use crate::support::engine_at;

fn board(rule: Rule, size: &str, moves: &str) -> Board {
    Board::from_moves_under(rule, size.parse().unwrap(), &parse_moves(moves).unwrap()).unwrap()
}

#[test]
fn every_stage_gets_a_decision_that_it_admits() {
    let stopped = Stopper::default();
    stopped.stop();
    let budgets = [("node_limit", 1), ("node_limit", 500), ("level", 1), ("time_ms", 1)];
    let games = Rule::ALL.iter().cycle().zip(["5x5", "15x15", "5x20", "20x20", "9x7", "6x6"]);
    for (&rule, size) in games {
        for (moves, budget) in
            ["", "a1b2e5", "a1b2e5c3a5"].repeat(2).into_iter().zip(budgets.iter().cycle())
        {
            let before = board(rule, size, moves);
            let mut engine = engine_at(&before, &[*budget]);
            for request in [Request::to_play(), Request::to_play().stopped_by(&stopped)] {
                engine.swap2_with(&request).unwrap().apply(&mut before.clone()).unwrap();
                assert_eq!(engine.board(), &before);
            }
        }
    }
    let refusal = engine_at(&board(Rule::Caro, "9", "a1b2"), &[]).swap2();
    assert_eq!(refusal, Err(Error::Game(GameError::NoSwap2Stage)));
}

#[test]
fn the_better_colour_is_taken() {
    for &rule in Rule::ALL {
        let decide = |moves| engine_at(&board(rule, "15", moves), &[("node_limit", 3000)]).swap2();
        for moves in ["h8a1i9", "h8a1i9o1h10"] {
            assert_eq!(decide(moves), Ok(Swap2Decision::TakeFirst), "{rule}: {moves}");
        }
        for moves in ["a1h8o15", "a1h8o15i9a15"] {
            assert!(matches!(decide(moves), Ok(Swap2Decision::TakeSecond(_))), "{rule}: {moves}");
        }
    }
}

#[test]
fn openings_are_even_and_vary_with_the_seed_alone() {
    let (mut openings, mut imbalance) = (HashSet::new(), 0);
    for (seed, &rule) in (0..).zip(Rule::ALL) {
        let mut board = board(rule, "15", "");
        let open = || engine_at(&board, &[("node_limit", 20_000), ("seed", seed)]).swap2().unwrap();
        let opening = open();
        assert!(openings.insert(opening) && open() == opening);
        opening.apply(&mut board).unwrap();
        let mut judge = engine_at(&board, &[("node_limit", 10_000), ("seed", 99)]);
        imbalance += judge.search_with(&Request::to_analyse(1)).unwrap().best().score.abs();
    }
    assert!(imbalance < 200 * Rule::ALL.len() as i32, "{imbalance}");
}
