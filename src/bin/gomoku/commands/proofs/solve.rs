//! `gomoku solve`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gomoku::Verdict;
use gomoku::game::{Board, Outcome, Size};
use gomoku::internals::proof::Certificate;
use serde::Serialize;

use super::output::{Output, is_proof};
use super::start::start;
use super::status::{Status, describe, other_boards};
use crate::arena::system;
use crate::commands::source::PositionSource;
use crate::commands::threads::Threads;
use crate::convention::{self, cell_name};
use crate::files::write_file;
use crate::shard::Shard;
use crate::solve::{Form, ProofSearch, Settings, StopReason, first_move, read_certificate};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: PositionSource,

    /// The certificate. An unfinished one is written too, and the same command goes on from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The same as a book, which leaves out what the finisher finds again, and is far smaller
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    /// Prove the result of an empty board for every smaller board down to this one too
    #[arg(long, value_name = "ROWSxCOLS")]
    down_to: Option<Size>,

    /// The time to search for; reading files comes before it, and checking the proof after
    #[arg(long, value_name = "MS", default_value_t = 60_000, value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    time_ms: u64,

    /// The memory to stop at, roughly
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(16..))]
    memory_mb: u32,

    /// Answer only the K-th of N shares of the first replies, for other machines
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,

    /// Build on a shard's certificate, a book, or a proof for another empty board. It may be repeated
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Why there is no verdict.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Stop {
    Time,
    Memory,
    Interrupt,
    Shard,
    Moves,
}

#[derive(Serialize)]
struct JsonSummary {
    verdict: String,
    r#move: Option<[u8; 2]>,
    stopped: Option<Stop>,
    nodes: u64,
    millis: u64,
    bytes: usize,
}

