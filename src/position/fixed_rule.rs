//! The hot code is compiled twice: for freestyle alone, which so pays nothing for the other rules,
//! and for a rule that is read at run time.

pub trait FixedRule: Copy + Send + Sync + 'static {
    /// Whether the rule is known to be freestyle.
    const IS_FREESTYLE: bool;
    /// Whether a position may have [`Walls`](super::Walls).
    const MAY_HAVE_WALLS: bool = false;
}

#[derive(Clone, Copy)]
pub struct Freestyle;

impl FixedRule for Freestyle {
    const IS_FREESTYLE: bool = true;
}

/// Freestyle with [`Walls`](super::Walls). Only the solver compiles it.
#[derive(Clone, Copy)]
pub struct Walled;

impl FixedRule for Walled {
    const IS_FREESTYLE: bool = true;
    const MAY_HAVE_WALLS: bool = true;
}

/// The rule of the board that a position is made from, freestyle included.
#[derive(Clone, Copy)]
pub struct AnyRule;

impl FixedRule for AnyRule {
    const IS_FREESTYLE: bool = false;
}
