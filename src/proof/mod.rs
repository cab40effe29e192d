//! Certificates, which are stored proofs of freestyle positions, and their checker.
//!
//! ```no_run
//! let proved = gomoku::proof::verify(&std::fs::read("proof.gmkp")?, &|_steps| {})?;
//! println!("{:?} from\n{}", proved.outcome, proved.board);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod blockade;
pub(crate) mod books;
pub(crate) mod certificate;
pub(crate) mod check;
pub(crate) mod node;
pub(crate) mod pairing;
pub(crate) mod reader;

use crate::game::{Board, Outcome, Size};
pub use check::Rejection;

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// The position.
    pub board: Board,
    /// The smallest board that the result holds on. If that is not the position's own, the position
    /// is empty, and the result holds on every board between the two.
    pub least: Size,
    /// Its result under the best play.
    pub outcome: Outcome,
    /// The steps that checking took.
    pub steps: u64,
}

/// Checks the bytes of a certificate. That can take minutes, so `progress` is told the steps so far
/// now and then. It recurses once for each move of the proof's longest line.
///
/// # Errors
/// The bytes are no certificate, or its strategy fails.
pub fn verify(bytes: &[u8], progress: &dyn Fn(u64)) -> Result<Proved, Rejection> {
    let certificate = certificate::Certificate::new(bytes)?;
    let steps = check::check(&certificate, progress)?;
    Ok(Proved {
        least: certificate.least,
        board: certificate.board,
        outcome: certificate.claim,
        steps,
    })
}
