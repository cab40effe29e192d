//! Starts a player for one game.

use std::fs;

use anyhow::Context;
use gomoku::game::Rule;
use tempfile::TempDir;

use super::recipe::Recipe;
use super::submission::Submission;
use super::workshop::Workshop;
use crate::arena::players::Hosted;
use crate::arena::process::Process;
use crate::arena::system::{self, MIB, Wiring};
use crate::arena::{Failure, Log};

/// Each game gets a copy of this much of a submission, and links to the rest.
const COPIED_BYTES: u64 = 4 * MIB;

/// Starts `recipe` in a fresh copy of the submission, and has a harness load its player.
pub fn launch(
    workshop: &Workshop,
    submission: &Submission,
    recipe: &Recipe,
    rule: Rule,
    log: &Log,
) -> Result<(Process, TempDir), Failure> {
    let folder =
        game_folder(workshop, submission).context("cannot make a player's temporary folder")?;
    let mut process =
        workshop.spawn(recipe, folder.path(), folder.path(), submission.root(), rule, log)?;
    if recipe.wiring == Wiring::Private {
        Hosted::await_loading(&mut process, workshop.conditions().startup)?;
    }
    Ok((process, folder))
}

/// A folder for one game, so that nothing written in it reaches the next.
fn game_folder(workshop: &Workshop, submission: &Submission) -> anyhow::Result<TempDir> {
    let folder = workshop.new_folder()?;
    let mut allowance = COPIED_BYTES;
    for file in submission.current_files()? {
        let (from, to) = (submission.folder().join(&file), folder.path().join(&file));
        fs::create_dir_all(to.parent().unwrap_or(folder.path()))?;
        let metadata = fs::metadata(&from)?;
        // Programs are always linked. A fresh copy could not be run for as long as a child that
        // another thread has just forked still has it open for writing.
        match allowance
            .checked_sub(metadata.len())
            .filter(|_| !system::is_marked_executable(&metadata))
        {
            Some(rest) => allowance = fs::copy(from, to).map(|_| rest)?,
            None => system::link(&from, &to)?,
        }
    }
    Ok(folder)
}
