//! Where self-play games begin, and how they stray. Games must vary far more than good play does, or
//! the network learns only that white wins.

use gomoku::game::{Board, Cell, Rule, Size};
use gomoku::internals::eval::layout::ONE;
use gomoku::internals::eval::{Evaluator, RankedMove};
use gomoku::internals::position::AnyPosition;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::sample::moves_to_rank;

/// A size, most often one that tournaments use, but every one has its turn.
pub fn random_size(rule: Rule, rng: &mut impl Rng) -> Size {
    let (rows, cols) = match rng.random_range(0..100) {
        // The other rules are seldom played on another board.
        _ if rule != Rule::Freestyle && rng.random_bool(0.6) => (15, 15),
        0..32 => (15, 15),
        32..66 => (19, 19),
        66..75 => {
            let side = rng.random_range(9..=14);
            (side, side)
        }
        75..93 => (rng.random_range(10..=20), rng.random_range(10..=20)),
        _ => (rng.random_range(5..=19), rng.random_range(5..=19)),
    };
    Size::new(rows, cols).expect("the sides are in range")
}

/// A few stones, scattered around a random cell.
pub fn random_opening(rule: Rule, size: Size, rng: &mut impl Rng) -> Board {
    let (rows, cols) = (i32::from(size.rows()), i32::from(size.cols()));
    // Few games between players begin at an edge.
    let margin = if rng.random() { rows.min(cols) / 4 } else { 0 };
    let [row, col] = [rows, cols].map(|side| rng.random_range(margin..side - margin));
    let spread = rng.random_range(2..=5);
    // Eight stones can make neither five nor a foul.
    let stones = rng.random_range(1..=8);
    let mut board = Board::under(rule, size);
    while board.moves().len() < stones {
        let mut near = |at: i32| at + rng.random_range(-spread..=spread);
        if let Ok(cell) = size.cell(near(row), near(col)) {
            // An occupied cell is simply drawn again.
            board.play(cell).ok();
        }
    }
    board
}

/// How a game from the empty board begins: the centre, and perhaps a reply near it.
pub fn central_opening(rule: Rule, size: Size, rng: &mut impl Rng) -> Board {
    let mut board = Board::under(rule, size);
    board.play(size.centre()).expect("the board is empty");
    let mut near = |side: u8| i32::from(side / 2) + rng.random_range(-3..=3);
    if let Ok(cell) = size.cell(near(size.rows()), near(size.cols())) {
        board.play(cell).ok();
    }
    board
}

/// A random empty cell beside a recent stone: the kind of slip that a search must know how to
/// punish.
pub fn random_slip(board: &Board, rng: &mut impl Rng) -> Option<Cell> {
    let recent = board.moves().iter().rev().nth(rng.random_range(0..4))?;
    let mut near = |at: u8| i32::from(at) + rng.random_range(-2..=2);
    let cell = board.size().cell(near(recent.row), near(recent.col)).ok()?;
    (board.stone(cell).is_none() && board.rule().allows(board, cell, board.to_move()))
        .then_some(cell)
}

/// A move drawn from the policy: most of the positions that a search values come of such moves.
pub fn plausible_slip(
    evaluator: &mut Evaluator,
    position: &AnyPosition,
    rng: &mut impl Rng,
) -> Option<Cell> {
    /// The search tries more than the likeliest moves, so their odds are evened a little.
    const TEMPERATURE: f64 = 1.3 * ONE as f64;
    let mut ranked = Vec::new();
    let best = evaluator.rank(position, moves_to_rank(position), &mut ranked);
    let odds = |ranked: &RankedMove| (f64::from(ranked.logit() - best) / TEMPERATURE).exp();
    Some(ranked.choose_weighted(rng, odds).ok()?.point().cell())
}
