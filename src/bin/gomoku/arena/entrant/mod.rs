//! A submission in any of the course's languages, made into a player that runs in the sandbox.
//!
//! A [`Workshop`] takes a private copy, a [`Submission`], and builds it into an [`Entrant`].

mod archive;
mod building;
mod built;
mod contents;
mod intake;
mod language;
mod launch;
mod names;
mod quota;
mod recipe;
mod source;
mod spelling;
mod submission;
mod versions;
mod workshop;

pub use archive::{is_archive, unpack};
pub use built::Entrant;
pub use language::Language;
pub use names::{is_litter, name_of, to_text};
pub use quota::Quota;
pub use spelling::{is_device, portable_path};
pub use submission::Submission;
pub use workshop::{Conditions, RULE_VARIABLE, Workshop};
