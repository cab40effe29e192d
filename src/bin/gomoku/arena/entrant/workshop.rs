//! The temporary folder and the sandbox in which submissions are built and run.

use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, anyhow, ensure};
use gomoku::game::{Rule, Size};
use parking_lot::Mutex;
use tempfile::TempDir;

use super::recipe::Recipe;
use crate::arena::players::{Contender, TimeLimit};
use crate::arena::process::{Clock, Confinement, Process};
use crate::arena::referee::{self, RefereedGame, Rules};
use crate::arena::system::{
    self, Exit, FileAccess, MIB, Sandbox, ScratchFolder, TEMPORARY_VARIABLE,
};
use crate::arena::{Cause, Failure, Fault, Log};

/// What runtimes and our own library take from the user's environment. No more of it is passed on.
const INHERITED: [&str; 8] = [
    "SBCL_HOME",
    "SWI_HOME_DIR",
    "JAVA_HOME",
    "GOMOKU_THREADS",
    "GOMOKU_HASH_MB",
    "GOMOKU_SEED",
    "GOMOKU_LEVEL",
    "GOMOKU_BOOK",
];
/// Names the rule to a player of `start` and `joga`. Our own library does not read it.
pub const RULE_VARIABLE: &str = "CHAMPIONSHIP_RULE";
/// With less room than this on the disk, a failure may not be the player's.
const SPARE_DISK: u64 = 4 * MIB;

/// How often a game is played again for a fault that is [`Fault::in_doubt`].
const MOST_REPLAYS: u32 = 2;

/// The rules and the limits under which entrants play.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub rules: Rules,
    /// The time a move.
    pub time: Duration,
    /// The time to start a runtime and load a player. Compiling gets three times as much.
    pub startup: Duration,
    pub memory_mb: u64,
    /// What players may read beside the system's files and their own.
    pub readable: Vec<PathBuf>,
}

impl Default for Conditions {
    fn default() -> Self {
        let (time, startup) = (Duration::from_secs(1), Duration::from_secs(10));
        Self { rules: Rules::default(), time, startup, memory_mb: 1024, readable: Vec::new() }
    }
}

impl Conditions {
    pub fn limit(&self) -> TimeLimit {
        TimeLimit::strict(self.time)
    }
}

pub struct Workshop {
    conditions: Conditions,
    sandbox: Sandbox,
    folder: ScratchFolder,
    built_harnesses: Mutex<HashSet<&'static str>>,
}

