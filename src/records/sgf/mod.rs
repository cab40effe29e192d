//! The Smart Game Format.
//!
//! The reader is our own since it must name lines, take either letter case, and walk a tree of any
//! shape without recursion.

mod branch;
mod charset;
mod letters;
mod reader;
mod tokens;
mod writer;

pub(super) use charset::decode_as_declared;
pub(super) use reader::read;
pub(super) use tokens::is_sgf;
pub(super) use writer::push_text;
pub use writer::to_sgf;
