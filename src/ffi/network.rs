//! The network alone, on a batch of positions.

use super::guard::{call, with_room};
use super::pointers::{Output, read_array};
use super::registry::with_engine;
use super::rules::{GOMOKU_RULE_FREESTYLE, rule_from};
use super::status::{Refusal, Result};
use super::values::{
    GOMOKU_EMPTY, GOMOKU_LAST_MOVE, GOMOKU_PASSED, GOMOKU_PREVIOUS_MOVE, GomokuHandle, colour_from,
    stone_code,
};
use crate::Predictor;
use crate::game::{Board, Cell, Colour, Rule, Size};

/// More than the work on one position takes.
const WORK_BYTES: usize = 1 << 20;

/// Gives the network's value and policy for `count` positions of freestyle, with no search.
///
/// `boards` has them one after another, each as `gomoku_engine_board` gives it. The side to move is
/// the one with fewer stones, or else white. The policy is better if it knows the last two moves: add
/// `GOMOKU_LAST_MOVE` and `GOMOKU_PREVIOUS_MOVE` to their stones. The last move's opponent then moves.
///
/// `values` takes each mover's expected result, from -1 to 1. `policies` takes, for each cell of each
/// position, the probability that it is the best move; it may be null. Where the threats on the board
/// settle a position, the rules speak for the network: a five is made, and a four is blocked.
///
/// A position that is refused leaves the outputs of those before it written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_evaluate(
    rows: i32,
    cols: i32,
    boards: *const i8,
    count: i32,
    values: *mut f32,
    policies: *mut f32,
) -> i32 {
    // SAFETY: the caller's pointers are null or valid.
    unsafe {
        gomoku_evaluate_under(GOMOKU_RULE_FREESTYLE, rows, cols, boards, count, values, policies)
    }
}

/// As `gomoku_evaluate`, under a `GOMOKU_RULE_` value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_evaluate_under(
    rule: i32,
    rows: i32,
    cols: i32,
    boards: *const i8,
    count: i32,
    values: *mut f32,
    policies: *mut f32,
) -> i32 {
    call(|| {
        let (rule, size) = (rule_from(rule)?, Size::new(rows, cols)?);
        let too_many =
            || Refusal::bad_argument(format!("{count} positions are too many for a call"));
        let cells = count.checked_mul(size.area() as i32).ok_or_else(too_many)?;
        let policy_cells = if policies.is_null() { 0 } else { cells };
        // SAFETY: the caller's pointers are null or valid.
        let (values, boards, policies) = unsafe {
            let values = Output::many(values, count, "values")?;
            (
                values,
                read_array(boards, cells, "boards")?,
                Output::many(policies, policy_cells, "policies")?,
            )
        };
        with_room(WORK_BYTES, move || {
            let mut predictor = Predictor::under(rule)?;
            for (index, cells) in boards.chunks(size.area()).enumerate() {
                let board = board_from(rule, size, cells).map_err(|refusal| {
                    Refusal::new(refusal.status, format!("position {index}: {}", refusal.detail))
                })?;
                let prediction = predictor.predict(&board);
                values.after(index).set(prediction.value);
                policies.after(index * size.area()).fill(prediction.policy);
            }
            Ok(())
        })
    })
}

/// Gives the engine's position as one of a batch, with its marks. `cells` must have room for each of
/// the board's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_marked_board(engine: GomokuHandle, cells: *mut i8) -> i32 {
    call(|| {
        with_engine(engine, |engine| {
            let codes = marked(engine.board());
            // SAFETY: the caller's pointer is null or valid.
            let output = unsafe { Output::many(cells, codes.len() as i32, "cells") }?;
            output.fill(codes.into_iter().map(|code| code as i8));
            Ok(())
        })
    })
}

fn marked(board: &Board) -> Vec<i32> {
    let size = board.size();
    let mut codes: Vec<_> = size.cells().map(|cell| stone_code(board, cell)).collect();
    for (&cell, mark) in board.moves().iter().rev().zip([GOMOKU_LAST_MOVE, GOMOKU_PREVIOUS_MOVE]) {
        codes[size.index(cell)] += mark;
    }
    if board.moves().is_empty() && board.to_move() != usual_mover(board.stones()) {
        codes[0] += GOMOKU_PASSED;
    }
    codes
}

fn usual_mover(stones: impl Iterator<Item = (Cell, Colour)>) -> Colour {
    let lead: i32 = stones.map(|(_, colour)| if colour == Colour::White { 1 } else { -1 }).sum();
    if lead > 0 { Colour::Black } else { Colour::White }
}

fn board_from(rule: Rule, size: Size, cells: &[i8]) -> Result<Board> {
    let mut stones = Vec::with_capacity(cells.len());
    let [mut previous, mut last]: [Option<(Cell, Colour)>; 2] = [None; 2];
    let passed = i32::from(cells[0]) & GOMOKU_PASSED;
    for (index, &code) in cells.iter().enumerate().filter(|(_, code)| **code != 0) {
        let (cols, code) =
            (usize::from(size.cols()), i32::from(code) - if index == 0 { passed } else { 0 });
        let cell = Cell::new((index / cols) as u8, (index % cols) as u8);
        let stone = |mark: i32| colour_from(code - mark).map(|colour| (cell, colour));
        match code & !3 {
            _ if code == GOMOKU_EMPTY => {}
            GOMOKU_LAST_MOVE if last.is_none() => last = Some(stone(GOMOKU_LAST_MOVE)?),
            GOMOKU_PREVIOUS_MOVE if previous.is_none() => {
                previous = Some(stone(GOMOKU_PREVIOUS_MOVE)?);
            }
            _ => stones.push(stone(0)?),
        }
    }
    let first = match (previous, last) {
        (Some((_, first)), Some((_, second))) if first != second => first,
        (Some(_), _) => {
            let detail = "the previous move needs a last move of the other colour";
            return Err(Refusal::bad_argument(detail.to_owned()));
        }
        (None, Some((_, first))) => first,
        (None, None) if passed == 0 => usual_mover(stones.iter().copied()),
        (None, None) => usual_mover(stones.iter().copied()).opponent(),
    };
    let mut board = Board::from_stones_under(rule, size, &stones, first)?;
    previous.into_iter().chain(last).try_for_each(|(cell, _)| board.play(cell))?;
    Ok(board)
}
