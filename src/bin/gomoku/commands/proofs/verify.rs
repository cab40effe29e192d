//! `gomoku verify`

use std::path::PathBuf;

use anyhow::{Context, Result};
use gomoku::book::Certificate;
use gomoku::game::Size;

use super::rebuild::rebuild;
use super::running::{Status, describe, read_certificate};
use crate::records::write_file;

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
            (_, size) => {
                rebuild(size.context("name a certificate or a book")?, self.memory_mb, &status)?
            }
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
}
