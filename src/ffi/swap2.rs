//! The Swap2 opening, in either seat, for an engine and for the global game.

use super::global::course_size;
use super::global_game::{GlobalGame, Turn};
use super::guard::call;
use super::pointers::{Output, read_array};
use super::registry::with_search;
use super::status::Result;
use super::stoppers::StopperLink;
use super::values::{
    GOMOKU_EMPTY, GomokuCell, GomokuCells, GomokuHandle, GomokuStopper, colour_code,
};
use crate::game::Swap2Decision;
use crate::{Engine, Request};

/// What the engine did at its stage of Swap2.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GomokuDecision {
    /// The colour that it took, which ends the opening; or `GOMOKU_EMPTY`, if the opponent chooses.
    pub colour: i32,
    /// The stones that it played, in order: three to open, two to hand the choice over, its move if it
    /// took black, and none if it took white.
    pub moves: GomokuCells,
}

impl From<Swap2Decision> for GomokuDecision {
    fn from(decision: Swap2Decision) -> Self {
        let colour = decision.colour().map_or(GOMOKU_EMPTY, colour_code);
        Self { colour, moves: decision.cells().into() }
    }
}

fn decide_and_play(engine: &mut Engine, request: &Request<'_>) -> Result<Swap2Decision> {
    let decision = engine.swap2_with(request)?;
    decision.cells().iter().try_for_each(|&cell| engine.play(cell))?;
    Ok(decision)
}

/// Makes the decision of Swap2 that is due, in one move's time, and plays its stones.
///
/// On an empty board it opens with three stones. After three it takes a colour or places two more, and
/// after five it takes a colour. Anything else is `GOMOKU_ERROR_BAD_ARGUMENT`. The opponent's stones are
/// ordinary moves, for `gomoku_engine_play`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_swap2(
    engine: GomokuHandle,
    stopper: GomokuStopper,
    out_decision: *mut GomokuDecision,
) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let output = unsafe { Output::one(out_decision, "out_decision") }?;
        output.set(with_search(engine, stopper, Request::to_play(), decide_and_play)?.into());
        Ok(())
    })
}

/// Begins the global game with the 0, 3 or 5 `moves` of Swap2 so far, and then decides as
/// `gomoku_engine_swap2` does. `moves` may be null if `count` is 0.
///
/// The game goes on by `gomoku_joga`. If the choice is left to the opponent, give that call its move
/// if it takes black, or (-1, -1) if it takes white. If it places two stones, call this with all five.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_start_swap2(
    stopper: GomokuStopper,
    rows: i32,
    cols: i32,
    moves: *const GomokuCell,
    count: i32,
    out_decision: *mut GomokuDecision,
) -> i32 {
    call(|| {
        let link = StopperLink::to(stopper)?;
        let request = Request::to_play().stopped_by(&link.flag);
        let size = course_size(rows, cols)?;
        // SAFETY: the caller's pointers are null or valid.
        let (moves, output) = unsafe {
            (read_array(moves, count, "moves")?, Output::one(out_decision, "out_decision")?)
        };
        GlobalGame::lock()?.start(size, |engine| {
            for placed in moves {
                engine.play(size.cell(placed.row, placed.col)?)?;
            }
            let decision = decide_and_play(engine, &request)?;
            output.set(decision.into());
            let last_move = decision.cells().last().copied();
            Ok(Turn { last_move, awaits_choice: decision.colour().is_none() })
        })
    })
}
