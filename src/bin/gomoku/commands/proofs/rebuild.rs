//! Makes a whole proof again from the engine's book.

use anyhow::{Context, Result, bail};
use gomoku::book::{Book, Certificate};
use gomoku::game::Size;

use super::running::Status;
use crate::prove::{Ending, Solver, check_book};
use crate::shard::Shard;

/// A certificate, yet to be checked, that has every move of the book for `size`.
pub fn rebuild(size: Size, memory_mb: u32, status: &Status) -> Result<Vec<u8>> {
    let book = Book::for_size(size).filter(|book| book.is_proved);
    let book = book.with_context(|| format!("the engine has no proof for {size}"))?.certificate;
    let mut solver = Solver::new(&book.board, Some(book.claim), memory_mb as usize, Shard::WHOLE)?;
    solver.start_from(&book, true)?;
    loop {
        match solver.advance(None) {
            None => status.show_solver(&solver),
            Some(Ending::Solved) => break,
            Some(Ending::OutOfMemory) => bail!("the memory ran out: raise --memory-mb"),
            Some(Ending::Stopped) => bail!("a gap in the book cannot be filled"),
        }
    }
    let proof = solver.certificate();
    check_book(&book, &Certificate::new(&proof)?)?;
    Ok(proof)
}
