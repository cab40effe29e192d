use gomoku::game::{Board, Cell, Colour, Outcome, Size, Symmetry, parse_moves};
use gomoku::internals::proof::{Certificate, Link, Step, StrategyNode, check, check_book};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::store::Store;
use super::writer::write;
use super::{Solver, StopReason, trim};
use crate::shard::Shard;

fn cell(name: &str) -> Cell {
    parse_moves(name).unwrap()[0]
}

fn position(size: &str, white: &str, black: &str) -> Board {
    let of =
        |cells, colour| parse_moves(cells).unwrap().into_iter().map(move |cell| (cell, colour));
    let stones: Vec<_> = of(white, Colour::White).chain(of(black, Colour::Black)).collect();
    Board::from_stones(size.parse().unwrap(), &stones, Colour::White).unwrap()
}

fn finish(mut solver: Solver) -> Vec<u8> {
    assert_eq!(solver.run(None, |_| {}), StopReason::Solved);
    solver.certificate()
}

fn solve(board: &Board, claim: Option<Outcome>) -> Vec<u8> {
    finish(Solver::new(board, claim, 64, Shard::WHOLE).unwrap())
}

fn verdict(bytes: &[u8]) -> Result<u64, String> {
    let certificate = Certificate::new(bytes).map_err(|error| error.to_string())?;
    check(&certificate, &|_| {}).map_err(|error| error.to_string())
}

/// White's winning strategy, with its first step changed.
fn altered(bytes: &[u8], change: impl FnOnce(&mut Step)) -> Vec<u8> {
    let (certificate, mut store) = (Certificate::new(bytes).unwrap(), Store::default());
    let root = store.read(&certificate, certificate.roots[0], Some).unwrap();
    let mut step = store.step(root).unwrap().clone();
    change(&mut step);
    let root = store.add(StrategyNode::Step(step));
    write(&certificate.board, certificate.claim, [Some((&store, root)), None])
}

fn first_step(bytes: &[u8]) -> Step {
    let mut first = None;
    altered(bytes, |step| first = Some(step.clone()));
    first.unwrap()
}

const WHITE_WINS: Option<Outcome> = Some(Outcome::Win(Colour::White));

/// White can make two open threes at once. Black has a three of its own, far away.
fn fork() -> Board {
    position("15x15", "e5f5g6g7k14", "l14m14n14a1o1")
}

#[test]
fn a_certificate_without_any_one_of_its_first_replies_is_rejected() {
    let proof = solve(&position("15x15", "e5f5g6g7", "a1o1a15o15"), WHITE_WINS);
    verdict(&proof).unwrap();
    let count = first_step(&proof).replies.len();
    assert!(count >= 2);
    for index in 0..count {
        verdict(&altered(&proof, |step| _ = step.replies.remove(index))).unwrap_err();
    }
}

#[test]
fn a_certificate_with_a_move_changed_is_rejected() {
    let proof = solve(&fork(), WHITE_WINS);
    for wrong in ["a8", "h1", "e5", "l14"] {
        verdict(&altered(&proof, |step| step.cell = Some(cell(wrong)))).unwrap_err();
    }
}

/// A certificate lists the replies in its zone, and the checker works out what that must hold.
#[test]
fn a_zone_shrunk_to_leave_out_a_distant_four_is_rejected() {
    let board = position("15x15", "e5f5g6g7j14", "k14l14m14a1o1");
    let proof = solve(&board, WHITE_WINS);
    verdict(&proof).unwrap();
    let is_near = |cell: Cell| cell.row < 12;
    assert!(first_step(&proof).replies.iter().any(|reply| !is_near(reply.cell)));
    let shrunk = altered(&proof, |step| step.replies.retain(|reply| is_near(reply.cell)));
    assert!(verdict(&shrunk).unwrap_err().contains("black has five"));
}

