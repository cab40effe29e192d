//! The checker. It plays a certificate's strategy against every reply, on a plain board, and knows
//! nothing of threats or of the solver.

mod blockades;
mod field;
mod memory;
mod pairs;
mod play;
mod rejection;
mod zone;

use super::certificate::Certificate;
use super::node::{Link, StrategyNode};
use crate::game::{Colour, Outcome};
use blockades::check_blockades;
use field::Field;
use play::Checker;
pub use play::MOST_DEPTH;
pub use rejection::Rejection;
use rejection::{Result, require};

/// A share of the checking: a side, and its answer to some of the first replies, or some blockades.
pub type Share = (Colour, Link);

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
    let Certificate { ref board, least, claim, roots, .. } = *certificate;
    require!(board.outcome().is_none(), "its game is already over");
    let is_empty = board.stones().next().is_none();
    require!(is_empty || least == board.size(), "only an empty board stands for smaller ones");
    if let Link::Node(root) = roots[0]
        && let StrategyNode::Blockade(_) = certificate.node(root)?
    {
        require!(claim == Outcome::Draw, "blocking cannot win");
        require!(is_empty, "blockades are for empty boards");
        // A blockade does not depend on who moves first, so it serves both sides.
        let takes = |offset| takes((Colour::White, Link::Node(offset)));
        return check_blockades(certificate, root, &takes, progress);
    }
    let mut steps = 0;
    for prover in Colour::BOTH.into_iter().filter(|it| claim != Outcome::Win(it.opponent())) {
        let (root, takes) = (roots[prover.index()], |link| takes((prover, link)));
        let field = Field::new(board, least, prover);
        let mut checker = Checker::new(certificate, field, steps, &takes, progress);
        let held = if board.to_move() == prover { checker.turn(root) } else { checker.wait(root) };
        held.map_err(|error| {
            Rejection(format!("{prover}'s strategy fails{}: {error}", checker.place()))
        })?;
        steps = checker.steps;
    }
    Ok(steps)
}
