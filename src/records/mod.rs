//! Game files, from bytes and to bytes: Piskvork's psq, old Gomocup's rec, SGF, and lists of moves.
//! The records of PlayOK, RenLib and RenjuNet, and other sites' links, are read too.
//!
//! [`read`] tells the format and the charset from the content, and a [`Reading`] also gives the
//! rule of a file that states none. Nothing here opens a file.
//!
//! ```
//! use gomoku::records::{self, Format};
//!
//! let file = records::read(b"(;SZ[9]PB[Ana]PW[Davi];B[ee];W[ef])", None)?;
//! let record = &file.games()[0];
//! assert_eq!(record.names, ["Ana", "Davi"]);
//! assert_eq!(Format::Pos.write(record)?, "9x9 e5e6\n");
//!
//! let error = records::read(b"(;B[ee]\n;W[ee])", None).unwrap_err();
//! assert_eq!(error.to_string(), "line 2: move 2: e5 is occupied");
//! # Ok::<(), records::RecordError>(())
//! ```

mod collection;
mod error;
mod file;
mod format;
#[cfg(test)]
mod fuzz;
mod links;
mod lists;
mod move_text;
mod moves;
mod offsets;
mod piskvork;
mod playok;
mod reading;
mod record;
mod renjunet;
mod renlib;
mod rule_names;
mod sgf;
#[cfg(test)]
mod tests;
mod text;
mod warning;

pub use collection::Collection;
pub(crate) use collection::MAX_GAMES;
pub use error::{ErrorKind, Place, RecordError};
pub use file::{from_move_list, looks_like_moves, read};
pub use format::Format;
pub use reading::Reading;
pub use record::{Record, Ruling};
pub use sgf::to_sgf;
pub use text::{Origin, decode, one_line};
pub use warning::Warning;