/// A game of random moves that never make five, stopped with `empty` cells left.
fn random_position(size: Size, empty: usize, random: &mut ChaCha8Rng) -> Board {
    let mut board = Board::new(size);
    while board.empty_cells().count() > empty {
        let quiet = board.empty_cells().filter(|&cell| !board.makes_five(cell, board.to_move()));
        match quiet.choose(random) {
            Some(cell) => board.play(cell).unwrap(),
            None => board = Board::new(size),
        }
    }
    board
}

fn minimax(board: &mut Board) -> Outcome {
    if let Some(outcome) = board.outcome() {
        return outcome;
    }
    let mover = board.to_move();
    let mut best = Outcome::Win(mover.opponent());
    for cell in board.empty_cells().collect::<Vec<_>>() {
        board.play(cell).unwrap();
        let outcome = minimax(board);
        board.undo().unwrap();
        match outcome {
            Outcome::Win(winner) if winner == mover => return outcome,
            Outcome::Draw => best = outcome,
            Outcome::Win(_) => {}
        }
    }
    best
}

#[test]
fn the_solver_agrees_with_minimax_and_no_other_claim_is_accepted() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut seen = Vec::new();
    for size in ["6x6", "5x8", "7x7"].repeat(12) {
        let mut board = random_position(size.parse().unwrap(), 8, &mut random);
        let truth = minimax(&mut board);
        let proof = solve(&board, Some(truth));
        verdict(&proof).unwrap();
        let (certificate, mut store) = (Certificate::new(&proof).unwrap(), Store::default());
        let roots = certificate.roots.map(|root| store.read(&certificate, root, Some).unwrap());
        for claim in gomoku::internals::proof::CLAIMS.into_iter().filter(|&claim| claim != truth) {
            verdict(&write(&board, claim, roots.map(|root| Some((&store, root))))).unwrap_err();
        }
        seen.push(truth);
    }
    assert!(gomoku::internals::proof::CLAIMS.iter().all(|claim| seen.contains(claim)));
}

/// Plays white's strategy against every reply, with no zones and nothing remembered.
fn wins_every_game(certificate: &Certificate<'_>, link: Link, board: &mut Board) -> bool {
    if board.empty_cells().any(|cell| board.makes_five(cell, Colour::White)) {
        return true;
    }
    let Link::Node(offset) = link else { return false };
    let Ok(StrategyNode::Step(step)) = certificate.node(offset) else { return false };
    let Some(own) = step.cell else { return false };
    if board.stone(own) == Some(Colour::White) {
        return wins_every_game(certificate, step.otherwise, board);
    }
    if board.play(own).is_err() {
        return false;
    }
    let replies: Vec<Cell> = board.empty_cells().collect();
    let wins = !replies.is_empty()
        && replies.into_iter().all(|reply| {
            board.play(reply).unwrap();
            let wins = board.outcome().is_none()
                && match step.reply(reply) {
                    None => wins_every_game(certificate, step.otherwise, board),
                    Some(listed) if listed.symmetry == 0 => {
                        wins_every_game(certificate, listed.link, board)
                    }
                    Some(listed) => wins_every_game(
                        certificate,
                        listed.link,
                        &mut turned(board, listed.symmetry),
                    ),
                };
            board.undo().unwrap();
            wins
        });
    board.undo().unwrap();
    wins
}

fn turned(board: &Board, symmetry: u8) -> Board {
    let symmetry = Symmetry::all(board.size()).nth(symmetry.into()).unwrap();
    let stones: Vec<_> =
        board.stones().map(|(cell, colour)| (symmetry.apply(cell), colour)).collect();
    Board::from_stones(board.size(), &stones, board.to_move()).unwrap()
}

