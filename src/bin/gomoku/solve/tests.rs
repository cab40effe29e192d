use gomoku::game::{Board, Cell, Colour, Outcome, Size, Symmetry, parse_moves};
use gomoku::internals::position::Point;
use gomoku::internals::proof::{CLAIMS, Certificate, Link, StrategyNode, check};
use gomoku::internals::strategy::{Plan, Step};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::strategies::Part;
use super::{
    Form, ProofSearch, Settings, Solver, StopReason, Strategies, check_on_all_cores, read,
    read_filled, write,
};

fn cell(name: &str) -> Cell {
    parse_moves(name).unwrap()[0]
}

fn position(size: &str, white: &str, black: &str) -> Board {
    let of =
        |cells, colour| parse_moves(cells).unwrap().into_iter().map(move |cell| (cell, colour));
    let stones: Vec<_> = of(white, Colour::White).chain(of(black, Colour::Black)).collect();
    Board::from_stones(size.parse().unwrap(), &stones, Colour::White).unwrap()
}

fn settings(claim: Option<Outcome>) -> Settings {
    Settings { claim, ..Settings::new(256) }
}

fn finish(solver: &Solver) -> Strategies {
    assert_eq!(solver.run(&mut || Ok(true)).unwrap(), StopReason::Solved);
    solver.strategies()
}

fn solve(board: &Board, claim: Option<Outcome>) -> Vec<u8> {
    write(&finish(&Solver::new(board, settings(claim)).unwrap()), Form::Whole)
}

/// What the checker says, which must be the same on one core and on all.
fn verdict(bytes: &[u8]) -> Result<u64, String> {
    let certificate = Certificate::new(bytes).map_err(|error| error.to_string())?;
    let alone = check(&certificate, &|_| {}).map_err(|error| error.to_string());
    assert_eq!(alone.is_ok(), check_on_all_cores(&certificate, &|_, _| {}).is_ok());
    alone
}

fn strategies(bytes: &[u8]) -> Strategies {
    read_filled(&Certificate::new(bytes).unwrap(), 256, &|_, _| {}).unwrap()
}

/// The same strategies, changed.
fn rewritten(bytes: &[u8], change: impl FnOnce(&mut Strategies)) -> Vec<u8> {
    let mut strategies = strategies(bytes);
    change(&mut strategies);
    write(&strategies, Form::Whole)
}

/// White's winning strategy, with its first step changed.
fn altered(bytes: &[u8], change: impl FnOnce(&mut Step)) -> Vec<u8> {
    rewritten(bytes, |strategies| {
        let mut step = strategies.parts[0].plan.step().unwrap().clone();
        change(&mut step);
        strategies.parts[0].plan = step.into();
    })
}

fn first_step(bytes: &[u8]) -> Step {
    strategies(bytes).parts[0].plan.step().unwrap().clone()
}

const WHITE_WINS: Option<Outcome> = Some(Outcome::Win(Colour::White));

/// White can make two open threes at once. Black has a three of its own, far away.
fn fork() -> Board {
    position("15x15", "e5f5g6g7k14", "l14m14n14a1o1")
}

#[test]
fn a_certificate_without_the_answer_to_a_defence_is_rejected() {
    let proof = solve(&position("15x15", "e5f5g6g7", "a1o1a15o15"), WHITE_WINS);
    verdict(&proof).unwrap();
    let step = first_step(&proof);
    assert!(step.answers.len() >= 2);
    for answer in &step.answers {
        let others = step.answers.iter().filter(|it| it.reply != answer.reply).cloned().collect();
        verdict(&altered(&proof, |step| step.answers = others)).unwrap_err();
    }
}

#[test]
fn a_certificate_with_a_move_changed_is_rejected() {
    let proof = solve(&fork(), WHITE_WINS);
    for wrong in ["a8", "h1", "e5", "l14"] {
        verdict(&altered(&proof, |step| step.point = Some(cell(wrong).into()))).unwrap_err();
    }
}

/// A certificate does not list them, and the checker works out where they are.
#[test]
fn a_strategy_that_does_not_block_distant_fours_is_rejected() {
    let proof = solve(&position("15x15", "e5f5g6g7j14", "k14l14m14a1o1"), WHITE_WINS);
    verdict(&proof).unwrap();
    let careless = altered(&proof, |step| {
        step.blocks_fours = false;
        step.answers = step.answers.iter().filter(|it| it.reply.cell().row < 12).cloned().collect();
    });
    assert!(verdict(&careless).unwrap_err().contains("black has five"));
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
        for claim in CLAIMS.into_iter().filter(|&claim| claim != truth) {
            verdict(&rewritten(&proof, |strategies| strategies.claim = claim)).unwrap_err();
        }
        seen.push(truth);
    }
    assert!(CLAIMS.iter().all(|claim| seen.contains(claim)));
}

