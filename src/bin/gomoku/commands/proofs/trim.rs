//! `gomoku trim`

use std::path::PathBuf;

use anyhow::Result;
use gomoku::book::Certificate;

use super::running::{Status, read_certificate};
use crate::prove::trim;
use crate::records::write_file;

#[derive(clap::Args)]
pub struct Args {
    /// The certificate of a win, finished or not
    file: PathBuf,

    /// The book. `gomoku solve --from` can go on from it, so it is also a small checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Leave out each win that the engine sees within this many nodes
    #[arg(long, value_name = "N", default_value_t = 30_000)]
    nodes: u64,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let whole = read_certificate(&self.file)?;
        let status = Status::new();
        let show = |count| status.show(&format!("{count} positions tested"));
        let book = trim(&Certificate::new(&whole)?, self.nodes, &show)?;
        drop(status);
        write_file(&self.out, &book)?;
        println!("{} holds {} of {} bytes", self.out.display(), book.len(), whole.len());
        Ok(())
    }
}
