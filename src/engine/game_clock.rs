//! How the time for a whole game is shared among its moves.

use std::time::Duration;

use crate::game::Board;

/// The time is spread over this many moves, or over those that are left.
const MOVES_TO_PLAN_FOR: usize = 20;

/// The time to give the move on `board`, with `left` for the rest of the game and `increment` added
/// after each move. It is never more than half of what is left.
pub fn time_for_move(board: &Board, left: Duration, increment: Duration) -> Duration {
    let moves = (board.empty_cells().count() / 2 + 2).min(MOVES_TO_PLAN_FOR);
    (left / moves as u32).saturating_add(increment).min(left / 2)
}