/// Plays white's strategy against every reply, with no zones and nothing remembered.
fn wins_every_game(certificate: &Certificate<'_>, link: Link, board: &mut Board) -> bool {
    if five_for(Colour::White, board).is_some() {
        return true;
    }
    let Link::Node(offset) = link else { return false };
    let Ok(StrategyNode::Step(step)) = certificate.node(offset) else { return false };
    let Some(own) = step.cell else { return false };
    if board.stone(own) == Some(Colour::White) {
        return wins_every_game(certificate, step.otherwise, board);
    }
    wins_after(certificate, &step, own, board)
}

fn five_for(colour: Colour, board: &Board) -> Option<Cell> {
    board.empty_cells().find(|&cell| board.makes_five(cell, colour))
}

fn wins_after(
    certificate: &Certificate<'_>,
    step: &gomoku::internals::proof::Step,
    own: Cell,
    board: &mut Board,
) -> bool {
    if board.play(own).is_err() {
        return false;
    }
    let replies: Vec<Cell> = board.empty_cells().collect();
    let wins = !replies.is_empty()
        && replies.into_iter().all(|reply| {
            board.play(reply).unwrap();
            let may_block = step.blocks_fours && five_for(Colour::White, board).is_none();
            let wins = board.outcome().is_none()
                && match (
                    step.reply(reply),
                    may_block.then(|| five_for(Colour::Black, board)).flatten(),
                ) {
                    (None, Some(block)) => wins_after(certificate, step, block, board),
                    (None, None) => wins_every_game(certificate, step.otherwise, board),
                    (Some(listed), _) => wins_every_game(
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
        let empty: Vec<Cell> = board.empty_cells().collect();
        for _ in 0..150 {
            let count = random.random_range(1..=5);
            let extra = empty.sample(&mut random, count).map(|&cell| (cell, Colour::Black));
            let stones: Vec<_> = board.stones().chain(extra).collect();
            let mut changed = Board::from_stones(board.size(), &stones, Colour::White).unwrap();
            let bytes = rewritten(&proof, |strategies| strategies.board = changed.clone());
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
fn a_damaged_certificate_never_stops_the_checker_or_the_reader() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let draw = solve(&Board::new("5x7".parse().unwrap()), Some(Outcome::Draw));
    for proof in [solve(&fork(), WHITE_WINS), book_of_an_opening(300), draw] {
        assert!(
            (0..proof.len().min(2000)).all(|length| Certificate::new(&proof[..length]).is_err())
        );
        let damage = |_: &i32| {
            let mut bytes = proof.clone();
            bytes[random.random_range(0..proof.len())] = random.random();
            let is_read =
                Certificate::new(&bytes).is_ok_and(|it| read_filled(&it, 256, &|_, _| {}).is_ok());
            verdict(&bytes).is_err() || !is_read
        };
        assert!((0..100).filter(damage).count() > 10);
    }
}

fn opening() -> Board {
    position("15x15", "h8i9h10", "h9a1o1")
}

/// The book of a finisher that has so many nodes.
fn book_of_an_opening(finisher_nodes: u64) -> Vec<u8> {
    let solver = Solver::new(&opening(), Settings { finisher_nodes, ..settings(WHITE_WINS) });
    write(&finish(&solver.unwrap()), Form::Book)
}

#[test]
fn a_book_is_a_proof_only_once_its_gaps_are_filled() {
    let book = book_of_an_opening(100);
    verdict(&book).unwrap_err();
    assert!(read(&Certificate::new(&book).unwrap()).unwrap().parts[0].plan.has_gap());
    let whole = write(&strategies(&book), Form::Whole);
    verdict(&whole).unwrap();
    assert!(book.len() < whole.len(), "{} of {}", book.len(), whole.len());
    assert_eq!(write(&strategies(&book), Form::Book), book);
}

#[test]
fn a_trimmed_proof_keeps_its_first_move() {
    let proof = solve(&opening(), WHITE_WINS);
    let trimming = Settings { finisher_nodes: 100, trims: true, ..settings(WHITE_WINS) };
    let mut solver = Solver::new(&opening(), trimming).unwrap();
    solver.start_from(&strategies(&proof)).unwrap();
    let book = write(&finish(&solver), Form::Book);
    verdict(&write(&strategies(&book), Form::Whole)).unwrap();
    assert_eq!(first_step(&book).point, first_step(&proof).point);
}

#[test]
fn going_on_from_a_checkpoint_loses_no_answer() {
    let board = Board::new("6x7".parse().unwrap());
    // Each reply that has an answer, with that answer's first move.
    let answered = |strategies: &Strategies, is_wanted: fn(&Plan) -> bool| -> Vec<_> {
        let steps =
            strategies.parts.iter().enumerate().filter_map(|(at, it)| Some((at, it.plan.step()?)));
        let answers = steps.flat_map(|(at, step)| step.answers.iter().map(move |it| (at, it)));
        answers
            .filter(|(_, it)| it.symmetry == 0 && is_wanted(&it.plan))
            .map(|(at, it)| (at, it.reply, it.plan.point()))
            .collect()
    };
    let shard =
        |text: &str| Settings { shard: text.parse().unwrap(), ..settings(Some(Outcome::Draw)) };
    let first = Solver::new(&board, shard("1/2")).unwrap();
    assert_eq!(first.run(&mut || Ok(true)).unwrap(), StopReason::NoMoves);
    let checkpoint = strategies(&write(&first.strategies(), Form::Whole));
    let whole = answered(&checkpoint, |plan| !plan.has_gap());
    assert!(whole.len() >= 5);

    let mut again = Solver::new(&board, shard("1/1")).unwrap();
    again.start_from(&checkpoint).unwrap();
    let mut looks = 0;
    let reason = again.run(&mut || {
        looks += 1;
        // An answer that a thread is going over has gaps further down until it is done.
        let now = again.strategies();
        let begun = answered(&now, |plan| !matches!(plan, Plan::Gap));
        // It may also give way to another that is whole.
        let done = answered(&now, |plan| !plan.has_gap());
        for answer @ &(part, reply, _) in &whole {
            let is_replaced = done.iter().any(|other| (other.0, other.1) == (part, reply));
            assert!(begun.contains(answer) || is_replaced, "{answer:?}");
        }
        Ok(true)
    });
    assert_eq!((reason.unwrap(), looks > 0), (StopReason::Solved, true));
    verdict(&write(&again.strategies(), Form::Whole)).unwrap();
}

#[test]
fn the_provers_five_counts_only_inside_the_least_board() {
    let ([size, least], claim) =
        (["9x9", "7x7"].map(|it| it.parse().unwrap()), WHITE_WINS.unwrap());
    let rejection = |line: &str| {
        let mut parts = Part::of_sides(size, least, claim);
        let points: Vec<Point> =
            parse_moves(line).unwrap().iter().map(|&it| parts[0].terms.point(it)).collect();
        parts[0].plan =
            points.into_iter().rfold(Plan::Five, |next, point| Plan::of_move(point, next));
        verdict(&write(&Strategies { board: Board::new(size), least, claim, parts }, Form::Whole))
            .unwrap_err()
    };
    // The checker tries passes first, and real replies only once the line has won against those.
    let is_no_five = |line| rejection(line).ends_with("pass: there is no five to make");
    assert!(!is_no_five("b2c2d2e2"));
    assert!(is_no_five("b1c1d1e1") && is_no_five("a2b2c2d2"));
}

/// Or a checkpoint of the likelier result would be written over it.
#[test]
fn a_certificate_of_an_unlikely_result_is_kept_or_refused() {
    let board = position("6x6", "", "");
    let earlier = Solver::new(&board, settings(WHITE_WINS)).unwrap().strategies();
    let mut solver = Solver::new(&board, settings(None)).unwrap();
    assert_eq!(solver.progress().claim, Outcome::Draw);
    solver.start_from(&earlier).unwrap();
    assert_eq!(Some(solver.progress().claim), WHITE_WINS);
    let shard = Settings { shard: "1/2".parse().unwrap(), ..settings(None) };
    assert!(Solver::new(&board, shard).unwrap().start_from(&earlier).is_err());
}

#[test]
fn another_rule_is_refused_by_name() {
    let board = Board::under(gomoku::game::Rule::Renju, "7x7".parse().unwrap());
    let refusal = Solver::new(&board, settings(None)).err().unwrap().to_string();
    assert!(refusal.contains("freestyle") && refusal.contains("renju"), "{refusal}");
}