impl Workshop {
    /// `hidden` stays unreadable to players, wherever it is.
    pub fn new(conditions: Conditions, hidden: &[PathBuf]) -> anyhow::Result<Arc<Self>> {
        let folder = ScratchFolder::new().with_context(|| {
            tr!("cannot make a temporary folder", "não foi possível criar uma pasta temporária")
        })?;
        let hidden = [hidden, &[folder.path().to_owned()]].concat();
        let sandbox = Sandbox::new(conditions.memory_mb, &hidden);
        Ok(Arc::new(Self { conditions, sandbox, folder, built_harnesses: Mutex::default() }))
    }

    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    /// An English sentence for each protection that the sandbox lacks here.
    pub fn gaps(&self) -> Vec<&'static str> {
        self.sandbox.gaps()
    }

    /// Referees a game from the empty board, so that no one forfeits it for the machine's sake.
    pub fn referee(
        &self,
        contenders: [&dyn Contender; 2],
        rules: Rules,
        size: Size,
        seed: u64,
    ) -> anyhow::Result<RefereedGame> {
        let mut replays = 0..MOST_REPLAYS;
        loop {
            let game = referee::play(contenders, rules.empty_board(size), rules.swap2, seed)?;
            if game.outcome().is_none() {
                self.check_disk()?;
            }
            if !game.faults.iter().flatten().any(|fault| fault.in_doubt) || replays.next().is_none()
            {
                return Ok(game);
            }
        }
    }

    /// The fault in `failure`, unless the machine is to blame, or a full disk may be.
    pub(super) fn confirm(&self, failure: Failure) -> anyhow::Result<Fault> {
        self.check_disk()?;
        failure.into_fault()
    }

    fn check_disk(&self) -> anyhow::Result<()> {
        let folder = self.folder.path().display();
        ensure!(
            system::free_bytes(self.folder.path())?.is_none_or(|free| free >= SPARE_DISK),
            tr!(
                "the disk of {folder} is full: make room, or set {TEMPORARY_VARIABLE}",
                "o disco de {folder} está cheio: libere espaço, ou defina {TEMPORARY_VARIABLE}"
            )
        );
        Ok(())
    }

    /// Fails if the players that are programs could not be run from here.
    pub(super) fn check_programs_run(&self) -> anyhow::Result<()> {
        let folder = self.folder.path().parent().unwrap_or(self.folder.path()).display();
        ensure!(
            !system::forbids_programs(self.folder.path()),
            tr!(
                "the temporary folder {folder} is mounted noexec, so no program can run from it: \
                 set TMPDIR to another folder",
                "a pasta temporária {folder} está montada com noexec, e nenhum programa roda a \
                 partir dela: aponte TMPDIR para outra pasta"
            )
        );
        Ok(())
    }

    /// A folder that players cannot see, and that is removed however we end.
    pub fn new_folder(&self) -> anyhow::Result<TempDir> {
        TempDir::with_prefix_in("", self.folder.path()).context("cannot make a temporary folder")
    }

    /// The folder of the harnesses, once `sources` are in it and `recipe` has built them. The
    /// first source's name stands for the harness. This also proves that the runtime works.
    pub(super) fn harness(
        &self,
        sources: &[(&'static str, &str)],
        recipe: &Recipe,
    ) -> anyhow::Result<PathBuf> {
        let folder = self.harnesses();
        let mut built = self.built_harnesses.lock();
        if !built.contains(sources[0].0) {
            fs::create_dir_all(&folder)?;
            sources.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
            self.run(recipe, &folder, &folder, &folder).map_err(|failure| {
                let program = recipe.program.display();
                anyhow!(tr!(
                    "{program} does not work in the sandbox; it {failure}",
                    "{program} não funciona na sandbox; ele {failure}"
                ))
            })?;
            built.insert(sources[0].0);
        }
        Ok(folder)
    }

    fn harnesses(&self) -> PathBuf {
        self.folder.path().join("harness")
    }

    /// Runs a compiler or the like to its end. If it fails, what it printed is the fault.
    pub(super) fn run(
        &self,
        recipe: &Recipe,
        files: &Path,
        writable: &Path,
        own: &Path,
    ) -> Result<(), Failure> {
        let log = Log::default();
        let clock = Clock::for_setup(3 * self.conditions.startup, Cause::Startup);
        let mut process =
            self.spawn(recipe, files, writable, own, self.conditions.rules.rule, &log)?;
        match process.finish(&clock).map_err(|failure| process.explain(failure))? {
            Exit::Status(0) => Ok(()),
            exit => {
                let message =
                    log.text().replace(&format!("{}{MAIN_SEPARATOR}", files.display()), "");
                let message = if message.trim().is_empty() { exit.to_string() } else { message };
                Err(Failure::player(Cause::Build, message))
            }
        }
    }

    /// Starts `recipe` among `files`. It may change only `writable`, and also read `own`.
    pub(super) fn spawn(
        &self,
        recipe: &Recipe,
        files: &Path,
        writable: &Path,
        own: &Path,
        rule: Rule,
        log: &Log,
    ) -> Result<Process, Failure> {
        let mut readable = vec![own.to_owned(), self.harnesses()];
        readable.extend(self.conditions.readable.iter().cloned());
        let is_runtime = !recipe.program.starts_with(self.folder.path());
        if is_runtime {
            readable.extend(system::installation(&recipe.program));
        }
        let mut command = Command::new(&recipe.program);
        command.args(&recipe.arguments).current_dir(files.join(&recipe.home)).env_clear();
        let tools = recipe.program.parent().filter(|_| is_runtime);
        system::set_environment(&mut command, writable, tools)?;
        // The user may shorten our library's thinking, but not make an entrant late.
        let asked = env::var("GOMOKU_TIME_MS").ok().and_then(|text| text.trim().parse().ok());
        let time_ms = self.conditions.time.as_millis().min(asked.unwrap_or(u128::MAX));
        command.env("GOMOKU_TIME_MS", time_ms.max(1).to_string());
        command.env(RULE_VARIABLE, rule.name());
        command.envs(INHERITED.iter().filter_map(|&name| Some((name, env::var_os(name)?))));
        let confinement = Confinement {
            sandbox: &self.sandbox,
            files: FileAccess { writable, readable: &readable },
            memory_mb: self.conditions.memory_mb,
        };
        match Process::spawn(command, recipe.wiring, Some(&confinement), log) {
            // No student is to blame for a compiler or a harness that cannot be run.
            Err(Failure::Player(fault))
                if is_runtime || recipe.program.starts_with(self.harnesses()) =>
            {
                let [english, portuguese] = fault.details();
                Err(anyhow!(tr!("{english}", "{portuguese}")).into())
            }
            spawned => spawned,
        }
    }
}
