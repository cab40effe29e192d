//! The hot code is compiled twice: for freestyle alone, which so pays nothing for the other rules,
//! and for a rule that is read at run time.

pub trait FixedRule: Copy + Send + Sync + 'static {
    /// Whether the rule is known to be freestyle.
    const IS_FREESTYLE: bool;
}

#[derive(Clone, Copy)]
pub struct Freestyle;

impl FixedRule for Freestyle {
    const IS_FREESTYLE: bool = true;
}

/// The rule of the board that a position is made from, freestyle included.
#[derive(Clone, Copy)]
pub struct AnyRule;

impl FixedRule for AnyRule {
    const IS_FREESTYLE: bool = false;
}
