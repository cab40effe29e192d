//! `gomoku solve`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gomoku::Verdict;
use gomoku::game::{Board, Outcome};
use gomoku::internals::proof::Certificate;
use serde::Serialize;

use super::status::{Status, describe};
use crate::arena::system;
use crate::commands::source::PositionSource;
use crate::convention::{self, cell_name};
use crate::files::write_file;
use crate::shard::Shard;
use crate::solve::{Solver, StopReason, first_move, read_certificate};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: PositionSource,

    /// The certificate. An unfinished one is written too, and the same command goes on from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The time to search for; checking the proof comes after it
    #[arg(long, value_name = "MS", default_value_t = 60_000, value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    time_ms: u64,

    /// The memory to stop at, roughly
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(16..))]
    memory_mb: u32,

    /// Answer only the K-th of N shares of the first replies, for other cores or machines
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,

    /// Build on a shard's certificate, a book, or a proof for another empty board. It may be repeated
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,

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

impl Arguments {
    pub fn run(self) -> Result<()> {
        let started = Instant::now();
        let board = self.source.load_freestyle()?;
        let mut solver = self.solver(&board)?;
        let status = Status::new();
        let stopped = self.search(&mut solver, started, &status)?;
        let bytes = self.save(&mut solver)?;
        let certificate = Certificate::new(&bytes)?;
        let verdict = match certificate.claim {
            _ if stopped.is_some() => Verdict::Unknown,
            Outcome::Win(winner) if winner == board.to_move() => Verdict::Win,
            Outcome::Win(_) => Verdict::Loss,
            Outcome::Draw => Verdict::Draw,
        };
        if stopped.is_none() {
            status.check(&certificate).context("the solver's proof is wrong, which is a bug")?;
        }
        drop(status);

        let first = first_move(&certificate).filter(|_| stopped.is_none());
        let (nodes, millis) = (solver.work(), started.elapsed().as_millis() as u64);
        if self.json {
            let (verdict, r#move) = (verdict.to_string(), first.map(|cell| [cell.row, cell.col]));
            let summary =
                JsonSummary { verdict, r#move, stopped, nodes, millis, bytes: bytes.len() };
            writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?;
        } else {
            let by = first.map(|cell| format!(", starting with {}", cell_name(cell, board.size())));
            let by = by.unwrap_or_default();
            let proved = || format!("Proved: {}{by}.", describe(certificate.claim));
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

    fn solver(&self, board: &Board) -> Result<Solver> {
        let mut solver = Solver::new(board, None, self.memory_mb as usize, self.shard)?;
        let is_begun =
            |out: &&PathBuf| out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        for path in self.from.iter().chain(self.out.iter().filter(is_begun)) {
            let bytes = read_certificate(path)?;
            let certificate = Certificate::new(&bytes)?;
            let cannot = || format!("cannot go on from {}", path.display());
            // Writing over another board's proof would lose it.
            let fits = self.from.contains(path) || certificate.board.size() == board.size();
            fits.then_some(()).context("it is for another position").with_context(cannot)?;
            solver.start_from(&certificate, false).with_context(cannot)?;
        }
        Ok(solver)
    }

    fn search(
        &self,
        solver: &mut Solver,
        started: Instant,
        status: &Status,
    ) -> Result<Option<Stop>> {
        let interrupted = system::flag_interrupts()?;
        // A file that cannot be written should not cost the whole search.
        self.save(solver)?;
        let (deadline, mut saved) = (started + Duration::from_millis(self.time_ms), Instant::now());
        let stop = loop {
            match solver.advance(Some(deadline)) {
                Some(StopReason::Solved) => break None,
                _ if Instant::now() >= deadline => break Some(Stop::Time),
                Some(StopReason::OutOfMemory) => break Some(Stop::Memory),
                Some(StopReason::Stopped) if self.shard.of > 1 => break Some(Stop::Shard),
                Some(StopReason::Stopped) => break Some(Stop::Moves),
                None if interrupted.load(Ordering::Relaxed) => break Some(Stop::Interrupt),
                None => status.show_solver(solver),
            }
            if self.out.is_some() && saved.elapsed() >= BETWEEN_CHECKPOINTS {
                self.save(solver)?;
                saved = Instant::now();
            }
        };
        interrupted.store(true, Ordering::Relaxed);
        Ok(stop)
    }

    fn save(&self, solver: &mut Solver) -> Result<Vec<u8>> {
        let bytes = solver.certificate();
        self.out.iter().try_for_each(|out| write_file(out, &bytes))?;
        Ok(bytes)
    }

    fn explain(&self, stop: Stop) -> String {
        let again = if self.out.is_some() { " The same command goes on from here." } else { "" };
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
