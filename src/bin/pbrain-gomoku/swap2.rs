//! `SWAP2BOARD`.

use anyhow::{Result, ensure};
use gomoku::game::{Colour, Swap2Decision};
use gomoku::{Engine, Request};

use crate::lines::{Owner, Xy, points};
use crate::stones::Stones;
use crate::thinker::Thinker;

/// Makes the decision that follows the stones `placed`. The game then goes on from it, so the
/// manager may send `TURN` as well as `BOARD`.
pub fn decide(thinker: &mut Thinker, placed: &[Xy]) -> Result<Swap2Decision> {
    let count = placed.len();
    ensure!(matches!(count, 0 | 3 | 5), "Swap2 has a decision after 0, 3 or 5 stones, not {count}");
    let size = thinker.size()?;
    let board =
        Stones::of_game(size, placed.to_vec(), Owner::Brain)?.board(thinker.info.rule()?)?;
    let decision = thinker.think(board, Request::to_play(), Engine::swap2_with)?;
    let moves = placed.iter().copied().chain(decision.cells().iter().map(|&cell| cell.into()));
    let first =
        if decision.colour() == Some(Colour::Black) { Owner::Opponent } else { Owner::Brain };
    let mut stones = Stones::of_game(size, moves, first)?;
    stones.are_on_offer = decision.colour().is_none();
    thinker.game()?.stones = stones;
    Ok(decision)
}

pub fn answer(decision: Swap2Decision) -> String {
    if decision == Swap2Decision::TakeFirst { "SWAP".to_owned() } else { points(decision.cells()) }
}
