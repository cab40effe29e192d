//! The books that ship in the library.

use super::certificate::Certificate;
use crate::game::Size;

/// White's wins from empty boards. Whoever changes one must run `gomoku verify --book` on it, since
/// the engine calls its moves wins.
pub static BOOKS: [&[u8]; 1] = [include_bytes!("books/12x12-20x20.gmkp")];

/// The number of the first book for the empty board of this size. Only headers are read.
pub fn number_for(size: Size) -> Option<usize> {
    BOOKS.iter().position(|bytes| Certificate::new(bytes).is_ok_and(|book| book.covers(size)))
}

/// That book's bytes.
pub fn book_for(size: Size) -> Option<&'static [u8]> {
    Some(BOOKS[number_for(size)?])
}
