//! What an instructor asks for, on the command line or in a TOML file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gomoku::game::Size;
use serde::Deserialize;

use super::event::BoardSize;
use super::lateness::{DateOrder, Deadline, Grading};
use super::limits::Limits;
use super::text_file::read_text;

const VERSION: u32 = 1;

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
            is_for_player: false,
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
        for (name, player) in &mut self.players {
            player.path = player.path.as_ref().map(|path| folder.join(path));
            if player.exclude {
                continue;
            }
            let own = |value| Deadline { is_for_player: true, ..deadline(Some(name), value) };
            grading.deadlines.extend(player.deadline.iter().map(own));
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
