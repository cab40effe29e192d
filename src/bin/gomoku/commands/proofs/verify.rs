//! `gomoku verify`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gomoku::book::{Book, Certificate};
use gomoku::game::{Board, Size};

use super::running::{Status, describe, read_certificate};
use crate::prove::{Ending, Solver};
use crate::records::write_file;
use crate::shard::Shard;

#[derive(clap::Args)]
pub struct Args {
    /// A certificate from `gomoku solve`
    #[arg(required_unless_present = "book", conflicts_with = "book")]
    file: Option<PathBuf>,

    /// Fill the gaps of the engine's book for this board, and check the proof that results
    #[arg(long, value_name = "ROWSxCOLS")]
    book: Option<Size>,

    /// Keep that proof
    #[arg(long, value_name = "FILE", requires = "book")]
    out: Option<PathBuf>,

    /// The memory that filling the gaps may take, roughly
    #[arg(long, value_name = "MIB", default_value_t = 8192, requires = "book")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    memory_mb: u32,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let status = Status::new();
        let bytes = match (&self.file, self.book) {
            (Some(file), _) => read_certificate(file)?,
            (_, size) => self.rebuild(size.context("name a certificate or a book")?, &status)?,
        };
        self.out.iter().try_for_each(|out| write_file(out, &bytes))?;
        let certificate = Certificate::new(&bytes)?;
        let claim = describe(certificate.claim);
        let steps =
            status.check(&certificate).with_context(|| format!("not proved to be {claim}"))?;
        drop(status);
        let board = &certificate.board;
        println!(
            "{board}\n\nProved: {claim}, with {} to play. Checked in {steps} steps.",
            board.to_move()
        );
        Ok(())
    }

    /// A certificate that has every move of the book's.
    fn rebuild(&self, size: Size, status: &Status) -> Result<Vec<u8>> {
        let book = Book::for_size(size).filter(|book| book.certificate.board.size() == size);
        let book = book.with_context(|| format!("the engine has no proof for {size}"))?.certificate;
        let mut solver = Solver::new(
            &Board::new(size),
            Some(book.claim),
            self.memory_mb as usize,
            Shard::WHOLE,
        )?;
        solver.start_from(&book, true)?;
        loop {
            match solver.advance(None) {
                None => status.show_solver(&solver),
                Some(Ending::Solved) => return Ok(solver.certificate()),
                Some(Ending::OutOfMemory) => bail!("the memory ran out: raise --memory-mb"),
                Some(Ending::Stopped) => bail!("a gap in the book cannot be filled"),
            }
        }
    }
}
