//! The searches' tunable numbers.

/// Declares a search's numbers, each with its default, and a step by which a change is felt in games.
macro_rules! params {
    ($kind:ident: $($(#[$doc:meta])* $name:ident = $default:literal, step $step:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $kind {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl $kind {
            pub(super) const DEFAULT: Self = Self { $($name: $default,)* };
            pub(super) const STEPS: Self = Self { $($name: $step,)* };

            pub(super) fn named(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

mod alpha_beta;
mod graph;

pub use alpha_beta::AlphaBetaParams;
pub use graph::GraphParams;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    pub graph: GraphParams,
    /// For alpha-beta where it searches alone.
    pub alpha_beta: AlphaBetaParams,
    /// For alpha-beta where it proves what the graph search has found.
    pub proofs: AlphaBetaParams,
}

/// One of the parts of [`Params`], which are tuned apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamSet {
    Graph,
    AlphaBeta,
    Proofs,
}

impl Params {
    pub const DEFAULT: Self = Self {
        graph: GraphParams::DEFAULT,
        alpha_beta: AlphaBetaParams::DEFAULT,
        proofs: AlphaBetaParams::PROVING,
    };
    /// How far tuning moves each number.
    pub const STEPS: Self = Self {
        graph: GraphParams::STEPS,
        alpha_beta: AlphaBetaParams::STEPS,
        proofs: AlphaBetaParams::STEPS,
    };

    /// Each number of a set, with its name.
    pub fn named(&mut self, set: ParamSet) -> Vec<(&'static str, &mut i32)> {
        match set {
            ParamSet::Graph => self.graph.named(),
            ParamSet::AlphaBeta => self.alpha_beta.named(),
            ParamSet::Proofs => self.proofs.named(),
        }
    }
}
