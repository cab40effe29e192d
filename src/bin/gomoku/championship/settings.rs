//! What an instructor asks for, on the command line or in a TOML file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gomoku::game::Size;
use serde::{Deserialize, Serialize};

use super::dates::DateOrder;
use super::deadlines::Deadline;
use super::event::{BoardSize, RuleName};
use super::grading::Grading;
use super::limits::EntrantLimits;
use super::text_file::{TextFile, cannot_read, require_version};
use crate::arena::entrant::Language;

/// Version 2 added `language`, `time_zone` and `grade_column`; version 3, `rule` and `swap2`.
const VERSION: u32 = 3;

/// What is not set takes its default.
#[derive(Default)]
pub struct Settings {
    pub title: Option<String>,
    pub entrants: Entrants,
    pub boards: Vec<Size>,
    pub rounds: Option<u64>,
    pub parallel: Option<u64>,
    pub limits: EntrantLimits,
    /// Has no worksheet until [`Settings::read_worksheet`] has read `submissions`.
    pub grading: Grading,
    pub submissions: Option<PathBuf>,
}

/// Where the entrants are.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Entrants {
    /// A folder or an archive.
    pub download: Option<PathBuf>,
    /// Only the download's players in this language play.
    pub language: Option<Language>,
    /// Adds entrants, or adjusts those of the download.
    pub players: BTreeMap<String, PlayerSettings>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerSettings {
    pub path: Option<PathBuf>,
    /// Enters the engine at this level, as a benchmark.
    pub level: Option<u64>,
    pub main: Option<String>,
    pub exclude: bool,
    benchmark: bool,
    #[serde(skip_serializing)]
    deadline: Option<toml::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    #[serde(rename = "version")]
    _version: u32,
    title: Option<String>,
    dir: Option<PathBuf>,
    language: Option<Language>,
    rule: Option<RuleName>,
    swap2: bool,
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
    time_zone: Option<String>,
    grade_column: Option<String>,
    players: BTreeMap<String, PlayerSettings>,
}

impl Settings {
    /// Reads a TOML file, in which paths count from the file's folder.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let text = TextFile::read(path)?.text;
            // First, since a newer version's keys would be refused as unknown.
            let version =
                text.parse::<toml::Table>()?.get("version").and_then(toml::Value::as_integer);
            require_version(version.unwrap_or(0), VERSION)?;
            let file: SettingsFile = toml::from_str(&text)?;
            anyhow::Ok(file.into_settings(path.parent().unwrap_or(Path::new(""))))
        };
        read().with_context(|| cannot_read(path))
    }

    pub fn read_worksheet(&mut self) -> anyhow::Result<()> {
        let read = |path: &Path| TextFile::read(path).with_context(|| cannot_read(path));
        self.grading.worksheet = self.submissions.as_deref().map(read).transpose()?;
        Ok(())
    }

    /// Enters the engine at `level`.
    pub fn add_engine(&mut self, level: u64) {
        let engine = PlayerSettings { level: Some(level), ..PlayerSettings::default() };
        self.entrants.players.insert(format!("engine-level-{level}"), engine);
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
            dates: self.dates,
            time_zone: self.time_zone,
            grade_column: self.grade_column,
            ..Grading::default()
        };
        grading
            .deadlines
            .extend(self.deadlines.iter().map(|(whom, value)| deadline(Some(whom), value)));
        for (name, player) in &mut self.players {
            player.path = player.path.as_ref().map(|path| folder.join(path));
            if player.exclude {
                grading.excluded.push(name.clone());
                continue;
            }
            let own = |value| Deadline { is_for_player: true, ..deadline(Some(name), value) };
            grading.deadlines.extend(player.deadline.iter().map(own));
            grading.benchmarks.extend(player.benchmark.then(|| name.clone()));
        }
        Settings {
            title: self.title,
            entrants: Entrants {
                download: self.dir.map(|path| folder.join(path)),
                language: self.language,
                players: self.players,
            },
            boards: self.boards.iter().map(|board| board.0).collect(),
            rounds: self.rounds,
            parallel: self.parallel,
            limits: EntrantLimits {
                rule: self.rule.map(|rule| rule.0),
                swap2: self.swap2,
                time_ms: self.time_ms,
                startup_ms: self.startup_ms,
                memory_mb: self.memory_mb,
                allow_read: self.allow_read.iter().map(|path| folder.join(path)).collect(),
                require_sandbox: self.require_sandbox,
            },
            grading,
            submissions: self.submissions.map(|path| folder.join(path)),
        }
    }
}
