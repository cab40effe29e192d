//! The engine under the rules other than freestyle, against the plain board alone.

use std::collections::HashMap;

use gomoku::game::{Board, Cell, Colour, Rule, Size};
use gomoku::{Engine, Options, Predictor, Request, Verdict};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::endings::ask;
use crate::games::{play_on_open_board, play_out, random_opening};
use crate::oracle::{Minimax, Truth};
use crate::support::{cases, engine_at, random_engine};

const RULES: [Rule; 4] = [Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroSix];

/// A small board with `empty` cells left and no five on offer. The empty cells lie along a few lines,
/// each of which is given to one colour, so that fours, overlines and fouls cross there.
fn tangled_ending(rule: Rule, empty: usize, random: &mut ChaCha8Rng) -> Board {
    loop {
        let size = Size::new(random.random_range(6..=9), random.random_range(6..=8)).unwrap();
        let windows: Vec<[Cell; 5]> = size.windows().collect();
        let (mut owners, mut gaps) = (HashMap::new(), Vec::new());
        while gaps.len() < empty {
            let crosses =
                |window: &&[Cell; 5]| gaps.is_empty() || window.iter().any(|c| gaps.contains(c));
            let window = windows.iter().filter(crosses).choose(random).unwrap();
            let colour = *Colour::BOTH.choose(random).unwrap();
            for &cell in window {
                owners.entry(cell).or_insert(colour);
            }
            while window.iter().filter(|cell| gaps.contains(cell)).count() < 2 {
                gaps.extend(window.iter().filter(|cell| !gaps.contains(cell)).choose(random));
            }
            let stray = size.cells().choose(random).filter(|cell| !gaps.contains(cell));
            gaps.extend(stray.filter(|_| random.random_ratio(1, 4)));
        }
        // This chequer has no long line, so what the other stones add is mostly at the ends.
        let mut filler = |cell: Cell| {
            let is_odd = (cell.col / 2 + cell.row) % 2 == 1;
            Colour::BOTH[usize::from(is_odd ^ random.random_ratio(1, 5))]
        };
        let taken = size.cells().filter(|cell| !gaps[..empty].contains(cell));
        let stones: Vec<_> =
            taken.map(|c| (c, owners.get(&c).copied().unwrap_or_else(|| filler(c)))).collect();
        let to_move = *Colour::BOTH.choose(random).unwrap();
        let Ok(board) = Board::from_stones_under(rule, size, &stones, to_move) else { continue };
        let is_five = |cell| Colour::BOTH.iter().any(|&colour| board.makes_five(cell, colour));
        if board.outcome().is_none() && !board.empty_cells().any(is_five) {
            return board;
        }
    }
}

#[test]
fn no_verdict_is_false_under_any_rule() {
    for rule in RULES {
        let mut verdicts = HashMap::new();
        for mut random in cases(60, 3000) {
            let board = tangled_ending(rule, random.random_range(5..=9), &mut random);
            let truth = &mut Minimax::new(&board);
            let engine = &mut random_engine(&board, &[200, 1000, 5000], &mut random);
            if random.random_ratio(1, 2) {
                // A level has no exhaustive search, so each verdict is the ordinary search's.
                engine.set_option("level", 8).unwrap();
            }
            let mut requests = [Request::to_analyse(1), Request::to_analyse(9), Request::to_play()];
            requests.rotate_left(random.random_range(0..3));
            for request in requests.iter().cycle().take(5) {
                *verdicts.entry(ask(engine, request, truth)).or_insert(0) += 1;
                engine.play(engine.board().legal_cells().choose(&mut random).unwrap()).unwrap();
                if engine.board().outcome().is_some() || random.random_ratio(1, 2) {
                    engine.undo().unwrap();
                }
            }
        }
        for verdict in [Verdict::Win, Verdict::Draw, Verdict::Loss] {
            assert!(verdicts.get(&verdict) >= Some(&3), "{rule}: {verdicts:?}");
        }
    }
}

#[test]
fn endings_are_solved_and_kept_under_any_rule() {
    for rule in RULES {
        for mut random in cases(12, 300) {
            let board = tangled_ending(rule, random.random_range(8..=10), &mut random);
            let truth = &mut Minimax::new(&board);
            let engine = &mut random_engine(&board, &[50_000], &mut random);
            assert_eq!(ask(engine, &Request::to_analyse(1), truth), truth.value(&board), "{board}");
            play_out(engine, |board| {
                let value = truth.value(board);
                let best = board.legal_cells().filter(|&cell| truth.value_of(board, cell) == value);
                best.choose(&mut random).unwrap()
            });
        }
    }
}

#[test]
fn wins_are_kept_on_open_boards_under_any_rule() {
    for rule in RULES {
        let is_won = |mut random: ChaCha8Rng| {
            let board = random_opening(rule, &mut random);
            play_on_open_board(&board, &[500, 2000, 6000], &mut random) == Verdict::Win
        };
        assert!(cases(4, 200).map(is_won).filter(|&is_won| is_won).count() >= 1, "{rule}");
    }
}

#[test]
fn no_level_commits_a_foul_and_the_network_advises_none() {
    let (mut predictor, mut forbidden) = (Predictor::new().unwrap(), 0);
    for (mut random, level) in cases(42, 600).zip((1..=6).cycle()) {
        let rule = if random.random_ratio(2, 3) { Rule::Renju } else { RULES[level as usize % 4] };
        let board = Board::under(rule, "9x8".parse().unwrap());
        let mut engine = engine_at(&board, &[("level", level), ("seed", random.random())]);
        while engine.board().outcome().is_none() {
            let board = engine.board();
            let policy = predictor.predict(board).policy;
            let legal: f32 = board.legal_cells().map(|cell| policy[board.size().index(cell)]).sum();
            assert!((legal - 1.0).abs() < 1e-3, "{rule}\n{board}");
            forbidden += board.forbidden_cells().count();
            let cell = engine.search().unwrap().best_move();
            engine.play(cell).unwrap();
        }
        assert_eq!(engine.board().foul(), None, "\n{}", engine.board());
    }
    assert!(forbidden >= 20, "{forbidden}");
}

#[test]
fn a_new_rule_waits_for_an_empty_board() {
    let size = "9x9".parse().unwrap();
    let mut engine = Engine::new(size, Options::default().with_rule(Rule::Caro));
    assert_eq!(engine.board().rule(), Rule::Caro);
    engine.set_option("rule", 4).unwrap();
    engine.set_options(Options::default());
    assert_eq!(engine.board().rule(), Rule::Renju);

    engine.play(size.centre()).unwrap();
    engine.set_option("rule", 1).unwrap();
    assert_eq!((engine.board().rule(), engine.board().moves().len()), (Rule::Renju, 1));
    engine.restart(size);
    assert_eq!(engine.board().rule(), Rule::Standard);

    engine.set_board(Board::under(Rule::CaroSix, size));
    engine.restart(size);
    assert_eq!((engine.board().rule(), engine.options().rule()), (Rule::CaroSix, Rule::CaroSix));
}

#[test]
fn the_book_speaks_only_for_freestyle() {
    for &rule in Rule::ALL {
        let board = Board::under(rule, "15x15".parse().unwrap());
        let analysis = engine_at(&board, &[("node_limit", 500)]).search().unwrap();
        assert_eq!(analysis.verdict == Verdict::Win, rule == Rule::Freestyle, "{rule}");
    }
}
