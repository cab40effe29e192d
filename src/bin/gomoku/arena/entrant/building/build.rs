//! The steps that the languages share.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::arena::entrant::launch::launch;
use crate::arena::entrant::recipe::Recipe;
use crate::arena::entrant::source::{LoadPlan, SourceFile, Syntax, likeliest};
use crate::arena::entrant::submission::Submission;
use crate::arena::entrant::versions::Versions;
use crate::arena::entrant::workshop::Workshop;
use crate::arena::fault::phrases::KEYBOARD;
use crate::arena::{Failure, Log};

/// What was made of a submission's files.
#[derive(Default)]
pub struct Selection {
    pub versions: Versions,
    pub unused: Vec<PathBuf>,
}

/// One submission being built.
pub struct Build<'a> {
    pub workshop: &'a Workshop,
    pub submission: &'a Submission,
    selection: RefCell<Selection>,
}

impl<'a> Build<'a> {
    pub fn new(workshop: &'a Workshop, submission: &'a Submission) -> Self {
        Self { workshop, submission, selection: RefCell::default() }
    }

    pub fn into_selection(self) -> Selection {
        let Selection { versions, mut unused } = self.selection.into_inner();
        unused.retain(|file| !versions.left_out.contains(file));
        Selection { versions, unused }
    }

    /// Rewrites the copy of `file` in UTF-8 with LF, passing its text through `adapt`.
    pub fn tidy(&self, file: &Path, adapt: fn(String) -> String) -> Result<String, Failure> {
        let contents = &self.submission.contents;
        let text = adapt(contents.text(file)?);
        fs::write(contents.path(file), &text).context("cannot write a temporary file")?;
        Ok(text)
    }

    /// Tidies and reads the files of this syntax.
    pub fn sources(
        &self,
        syntax: Syntax,
        adapt: fn(String) -> String,
    ) -> Result<Vec<SourceFile<'a>>, Failure> {
        let files =
            self.submission.contents.names().filter(|file| Syntax::of(file) == Some(syntax));
        files.map(|file| Ok(SourceFile::new(file, syntax, &self.tidy(file, adapt)?))).collect()
    }

    /// The likeliest of `files` to be the main one.
    pub fn likeliest<'b, 'c>(
        &self,
        files: impl Iterator<Item = &'b SourceFile<'c>> + Clone,
    ) -> Option<&'b SourceFile<'c>> {
        let path = likeliest(&self.submission.main, files.clone().map(|file| file.path))?;
        files.into_iter().find(|file| file.path == path)
    }

    /// Notes that of these `versions`, `played` is the one that plays.
    pub fn choose<'b>(&self, played: &Path, versions: impl IntoIterator<Item = &'b Path>) {
        let mut left_out = self.submission.packed.clone();
        left_out.extend(versions.into_iter().filter(|&file| file != played).map(Into::into));
        left_out.sort();
        left_out.dedup();
        self.selection.borrow_mut().versions = Versions { played: played.to_owned(), left_out };
    }

    /// Chooses the main file of a Lisp or Prolog player, and what is loaded with it.
    pub fn plan<'b>(&self, sources: &'b [SourceFile<'b>]) -> LoadPlan<'b> {
        let players = sources.iter().filter(|source| source.defines_start());
        let main = self.likeliest(players.clone()).or_else(|| self.likeliest(sources.iter()));
        let main = main.expect("there is a source");
        let plan = LoadPlan::new(main, sources);
        self.choose(
            main.path,
            players.filter(|other| !plan.main_loads(other)).map(|other| other.path),
        );
        plan
    }

    /// Tries `attempt` with `all` the files, and if that fails, with only those that are `used`.
    ///
    /// The whole goes first because a file can be used in ways that its names do not show, such as
    /// by reflection or for what it does as it loads.
    pub fn with_all_or_used<'b, T>(
        &self,
        all: &[&'b SourceFile<'b>],
        used: impl FnOnce() -> Vec<&'b SourceFile<'b>>,
        attempt: impl Fn(&[&SourceFile<'_>]) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let fault = match attempt(all) {
            Err(Failure::Player(fault)) => fault,
            outcome => return outcome,
        };
        let used = used();
        if used.len() == all.len() {
            return Err(Failure::Player(fault));
        }
        let unused = all.iter().filter(|file| used.iter().all(|own| own.path != file.path));
        self.selection.borrow_mut().unused = unused.map(|file| file.path.to_owned()).collect();
        attempt(&used)
    }

    /// Runs a compiler, which runs none of the player's code, and may write beside its files.
    pub fn compile(&self, recipe: &Recipe) -> Result<(), Failure> {
        let root = self.submission.root();
        self.workshop.run(recipe, &self.submission.folder(), root, root)
    }

    pub fn try_loading(&self, recipe: &Recipe) -> Result<(), Failure> {
        let rule = self.workshop.conditions().rules.rule;
        let (process, folder) =
            launch(self.workshop, self.submission, recipe, rule, &Log::default())?;
        drop(process);
        drop(folder);
        Ok(())
    }

    /// `recipe`, if its player loads. A failure here costs every game, so unless its reason is
    /// plain it must happen twice.
    pub fn loaded(&self, recipe: Recipe) -> Result<Recipe, Failure> {
        match self.try_loading(&recipe) {
            Ok(()) => Ok(recipe),
            Err(Failure::Player(fault)) if fault.detail.contains(KEYBOARD) && !fault.in_doubt => {
                Err(Failure::Player(fault))
            }
            Err(_) => self.try_loading(&recipe).map(|()| recipe),
        }
    }
}
