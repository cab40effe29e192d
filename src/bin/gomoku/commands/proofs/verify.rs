//! `gomoku verify`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use gomoku::game::Size;
use gomoku::internals::proof::{Certificate, book_for};

use super::status::{Status, describe, other_boards};
use crate::commands::threads::Threads;
use crate::convention;
use crate::files::write_file;
use crate::solve::read_certificate;

#[derive(clap::Args)]
pub struct Arguments {
    /// A certificate or a book, from `gomoku solve` or `gomoku trim`
    #[arg(required_unless_present = "book", conflicts_with = "book")]
    file: Option<PathBuf>,

    /// Fill the gaps of the engine's book for this board, and check the proof that results
    #[arg(long, value_name = "ROWSxCOLS")]
    book: Option<Size>,

    /// Keep that proof
    #[arg(long, value_name = "FILE", requires = "book")]
    out: Option<PathBuf>,

    /// The memory that filling a book's gaps may take, roughly
    #[arg(long, value_name = "MIB", default_value_t = 8192)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    memory_mb: u32,

    #[command(flatten)]
    threads: Threads,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let status = Status::new();
        let stored = match (&self.file, self.book) {
            (Some(file), _) => read_certificate(file)?,
            (_, size) => {
                let size = size.context("name a certificate or a book")?;
                book_for(size)
                    .with_context(|| format!("the engine has no proof for {size}"))?
                    .to_vec()
            }
        };
        let bytes = status.whole(&stored, self.memory_mb)?;
        self.out.iter().try_for_each(|out| write_file(out, &bytes))?;
        let certificate = Certificate::new(&bytes)?;
        let claim = describe(certificate.claim);
        let steps =
            status.check(&certificate).with_context(|| format!("not proved to be {claim}"))?;
        drop(status);
        let board = &certificate.board;
        writeln!(
            io::stdout(),
            "{}\n\nProved: {claim}, with {} to play. Checked in {steps} steps.{}",
            convention::current().diagram(board),
            convention::current().colour(board.to_move()),
            other_boards(&certificate)
        )?;
        Ok(())
    }
}
