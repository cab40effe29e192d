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

    /// A position under the rule of the board that it is made from.
    pub type AnyPosition = crate::position::Position<AnyRule>;
}

/// The parts of a certificate, and the books.
pub mod proof {
    pub use crate::proof::book::Book;
    pub use crate::proof::certificate::*;
    pub use crate::proof::check::{check, check_book};
}

/// One search, with no engine around it.
pub mod search {
    pub use crate::search::*;
}

/// Vector kernels.
pub mod simd {
    pub use crate::simd::*;
}

/// Exact tactics.
pub mod threats {
    pub use crate::threats::*;
}
