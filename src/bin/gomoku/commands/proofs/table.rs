//! `gomoku table`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gomoku::game::{Board, Outcome, Size};
use gomoku::internals::proof::{Certificate, book_for};

use super::start::start;
use super::status::{Status, describe};
use crate::commands::threads::Threads;
use crate::files::write_file;
use crate::solve::{Form, Settings, StopReason, Table, read_certificate};

#[derive(clap::Args)]
pub struct Arguments {
    /// Holds certificates, named as 5x7.gmkp for one size or 5x5-5x19.gmkp for several. Those in it
    /// are checked again, and new ones are added
    folder: PathBuf,

    /// The time to search each size for. With 0, nothing is searched, and the engine's books are not added to the folder
    #[arg(long, value_name = "MS", default_value_t = 60_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=10_000_000_000))]
    time_ms: u64,

    /// The memory that one size may take, roughly
    #[arg(long, value_name = "MIB", default_value_t = 8192)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    memory_mb: u32,

    #[command(flatten)]
    threads: Threads,
}

/// The sizes in the name of a certificate, the least first.
fn sizes_named(path: &Path) -> Option<[Size; 2]> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".gmkp")?;
    let (least, size) = stem.split_once('-').unwrap_or((stem, stem));
    Some([least.parse().ok()?, size.parse().ok()?])
}

fn name_of(certificate: &Certificate<'_>) -> String {
    let (least, size) = (certificate.least, certificate.board.size());
    if least == size { size.to_string() } else { format!("{least}-{size}") }
}

struct Run<'a> {
    arguments: &'a Arguments,
    table: Table,
    /// The files of the wins so far, and the least board of each.
    wins: Vec<(Size, PathBuf)>,
    status: Status,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let folder = &self.folder;
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let mut run = Run {
            arguments: &self,
            table: Table::default(),
            wins: Vec::new(),
            status: Status::new(),
        };
        let paths =
            folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        let mut named: Vec<_> =
            paths.iter().filter_map(|it| Some((sizes_named(it)?, it))).collect();
        named.sort();
        for (sizes, path) in named {
            run.take_file(path, sizes).with_context(|| path.display().to_string())?;
        }
        if self.time_ms > 0 {
            while let Some(book) = { run.table.open_sizes().find_map(book_for) } {
                run.take_new(book).context("the engine's book")?;
            }
            while let Some((size, claim)) = run.table.next_search() {
                run.search(size, claim).with_context(|| size.to_string())?;
            }
        }
        drop(run.status);
        Ok(write!(std::io::stdout(), "{}", run.table.markdown())?)
    }
}

impl Run<'_> {
    fn take_file(&mut self, path: &Path, [least, size]: [Size; 2]) -> Result<()> {
        let bytes = read_certificate(path)?;
        let certificate = Certificate::new(&bytes)?;
        let is_named_so = certificate.covers(least) && certificate.covers(size);
        ensure!(is_named_so, "its certificate is for another position");
        self.take(&bytes, path)
    }

    fn take_new(&mut self, bytes: &[u8]) -> Result<()> {
        let path = self.arguments.folder.join(name_of(&Certificate::new(bytes)?) + ".gmkp");
        self.take(bytes, &path)?;
        write_file(&path, bytes)
    }

    /// Enters a claim in the table, once the checker has accepted it.
    fn take(&mut self, bytes: &[u8], path: &Path) -> Result<()> {
        let whole = self.status.whole(bytes, self.arguments.memory_mb)?;
        let certificate = Certificate::new(&whole)?;
        self.status.check(&certificate).context("its certificate does not hold")?;
        self.status.note(&format!("{} is {}", name_of(&certificate), describe(certificate.claim)));
        self.table.add(&certificate);
        if certificate.claim != Outcome::Draw {
            self.wins.push((certificate.least, path.into()));
        }
        Ok(())
    }

    /// Goes on from the last search of this size, or else from the win on the likest board.
    fn search(&mut self, size: Size, claim: Outcome) -> Result<()> {
        let Arguments { folder, time_ms, memory_mb, .. } = self.arguments;
        let settings = Settings { claim: Some(claim), ..Settings::new(*memory_mb as usize) };
        let unfinished = folder.join(format!("{size}.unfinished.gmkp"));
        let distance =
            |other: &Size| size.rows().abs_diff(other.rows()) + size.cols().abs_diff(other.cols());
        let likest = self
            .wins
            .iter()
            .min_by_key(|(least, _)| distance(least))
            .filter(|_| claim != Outcome::Draw);
        let path = unfinished.exists().then_some(&unfinished).or(likest.map(|(_, path)| path));
        let earlier = path.map(|path| anyhow::Ok((path.as_path(), read_certificate(path)?)));
        let solver =
            start(&Board::new(size), settings, earlier.transpose()?.as_slice(), &self.status)?;
        let form = if claim == Outcome::Draw { Form::Whole } else { Form::Book };
        let save = || write_file(&unfinished, solver.certificate(form));
        let deadline = Instant::now() + Duration::from_millis(*time_ms);
        if self.status.search(&*solver, || Instant::now() < deadline, save)? != StopReason::Solved {
            self.status.note(&format!("{size} is not yet proved to be {}", describe(claim)));
            self.table.give_up(size, claim);
            return save();
        }
        let bytes = solver.certificate(form);
        drop(solver);
        self.take_new(&bytes)?;
        if unfinished.exists() {
            std::fs::remove_file(&unfinished)?;
        }
        Ok(())
    }
}
