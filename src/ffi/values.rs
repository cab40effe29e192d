//! The constants and structs that cross the boundary.

use super::status::{Refusal, Result};
use crate::game::{Board, Cell, Colour, Outcome, Size};
use crate::{Analysis, Line, Verdict};

/// Changes only when a program built for an older header would break.
pub const GOMOKU_ABI_VERSION: i32 = 1;

/// The cells of the largest board, and so the moves of the longest line.
pub const GOMOKU_MAX_CELLS: i32 = 400;
const _: () = assert!(GOMOKU_MAX_CELLS == (Size::MAX_SIDE as i32).pow(2));
/// Bytes enough for the diagram of any board.
pub const GOMOKU_DIAGRAM_BYTES: i32 = 2048;

/// A cell with no stone.
pub const GOMOKU_EMPTY: i32 = 0;
/// The colour that moves first.
pub const GOMOKU_WHITE: i32 = 1;
/// The colour that moves second.
pub const GOMOKU_BLACK: i32 = 2;

/// Added to a stone of a batch of positions, marks it as the last move.
pub const GOMOKU_LAST_MOVE: i32 = 4;
/// Marks the move before the last in the same way.
pub const GOMOKU_PREVIOUS_MOVE: i32 = 8;
/// Added to the first cell of a position with no last move, gives the move to the other side.
pub const GOMOKU_PASSED: i32 = 16;

/// The game goes on.
pub const GOMOKU_OUTCOME_PLAYING: i32 = 0;
/// White has a line that wins by the rule.
pub const GOMOKU_OUTCOME_WHITE_WINS: i32 = 1;
/// Black has one, or white has lost by a foul.
pub const GOMOKU_OUTCOME_BLACK_WINS: i32 = 2;
/// The board has no move left.
pub const GOMOKU_OUTCOME_DRAW: i32 = 3;

/// The search did not settle the position. The other verdicts are exact.
pub const GOMOKU_VERDICT_UNKNOWN: i32 = 0;
/// The side to move can force a win.
pub const GOMOKU_VERDICT_WIN: i32 = 1;
/// Its opponent can.
pub const GOMOKU_VERDICT_LOSS: i32 = 2;
/// Neither can.
pub const GOMOKU_VERDICT_DRAW: i32 = 3;

/// Names one engine. It is never 0, and never reused.
pub type GomokuHandle = u64;

/// Names one stopper. It is never 0, and never reused.
pub type GomokuStopper = u64;
/// Stands for a stopper where a call needs none.
pub const GOMOKU_NO_STOPPER: GomokuStopper = 0;

/// Names one search in the background. It is never 0, and never reused.
pub type GomokuWatch = u64;

/// A place on the board.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GomokuCell {
    /// From 0.
    pub row: i32,
    /// From 0.
    pub col: i32,
}

/// A list of cells, such as a game's moves.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GomokuCells {
    /// How many there are.
    pub length: i32,
    /// In order.
    pub cells: [GomokuCell; 400],
}

/// A move, the play expected to follow, and their worth to the mover.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GomokuLine {
    /// The mover's expected result, from -1000 to 1000.
    pub score: i32,
    /// A `GOMOKU_VERDICT_` value: the exact result of this move, where it is known.
    pub verdict: i32,
    /// The move comes first.
    pub moves: GomokuCells,
}

/// A stone of a position.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GomokuStone {
    /// From 0.
    pub row: i32,
    /// From 0.
    pub col: i32,
    /// `GOMOKU_WHITE` or `GOMOKU_BLACK`.
    pub colour: i32,
}

/// The result of a search.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GomokuAnalysis {
    /// Set this to `sizeof(GomokuAnalysis)`. It comes back as the number of bytes filled.
    pub size: i32,
    /// The best move's row.
    pub row: i32,
    /// The best move's column.
    pub col: i32,
    /// The mover's expected result, from -1000 to 1000.
    pub score: i32,
    /// A `GOMOKU_VERDICT_` value, for the side to move.
    pub verdict: i32,
    /// The last depth finished, in plies.
    pub depth: i32,
    /// The time taken, in milliseconds.
    pub millis: i32,
    /// The number of moves written to the line. With a `GomokuLine`, the length of the first.
    pub line_length: i32,
    /// The moves made in the search, over all threads.
    pub nodes: u64,
}

impl From<Cell> for GomokuCell {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row.into(), col: cell.col.into() }
    }
}

impl From<&[Cell]> for GomokuCells {
    fn from(list: &[Cell]) -> Self {
        let cell = |index: usize| list.get(index).map_or_else(GomokuCell::default, |&c| c.into());
        Self { length: list.len() as i32, cells: std::array::from_fn(cell) }
    }
}

impl From<&Line> for GomokuLine {
    fn from(line: &Line) -> Self {
        Self {
            score: line.score,
            verdict: verdict_code(line.verdict),
            moves: line.moves[..].into(),
        }
    }
}

impl GomokuAnalysis {
    pub(super) fn new(analysis: &Analysis, line_length: usize) -> Self {
        let GomokuCell { row, col } = analysis.best_move().into();
        Self {
            size: size_of::<Self>() as i32,
            row,
            col,
            score: analysis.best().score,
            verdict: verdict_code(analysis.verdict),
            depth: analysis.depth as i32,
            millis: analysis.elapsed.as_millis().try_into().unwrap_or(i32::MAX),
            line_length: line_length as i32,
            nodes: analysis.nodes,
        }
    }
}

fn verdict_code(verdict: Verdict) -> i32 {
    match verdict {
        Verdict::Unknown => GOMOKU_VERDICT_UNKNOWN,
        Verdict::Win => GOMOKU_VERDICT_WIN,
        Verdict::Loss => GOMOKU_VERDICT_LOSS,
        Verdict::Draw => GOMOKU_VERDICT_DRAW,
    }
}

pub(super) fn colour_code(colour: Colour) -> i32 {
    match colour {
        Colour::White => GOMOKU_WHITE,
        Colour::Black => GOMOKU_BLACK,
    }
}

pub(super) fn stone_code(board: &Board, cell: Cell) -> i32 {
    board.stone(cell).map_or(GOMOKU_EMPTY, colour_code)
}

pub(super) fn colour_from(code: i32) -> Result<Colour> {
    Colour::BOTH.into_iter().find(|&colour| colour_code(colour) == code).ok_or_else(|| {
        Refusal::bad_argument(format!("{code} is not a colour: white is 1 and black is 2"))
    })
}

pub(super) fn outcome_code(outcome: Option<Outcome>) -> i32 {
    match outcome {
        None => GOMOKU_OUTCOME_PLAYING,
        Some(Outcome::Win(Colour::White)) => GOMOKU_OUTCOME_WHITE_WINS,
        Some(Outcome::Win(Colour::Black)) => GOMOKU_OUTCOME_BLACK_WINS,
        Some(Outcome::Draw) => GOMOKU_OUTCOME_DRAW,
    }
}
