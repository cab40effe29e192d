//! A submission in any of the course's languages, made into a player that runs in the sandbox.
//!
//! A [`Workshop`] takes a private copy, a [`Submission`], and builds it into an [`Entrant`].

mod archive;
mod languages;
mod names;
mod quota;
mod submission;
mod workshop;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use gomoku::game::Board;
use tempfile::TempDir;

pub use archive::is_archive;
pub use languages::Language;
pub use names::{is_litter, name_of, to_text};
pub use submission::Submission;
pub use workshop::{Conditions, Workshop};

use super::players::{Brain, Briefing, Contender, Hosted, Move, Player, Seat};
use super::process::{Process, Wiring};
use super::sandbox::MIB;
use super::{Failure, Fault, Log};

/// Each game gets a copy of this much of a submission, and links to the rest.
const COPIED_BYTES: u64 = 4 * MIB;

/// A program, and how to run it among a submission's files.
struct Recipe {
    program: PathBuf,
    arguments: Vec<OsString>,
    /// The folder of the submission to run in.
    home: PathBuf,
    wiring: Wiring,
}

/// A built submission. One that did not build is an entrant too, and forfeits each game.
pub struct Entrant {
    workshop: Arc<Workshop>,
    submission: Submission,
    recipe: Result<Recipe, Fault>,
}

impl Entrant {
    /// Compiles `submission` and tries that it loads. An error is the machine's, such as a
    /// missing runtime.
    pub fn build(workshop: &Arc<Workshop>, submission: Submission) -> anyhow::Result<Self> {
        let recipe = match languages::build(workshop, &submission) {
            Ok(recipe) => Ok(recipe),
            Err(failure) => Err(workshop.confirm(failure)?),
        };
        Ok(Self { workshop: Arc::clone(workshop), submission, recipe })
    }

    pub fn workshop(&self) -> &Workshop {
        &self.workshop
    }

    /// Why it cannot play at all.
    pub fn fault(&self) -> Option<&Fault> {
        self.recipe.as_ref().err()
    }
}

impl Contender for Entrant {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        let recipe = self
            .recipe
            .as_ref()
            .map_err(|fault| Failure::Player(Fault { in_doubt: false, ..fault.clone() }))?;
        let conditions = self.workshop.conditions();
        let (process, room) = launch(&self.workshop, &self.submission, recipe, &seat.log)?;
        let player: Box<dyn Player> = if recipe.wiring == Wiring::Private {
            Box::new(Hosted::seat(process, seat, conditions.limit())?)
        } else {
            let info = vec![("max_memory".to_owned(), (conditions.memory_mb * MIB).to_string())];
            let briefing =
                Briefing { startup: conditions.startup, limit: conditions.limit(), info };
            Box::new(Brain::start(process, seat.size, &briefing)?)
        };
        Ok(Box::new(Lodger { player, _room: room, _workshop: Arc::clone(&self.workshop) }))
    }
}

/// Starts `recipe` in a fresh copy of the submission, and has a harness load its player.
fn launch(
    workshop: &Workshop,
    submission: &Submission,
    recipe: &Recipe,
    log: &Log,
) -> Result<(Process, TempDir), Failure> {
    let room = furnish(workshop, submission).context("cannot make a player's temporary folder")?;
    let mut process = workshop.spawn(recipe, room.path(), room.path(), submission.root(), log)?;
    if recipe.wiring == Wiring::Private {
        Hosted::await_loading(&mut process, workshop.conditions().startup)?;
    }
    Ok((process, room))
}

/// A folder for one game, so that nothing written in it reaches the next.
fn furnish(workshop: &Workshop, submission: &Submission) -> anyhow::Result<TempDir> {
    let room = workshop.new_folder()?;
    let mut allowance = COPIED_BYTES;
    for file in submission.current_files()? {
        let (from, to) = (submission.folder().join(&file), room.path().join(&file));
        fs::create_dir_all(to.parent().unwrap_or(room.path()))?;
        let metadata = fs::metadata(&from)?;
        // A program just written cannot be run while another thread's fork holds it open.
        match allowance.checked_sub(metadata.len()).filter(|_| metadata.mode() & 0o100 == 0) {
            Some(rest) => allowance = fs::copy(from, to).map(|_| rest)?,
            None => std::os::unix::fs::symlink(from, to)?,
        }
    }
    Ok(room)
}

/// A player, with the folders that must outlive it.
struct Lodger {
    player: Box<dyn Player>,
    _room: TempDir,
    _workshop: Arc<Workshop>,
}

impl Player for Lodger {
    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        self.player.play(board)
    }
}
