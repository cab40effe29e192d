//! The insides of the engine, for this package's own tools. Nothing here is promised to last.

/// The network and its layout.
pub mod eval {
    pub use crate::eval::*;
}

/// The search's board.
pub mod position {
    pub use crate::position::*;

    /// A position of freestyle.
    pub type Position = crate::position::Position<Freestyle>;

    /// A position of freestyle that may have walls.
    pub type WalledPosition = crate::position::Position<Walled>;

    /// A position under the rule of the board that it is made from.
    pub type AnyPosition = crate::position::Position<AnyRule>;
}

/// The parts of a certificate, and the books.
pub mod proof {
    pub use crate::bits::*;
    pub use crate::proof::blockade::*;
    pub use crate::proof::books::book_for;
    pub use crate::proof::certificate::*;
    pub use crate::proof::check::{MOST_DEPTH, Share, check, check_shares};
    pub use crate::proof::node::*;
    pub use crate::proof::pairing::*;
    pub use crate::proof::reader::REPLY_KINDS;
}

/// One search, with no engine around it.
pub mod search {
    pub use crate::search::*;
}

/// Vector kernels.
pub mod simd {
    pub use crate::simd::*;
}

/// Strategies in memory, and the finisher.
pub mod strategy {
    pub use crate::strategy::*;
}

/// Exact tactics.
pub mod threats {
    pub use crate::threats::*;
}
