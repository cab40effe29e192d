//! What an instructor asks for, on the command line or in a TOML file.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gomoku::game::Size;
use serde::Deserialize;

use super::event::BoardSize;
use super::lateness::{DateOrder, Deadline};
use super::limits::Limits;
use crate::records;

const VERSION: u32 = 1;
/// Settings and submission times are small; a larger file was given by mistake.
const LARGEST_FILE: u64 = 8 << 20;

/// What is not set takes its default.
#[derive(Default)]
pub struct Settings {
    pub title: Option<String>,
    /// The folder of submissions.
    pub dir: Option<PathBuf>,
    pub boards: Vec<Size>,
    pub rounds: Option<u64>,
    pub parallel: Option<u64>,
    pub limits: Limits,
    /// Adds entrants, or adjusts those of the folder.
    pub players: BTreeMap<String, PlayerSettings>,
    pub grading: Grading,
}

/// What bears on the grades and not on the games.
#[derive(Default)]
pub struct Grading {
    /// Of two for the same players, the later in this list holds.
    pub deadlines: Vec<Deadline>,
    pub submissions: Option<PathBuf>,
    pub dates: Option<DateOrder>,
    pub benchmarks: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerSettings {
    pub path: Option<PathBuf>,
    /// Enters the engine at this level, as a benchmark.
    pub level: Option<u64>,
    pub main: Option<String>,
    pub exclude: bool,
    benchmark: bool,
    deadline: Option<toml::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    version: u32,
    title: Option<String>,
    dir: Option<PathBuf>,
    boards: Vec<BoardSize>,
    rounds: Option<u64>,
    parallel: Option<u64>,
    time_ms: Option<u64>,
    startup_ms: Option<u64>,
    memory_mb: Option<u64>,
    allow_read: Vec<PathBuf>,
    require_sandbox: bool,
    deadline: Option<toml::Value>,
    deadlines: BTreeMap<String, toml::Value>,
    submissions: Option<PathBuf>,
    dates: Option<DateOrder>,
    players: BTreeMap<String, PlayerSettings>,
}

impl Settings {
    /// Reads a TOML file, in which paths count from the file's folder.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let file: SettingsFile = toml::from_str(&read_text(path)?)?;
            ensure!(
                file.version <= VERSION,
                "its version is {}, which needs a newer gomoku",
                file.version
            );
            Ok(file.into_settings(path.parent().unwrap_or(Path::new(""))))
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Enters the engine at `level`.
    pub fn add_engine(&mut self, level: u64) {
        let engine = PlayerSettings { level: Some(level), ..PlayerSettings::default() };
        self.players.insert(format!("engine-level-{level}"), engine);
    }
}

impl SettingsFile {
    fn into_settings(mut self, folder: &Path) -> Settings {
        let deadline = |whom: Option<&String>, value: &toml::Value| Deadline {
            whom: whom.cloned(),
            when: value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        };
        let mut grading = Grading {
            deadlines: self.deadline.iter().map(|value| deadline(None, value)).collect(),
            submissions: self.submissions.map(|path| folder.join(path)),
            dates: self.dates,
            benchmarks: Vec::new(),
        };
        grading
            .deadlines
            .extend(self.deadlines.iter().map(|(whom, value)| deadline(Some(whom), value)));
        for (name, player) in self.players.iter_mut().filter(|(_, player)| !player.exclude) {
            player.path = player.path.as_ref().map(|path| folder.join(path));
            grading
                .deadlines
                .extend(player.deadline.iter().map(|value| deadline(Some(name), value)));
            grading.benchmarks.extend(player.benchmark.then(|| name.clone()));
        }
        Settings {
            title: self.title,
            dir: self.dir.map(|path| folder.join(path)),
            boards: self.boards.iter().map(|board| board.0).collect(),
            rounds: self.rounds,
            parallel: self.parallel,
            limits: Limits {
                time_ms: self.time_ms,
                startup_ms: self.startup_ms,
                memory_mb: self.memory_mb,
                allow_read: self.allow_read.iter().map(|path| folder.join(path)).collect(),
                require_sandbox: self.require_sandbox,
            },
            players: self.players,
            grading,
        }
    }
}

/// The text of a small file, in whatever encoding it was saved.
pub(super) fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is larger than {} MiB", LARGEST_FILE >> 20);
    let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
    ensure!(!is_workbook, "it is a workbook or a document, not text: save it as CSV or plain text");
    // A few names are too little text to guess a charset from, and here it is Windows' Western one.
    if str::from_utf8(&bytes).is_err() && !bytes.contains(&0) {
        bytes = encoding_rs::WINDOWS_1252.decode(&bytes).0.into_owned().into_bytes();
    }
    Ok(records::decode(&bytes))
}
