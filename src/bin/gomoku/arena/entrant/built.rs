//! A submission that has been built, and can be seated for games.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku::game::Board;
use tempfile::TempDir;

use super::building::{self, Selection};
use super::launch::launch;
use super::recipe::Recipe;
use super::submission::Submission;
use super::versions::Versions;
use super::workshop::Workshop;
use crate::arena::fault::phrases::RENAMED;
use crate::arena::players::{
    Briefing, Contender, Decided, GomocupPlayer, Hosted, Move, Player, Seat,
};
use crate::arena::system::{MIB, Wiring};
use crate::arena::{Failure, Fault};

/// A built submission. One that did not build is an entrant too, and forfeits each game.
pub struct Entrant {
    workshop: Arc<Workshop>,
    submission: Submission,
    recipe: Result<Recipe, Fault>,
    selection: Selection,
}

impl Entrant {
    /// Compiles `submission` and tries that it loads. An error is the machine's, such as a
    /// missing runtime.
    pub fn build(workshop: &Arc<Workshop>, submission: Submission) -> anyhow::Result<Self> {
        let (recipe, selection) = building::build(workshop, &submission);
        let recipe = match recipe {
            Ok(recipe) => Ok(recipe),
            Err(failure) => Err(noting_renamed(workshop.confirm(failure)?, &submission)),
        };
        Ok(Self { workshop: Arc::clone(workshop), submission, recipe, selection })
    }

    pub fn workshop(&self) -> &Arc<Workshop> {
        &self.workshop
    }

    /// Why it cannot play at all.
    pub fn fault(&self) -> Option<&Fault> {
        self.recipe.as_ref().err()
    }

    /// Which version plays, if it has several.
    pub fn versions(&self) -> Option<&Versions> {
        Some(&self.selection.versions).filter(|versions| !versions.left_out.is_empty())
    }

    /// The sources that the player does not use, if it was built without them.
    pub fn unused(&self) -> &[PathBuf] {
        &self.selection.unused
    }
}

/// `fault`, with the files that its other files may have looked for in vain.
fn noting_renamed(fault: Fault, submission: &Submission) -> Fault {
    let names = submission.renamed().join(", ");
    if names.is_empty() {
        return fault;
    }
    Fault::new(fault.cause, format!("{RENAMED} {names}\n{}", fault.detail))
}

impl Contender for Entrant {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        let recipe = self
            .recipe
            .as_ref()
            .map_err(|fault| Failure::Player(Fault { in_doubt: false, ..fault.clone() }))?;
        let conditions = self.workshop.conditions();
        let (process, folder) =
            launch(&self.workshop, &self.submission, recipe, seat.rule, &seat.log)?;
        let player: Box<dyn Player> = if recipe.wiring == Wiring::Private {
            Box::new(Hosted::seat(process, seat, conditions.limit())?)
        } else {
            let info = vec![("max_memory".to_owned(), (conditions.memory_mb * MIB).to_string())];
            let briefing = Briefing {
                startup: conditions.startup,
                limit: conditions.limit(),
                info,
                is_paused: true,
                wants_crlf: false,
                wants_fields: false,
            };
            Box::new(GomocupPlayer::start(process, seat, &briefing)?)
        };
        Ok(Box::new(SeatedEntrant {
            player,
            _folder: folder,
            _workshop: Arc::clone(&self.workshop),
        }))
    }
}

/// A player, with the folders that must outlive it.
struct SeatedEntrant {
    player: Box<dyn Player>,
    _folder: TempDir,
    _workshop: Arc<Workshop>,
}

impl Player for SeatedEntrant {
    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        self.player.play(board)
    }

    fn decide(&mut self, board: &Board) -> Result<Decided, Failure> {
        self.player.decide(board)
    }
}