/// More black stones spoil a strategy in the subtlest ways: by fours, and by fours that block.
#[test]
fn the_checker_accepts_only_strategies_that_win_against_every_reply() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let (mut accepted, mut rejected) = (0, 0);
    for (white, black) in
        [("c4d4e3e2", "a1g1a7"), ("b3c3d4d5f6", "f7g7e7a1"), ("c3d3e3c4c5", "b3a6g1")]
    {
        let board = position("7x7", white, black);
        let proof = solve(&board, WHITE_WINS);
        let (certificate, mut store) = (Certificate::new(&proof).unwrap(), Store::default());
        let root = store.read(&certificate, certificate.roots[0], Some).unwrap();
        let empty: Vec<Cell> = board.empty_cells().collect();
        for _ in 0..150 {
            let count = random.random_range(1..=5);
            let extra = empty.sample(&mut random, count).map(|&cell| (cell, Colour::Black));
            let stones: Vec<_> = board.stones().chain(extra).collect();
            let mut changed = Board::from_stones(board.size(), &stones, Colour::White).unwrap();
            let bytes = write(&changed, certificate.claim, [Some((&store, root)), None]);
            if verdict(&bytes).is_ok() {
                let moved = Certificate::new(&bytes).unwrap();
                assert!(wins_every_game(&moved, moved.roots[0], &mut changed), "{changed}");
                accepted += 1;
            } else {
                rejected += 1;
            }
        }
    }
    assert!(accepted >= 30 && rejected >= 30, "{accepted} accepted, {rejected} rejected");
}

#[test]
fn a_damaged_certificate_never_stops_the_checker() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let draw = solve(&Board::new("5x6".parse().unwrap()), Some(Outcome::Draw));
    for proof in [solve(&fork(), WHITE_WINS), draw] {
        assert!((0..proof.len()).all(|length| verdict(&proof[..length]).is_err()));
        let damage = |_: &i32| {
            let mut bytes = proof.clone();
            bytes[random.random_range(0..proof.len())] = random.random();
            verdict(&bytes).is_err()
        };
        assert!((0..300).filter(damage).count() > 30);
    }
}

#[test]
fn a_trimmed_proof_has_gaps_and_is_rebuilt_around_its_moves() {
    let board = position("15x15", "h8i9", "h9a1");
    let proof = solve(&board, WHITE_WINS);
    let trimmed = trim(&Certificate::new(&proof).unwrap(), 1, &|_| {}).unwrap();
    assert!(trimmed.len() < proof.len() && verdict(&trimmed).unwrap_err().contains("gap"));

    let book = Certificate::new(&trimmed).unwrap();
    let mut solver = Solver::new(&board, WHITE_WINS, 64, Shard::WHOLE).unwrap();
    solver.start_from(&book, true).unwrap();
    let rebuilt = finish(solver);
    verdict(&rebuilt).unwrap();
    check_book(&book, &Certificate::new(&rebuilt).unwrap()).unwrap();
    let other = altered(&rebuilt, |step| step.cell = Some(cell("b2")));
    check_book(&book, &Certificate::new(&other).unwrap()).unwrap_err();
}

/// Or a checkpoint of the likelier result would be written over it.
#[test]
fn a_certificate_of_an_unlikely_result_is_kept_or_refused() {
    let (board, win) = (position("6x6", "", ""), Outcome::Win(Colour::White));
    let bytes = Solver::new(&board, Some(win), 16, Shard::WHOLE).unwrap().certificate();
    let certificate = Certificate::new(&bytes).unwrap();
    let mut solver = Solver::new(&board, None, 16, Shard::WHOLE).unwrap();
    assert_eq!(solver.claim(), Outcome::Draw);
    solver.start_from(&certificate, false).unwrap();
    assert_eq!(solver.claim(), win);
    let mut shard = Solver::new(&board, None, 16, "1/2".parse().unwrap()).unwrap();
    assert!(shard.start_from(&certificate, false).is_err());
}

#[test]
fn another_rule_is_refused_by_name() {
    let board = Board::under(gomoku::game::Rule::Renju, "7x7".parse().unwrap());
    let refusal = Solver::new(&board, None, 16, Shard::WHOLE).err().unwrap().to_string();
    assert!(refusal.contains("freestyle") && refusal.contains("renju"), "{refusal}");
}
