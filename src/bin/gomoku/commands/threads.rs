//! The argument of the commands that work on every core.

use anyhow::Result;

use crate::train::use_threads;

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        use_threads(self.threads)
    }
}
