//! The networks that ship in the library. Each is laid out on its first use.

use std::sync::{Arc, OnceLock};

use super::{Network, Weights};
use crate::game::Rule;
use crate::platform::memory::has_room;

/// One of the networks in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Embedded {
    /// For freestyle.
    Freestyle,
    /// For standard.
    Standard,
    /// For renju. It has a view for each colour.
    Renju,
    /// For both kinds of caro.
    Caro,
    /// For levels 1 to 9. It is never replaced, so that a level means the same every year.
    Levels,
    /// For the finisher. It is replaced only together with the books, whose gaps it fills.
    Finisher,
}

impl Embedded {
    /// All of them.
    pub const ALL: [Self; 6] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::Levels, Self::Finisher];

    /// The strongest under `rule`.
    pub fn of(rule: Rule) -> Self {
        match rule {
            Rule::Freestyle => Self::Freestyle,
            Rule::Standard => Self::Standard,
            Rule::Renju => Self::Renju,
            Rule::Caro | Rule::CaroSix => Self::Caro,
        }
    }

    /// Its numbers.
    ///
    /// # Panics
    /// If the embedded file is damaged, which the tests rule out.
    pub fn weights(self) -> Weights {
        let bytes: &[u8] = match self {
            Self::Freestyle => include_bytes!("networks/freestyle.gmkn"),
            Self::Standard => include_bytes!("networks/standard.gmkn"),
            Self::Renju => include_bytes!("networks/renju.gmkn"),
            Self::Caro => include_bytes!("networks/caro.gmkn"),
            Self::Levels => include_bytes!("networks/levels.gmkn"),
            Self::Finisher => include_bytes!("networks/finisher.gmkn"),
        };
        Weights::from_bytes(bytes).expect("an embedded network is whole")
    }

    fn slot(self) -> &'static OnceLock<Arc<Network>> {
        static LAID_OUT: [OnceLock<Arc<Network>>; Embedded::ALL.len()] =
            [const { OnceLock::new() }; Embedded::ALL.len()];
        &LAID_OUT[self as usize]
    }

    /// It, ready to evaluate with.
    pub fn network(self) -> Arc<Network> {
        Arc::clone(self.slot().get_or_init(|| Arc::new(Network::new(&self.weights()))))
    }

    /// The same, unless it has yet to be laid out and the system has no room for that.
    pub fn network_if_room(self) -> Option<Arc<Network>> {
        /// The network, the tables of patterns, and what making them takes.
        const ROOM: usize = 4 << 20;
        (self.slot().get().is_some() || has_room(ROOM)).then(|| self.network())
    }
}
