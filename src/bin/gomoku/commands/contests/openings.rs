//! `gomoku openings`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use gomoku::game::{Rule, Size};

use crate::arena::matches::Openings;
use crate::commands::progress::Progress;
use crate::commands::rule::rule_parser;
use crate::convention::move_list;
use crate::files::write_file;

#[derive(clap::Args)]
pub struct Arguments {
    /// The board
    #[arg(long, value_name = "ROWSxCOLS", default_value = "15x15")]
    size: Size,
    /// The rule that they are even under
    #[arg(long, value_parser = rule_parser(), default_value = "freestyle")]
    rule: Rule,
    /// How many openings to make
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the same openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write them here, a move list a line, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let progress = Progress::of_count("openings", 0, self.count.into());
        let mut list = String::new();
        for opening in Openings::new(self.rule, self.size, self.seed)?.take(self.count as usize) {
            let moves = move_list(opening?.moves(), self.size);
            list.extend([&moves, "\n"]);
            progress.advance(1, &moves);
        }
        drop(progress);
        match &self.out {
            Some(path) => write_file(path, list)?,
            None => std::io::stdout().write_all(list.as_bytes())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