/// What to say of a proof that the checker rejects. What is read from files is taken on trust until then.
fn blame(earlier: &[(&Path, Vec<u8>)]) -> String {
    let names: Vec<_> = earlier.iter().map(|(path, _)| path.display().to_string()).collect();
    if names.is_empty() {
        return "the solver's proof is wrong, which is a bug".into();
    }
    format!(
        "the proof does not hold, so {} may be damaged: begin again with new files",
        names.join(" or ")
    )
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let started = Instant::now();
        let board = self.source.load_freestyle()?;
        self.threads.start()?;
        let status = Status::new();
        let mut outputs = self.outputs();
        let earlier = self.read_earlier(&board, &outputs)?;
        let settings = Settings::new(self.memory_mb as usize);
        let settings = Settings { least: self.down_to, shard: self.shard, ..settings };
        let solver = start(&board, settings, &earlier, &status)?;
        for output in &mut outputs {
            if let Some((_, bytes)) = earlier.iter().find(|(path, _)| *path == output.path) {
                output.is_proof = is_proof(bytes, &status, self.memory_mb)?;
            }
        }
        let blame = blame(&earlier);
        drop(earlier);
        let stopped = self.search(&*solver, &outputs, &status)?;
        let (bytes, nodes) = (solver.certificate(Form::Whole), solver.work());
        for output in outputs.iter().filter(|output| stopped.is_none() || !output.is_proof) {
            match output.form {
                Form::Whole => write_file(output.path, &bytes)?,
                Form::Book => write_file(output.path, solver.certificate(Form::Book))?,
            }
        }
        drop(solver);
        let certificate = Certificate::new(&bytes)?;
        let verdict = match certificate.claim {
            _ if stopped.is_some() => Verdict::Unknown,
            Outcome::Win(winner) if winner == board.to_move() => Verdict::Win,
            Outcome::Win(_) => Verdict::Loss,
            Outcome::Draw => Verdict::Draw,
        };
        if stopped.is_none() {
            status.check(&certificate).context(blame)?;
        }
        drop(status);

        let first = first_move(&certificate).filter(|_| stopped.is_none());
        let millis = started.elapsed().as_millis() as u64;
        if self.json {
            let (verdict, r#move) = (verdict.to_string(), first.map(|cell| [cell.row, cell.col]));
            let summary =
                JsonSummary { verdict, r#move, stopped, nodes, millis, bytes: bytes.len() };
            writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?;
        } else {
            let by = first.map(|cell| format!(", starting with {}", cell_name(cell, board.size())));
            let by = by.unwrap_or_default();
            let proved = || {
                format!(
                    "Proved: {}{by}.{}",
                    describe(certificate.claim),
                    other_boards(&certificate)
                )
            };
            writeln!(
                io::stdout(),
                "{}\n\n{}",
                convention::current().diagram(&board),
                stopped.map_or_else(proved, |stop| self.explain(stop))
            )?;
            writeln!(
                io::stdout(),
                "{nodes} nodes, {millis} ms, a certificate of {} bytes",
                bytes.len()
            )?;
        }
        Ok(())
    }

    /// The book comes last, since only it says what the finisher has found.
    fn outputs(&self) -> Vec<Output<'_>> {
        let named = [(&self.out, Form::Whole), (&self.book, Form::Book)].into_iter();
        named
            .filter_map(|(path, form)| Some(Output { path: path.as_ref()?, form, is_proof: false }))
            .collect()
    }

    /// The paths and bytes of the certificates to build on.
    fn read_earlier<'a>(
        &'a self,
        board: &Board,
        outputs: &[Output<'a>],
    ) -> Result<Vec<(&'a Path, Vec<u8>)>> {
        let is_begun =
            |out: &&Path| out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let begun = outputs.iter().map(|output| output.path).filter(is_begun);
        let mut earlier = Vec::new();
        for path in self.from.iter().map(PathBuf::as_path).chain(begun) {
            let bytes = read_certificate(path)?;
            let certificate = Certificate::new(&bytes)?;
            // Writing over another board's proof would lose it.
            let is_own = certificate.board.size() == board.size()
                && (certificate.claim == Outcome::Draw
                    || certificate.least == self.down_to.unwrap_or(board.size()));
            let name = path.display();
            ensure!(
                is_own || self.from.iter().any(|from| from == path),
                "cannot go on from {name}: it is for another position"
            );
            earlier.push((path, bytes));
        }
        Ok(earlier)
    }

    fn search(
        &self,
        solver: &dyn ProofSearch,
        outputs: &[Output<'_>],
        status: &Status,
    ) -> Result<Option<Stop>> {
        let interrupted = system::flag_interrupts()?;
        let checkpoint = || outputs.iter().try_for_each(|output| output.save_unfinished(solver));
        // A file that cannot be written should not cost the whole search.
        checkpoint()?;
        let deadline = Instant::now() + Duration::from_millis(self.time_ms);
        let goes_on = || Instant::now() < deadline && !interrupted.load(Ordering::Relaxed);
        let reason = status.search(solver, goes_on, checkpoint)?;
        let was_interrupted = interrupted.swap(true, Ordering::Relaxed);
        Ok(match reason {
            StopReason::Solved => None,
            StopReason::OutOfMemory => Some(Stop::Memory),
            StopReason::NoMoves if self.shard.of > 1 => Some(Stop::Shard),
            StopReason::NoMoves => Some(Stop::Moves),
            StopReason::Asked if was_interrupted => Some(Stop::Interrupt),
            StopReason::Asked => Some(Stop::Time),
        })
    }

    fn explain(&self, stop: Stop) -> String {
        let is_kept = self.out.is_some() || self.book.is_some();
        let again = if is_kept { " The same command goes on from here." } else { "" };
        match stop {
            Stop::Time => format!("Not proved: the time ran out.{again}"),
            Stop::Memory => format!("Not proved: the memory ran out.{again}"),
            Stop::Interrupt => format!("Not proved: interrupted.{again}"),
            Stop::Shard => {
                format!("Shard {} has done what it can. Join them all with --from.", self.shard)
            }
            Stop::Moves => "Not proved: the solver has no move left to try.".to_owned(),
        }
    }
}
