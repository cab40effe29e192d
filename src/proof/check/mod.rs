//! The checker. It plays a certificate's strategy against every reply, on a plain board, and knows
//! nothing of threats or of the solver.

mod field;
mod memory;
mod pairs;
mod play;
mod rejection;
mod zone;

use super::certificate::Certificate;
use super::node::{Link, StrategyNode, Tile};
use crate::game::{Board, Colour, Outcome};
use field::{Field, belongs_to, is_within};
use play::Checker;
pub use play::MOST_DEPTH;
pub use rejection::Rejection;
use rejection::{Result, reject, require};

/// A share of the checking: the number of a game, and the answer to some of its first replies.
pub type Share = (usize, Link);

/// Checks the claim, and returns how many steps that took. `progress` gets the count so far.
///
/// # Errors
/// A node is damaged, or the strategy fails.
pub fn check(certificate: &Certificate<'_>, progress: &dyn Fn(u64)) -> Result<u64> {
    check_shares(certificate, &|_| true, progress)
}

/// The same, for only those shares that this caller `takes`. The claim holds if each share is taken
/// by someone, and none of them is rejected.
///
/// # Errors
/// As [`check`].
pub fn check_shares(
    certificate: &Certificate<'_>,
    takes: &dyn Fn(Share) -> bool,
    progress: &dyn Fn(u64),
) -> Result<u64> {
    let mut steps = 0;
    for (number, Game { field, root, moves_first }) in games(certificate)?.into_iter().enumerate() {
        let (prover, takes) = (field.prover, |link| takes((number, link)));
        let mut checker = Checker::new(certificate, field, steps, &takes, progress);
        let held = if moves_first { checker.turn(root) } else { checker.wait(root) };
        held.map_err(|error| {
            Rejection(format!("{prover}'s strategy fails{}: {error}", checker.place()))
        })?;
        steps = checker.steps;
    }
    Ok(steps)
}

/// A strategy, and the position in which it must hold.
struct Game {
    field: Field,
    root: Link,
    moves_first: bool,
}

/// The games that together make the claim.
fn games(certificate: &Certificate<'_>) -> Result<Vec<Game>> {
    let Certificate { board, least, claim, roots, .. } = certificate;
    require!(board.outcome().is_none(), "its game is already over");
    let is_empty = board.stones().next().is_none();
    require!(is_empty || *least == board.size(), "only an empty board stands for smaller ones");
    let mut games = Vec::new();
    for prover in Colour::BOTH.into_iter().filter(|it| *claim != Outcome::Win(it.opponent())) {
        let root = roots[prover.index()];
        let node =
            if let Link::Node(offset) = root { Some(certificate.node(offset)?) } else { None };
        let Some(StrategyNode::Tiles(tiles)) = node else {
            let field = Field::new(board, *least, prover);
            games.push(Game { field, root, moves_first: board.to_move() == prover });
            continue;
        };
        require!(*claim == Outcome::Draw, "blocking cannot win");
        check_tiling(board, &tiles)?;
        // Tiles do not depend on who moves first, so on an empty board one check serves both sides.
        if !(is_empty && prover == Colour::Black && roots[0] == root) {
            games.extend(tiles.iter().map(|tile| Game {
                field: Field::of_tile(board, tile.corners, prover),
                root: tile.link,
                moves_first: false,
            }));
        }
    }
    Ok(games)
}

fn check_tiling(board: &Board, tiles: &[Tile]) -> Result<()> {
    for cell in board.size().cells() {
        let owners = tiles.iter().filter(|tile| is_within(tile.corners, cell));
        require!(owners.count() <= 1, "two tiles share {cell}");
    }
    let mut windows = board.size().windows();
    match windows.find(|&window| !tiles.iter().any(|tile| belongs_to(tile.corners, window))) {
        Some([from, .., to]) => reject!("no tile blocks the line from {from} to {to}"),
        None => Ok(()),
    }
}
