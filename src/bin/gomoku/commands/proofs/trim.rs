//! `gomoku trim`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use gomoku::game::Outcome;
use gomoku::internals::proof::Certificate;
use gomoku::internals::strategy::Finisher;

use super::status::Status;
use crate::commands::threads::Threads;
use crate::files::write_file;
use crate::solve::{Form, ProofSearch, Settings, Solver, StopReason, read_certificate};

#[derive(clap::Args)]
pub struct Arguments {
    /// The certificate of a win, finished or not
    file: PathBuf,

    /// The book. `gomoku solve --from` can go on from it, so it is also a small checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Leave out each win that the finisher finds within this many nodes. It never takes more than
    /// the default
    #[arg(long, value_name = "N", default_value_t = Finisher::MOST_NODES)]
    nodes: u64,

    /// The memory that it may take, roughly
    #[arg(long, value_name = "MIB", default_value_t = 8192)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    memory_mb: u32,

    #[command(flatten)]
    threads: Threads,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let whole = read_certificate(&self.file)?;
        let (certificate, status) = (Certificate::new(&whole)?, Status::new());
        ensure!(certificate.claim != Outcome::Draw, "only a win makes a book");
        let settings = Settings {
            claim: Some(certificate.claim),
            least: Some(certificate.least),
            finisher_nodes: self.nodes,
            trims: true,
            ..Settings::new(self.memory_mb as usize)
        };
        let mut solver = Solver::new(&certificate.board, settings)?;
        solver.start_from(&status.read(&certificate, self.memory_mb)?)?;
        let reason = status.search(&solver, || true, || Ok(()))?;
        ensure!(reason != StopReason::OutOfMemory, "the memory ran out: raise --memory-mb");
        ensure!(reason == StopReason::Solved, "its strategy loses, so it makes no book");
        drop(status);
        let book = solver.certificate(Form::Book);
        write_file(&self.out, &book)?;
        let out = self.out.display();
        Ok(writeln!(io::stdout(), "{out} holds {} of {} bytes", book.len(), whole.len())?)
    }
}
