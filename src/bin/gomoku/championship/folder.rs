//! The folder of a championship's results, held by one process at a time.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::event::Fixture;
use crate::files::write_file_with;

pub const JOURNAL: &str = "journal.jsonl";
pub const GRADES: &str = "grades.csv";
pub const REPORT: &str = "report.html";

/// A kind of file that each game has.
#[derive(Clone, Copy)]
pub enum GameFile {
    Sgf,
    Log,
}

impl GameFile {
    fn folder_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Self::Sgf => ("games", "sgf"),
            Self::Log => ("logs", "log"),
        }
    }

    pub fn path(self, out: &Path, fixture: &Fixture) -> PathBuf {
        let (folder, extension) = self.folder_and_extension();
        out.join(folder).join(format!("{}.{extension}", fixture.stem()))
    }
}

pub struct OutFolder {
    path: PathBuf,
    /// The kernel lets go of it however we end.
    _lock: File,
}

impl OutFolder {
    /// Makes the folder if need be.
    pub fn lock(path: &Path) -> anyhow::Result<Self> {
        let shown = path.display();
        let open = || {
            fs::create_dir_all(path)?;
            File::options().create(true).append(true).open(path.join(".lock"))
        };
        let lock = open().with_context(|| format!("cannot write in {shown}"))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("another run is already using {shown}"),
            // Some network file systems have no locks.
            Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => {}
            Err(TryLockError::Error(error)) => {
                return Err(error).context(format!("cannot lock {shown}"));
            }
        }
        for name in [GRADES, REPORT] {
            let is_foreign = path.join(name).exists() && !path.join(JOURNAL).exists();
            ensure!(!is_foreign, "{shown} holds a {name} but no journal: give another folder");
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file `name` whole or not at all.
    pub(super) fn replace(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        write_file_with(&self.path.join(name), write)
    }

    pub(super) fn write(
        &self,
        kind: GameFile,
        fixture: &Fixture,
        content: &[u8],
    ) -> anyhow::Result<()> {
        let path = kind.path(&self.path, fixture);
        let write = || {
            fs::create_dir_all(self.path.join(kind.folder_and_extension().0))?;
            fs::write(&path, content)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Removes the grades and the report, which would mislead while the games are unfinished.
    pub(super) fn withdraw_results(&self) -> anyhow::Result<()> {
        [GRADES, REPORT].iter().try_for_each(|name| remove(&self.path.join(name)))
    }

    pub(super) fn remove_games(&self, fixtures: &HashSet<Fixture>) -> anyhow::Result<()> {
        let paths =
            |fixture| [GameFile::Sgf, GameFile::Log].map(|kind| kind.path(&self.path, fixture));
        fixtures.iter().flat_map(paths).try_for_each(|path| remove(&path))
    }
}

fn remove(path: &Path) -> anyhow::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}
