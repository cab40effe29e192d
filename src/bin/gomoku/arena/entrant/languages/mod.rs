//! Which language a submission is in, and how each is built and run.

mod c;
mod comments;
mod gomocup;
mod java;
mod lisp;
mod prolog;
mod sources;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{Recipe, Submission, Workshop, launch, names};
use crate::arena::process::{Wiring, find_program};
use crate::arena::{Cause, Failure, Log};

/// Journals store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Gomocup,
    Lisp,
    Prolog,
    Java,
    C,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::Gomocup, Self::Lisp, Self::Prolog, Self::Java, Self::C];

    pub fn name(self) -> &'static str {
        match self {
            Self::Gomocup => "Gomocup",
            Self::Lisp => "Lisp",
            Self::Prolog => "Prolog",
            Self::Java => "Java",
            Self::C => "C",
        }
    }

    /// The program that builds this language. The error says how to install it.
    pub fn find_runtime(self) -> anyhow::Result<PathBuf> {
        let (program, packages) = match self {
            Self::Gomocup => return Ok("/bin/sh".into()),
            Self::Lisp => ("sbcl", "sbcl"),
            Self::Prolog => ("swipl", "swi-prolog-nox"),
            Self::Java => ("javac", "default-jdk-headless"),
            Self::C => ("cc", "gcc libc6-dev"),
        };
        find_program(program).with_context(|| {
            format!(
                "{} players need {program}, which is not on PATH (on Debian or Ubuntu: sudo apt-get install {packages})",
                self.name()
            )
        })
    }

    /// A stray file of another language, such as a Perl script, does not outvote the player's.
    pub(super) fn of(submission: &Submission) -> Option<Self> {
        let present =
            Self::ALL.into_iter().filter(|language| !language.files(submission).is_empty());
        let has_start = |language: &Self| {
            let files = language.files(submission);
            *language == Self::Gomocup
                || files.iter().any(|file| sources::may_hold(submission, file, "start"))
        };
        present.clone().find(has_start).or(present.clone().next())
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Gomocup => &[],
            Self::Lisp => &["lisp", "lsp", "cl"],
            Self::Prolog => &["pl", "pro", "prolog"],
            Self::Java => &["java", "class", "jar"],
            Self::C => &["c", "so"],
        }
    }

    /// The files of `submission` that are in this language.
    fn files(self, submission: &Submission) -> Vec<&Path> {
        if self == Self::Gomocup {
            return gomocup::programs(submission);
        }
        let extensions = self.extensions();
        let files = submission.files.iter().map(PathBuf::as_path);
        files.filter(|file| extensions.contains(&names::extension(file).as_str())).collect()
    }
}

/// Compiles `submission`, and tries that it loads.
pub(super) fn build(workshop: &Workshop, submission: &Submission) -> Result<Recipe, Failure> {
    if let Some(defect) = &submission.defect {
        return Err(Failure::Player(defect.clone()));
    }
    let bench = Bench { workshop, submission };
    let recipe = match submission.language {
        Some(Language::Gomocup) => return gomocup::build(&bench),
        Some(Language::Lisp) => return lisp::build(&bench),
        Some(Language::Prolog) => prolog::build(&bench)?,
        Some(Language::Java) => java::build(&bench)?,
        Some(Language::C) => c::build(&bench)?,
        None => return Err(Failure::player(Cause::Build, NO_PLAYER)),
    };
    bench.prove(recipe)
}

const NO_PLAYER: &str =
    "there is no Lisp, Prolog, Java or C file, shared library or pbrain- program";

/// One submission being built.
struct Bench<'a> {
    workshop: &'a Workshop,
    submission: &'a Submission,
}

impl Bench<'_> {
    /// Runs a compiler, which runs none of the player's code, and may write beside the submission's files.
    fn compile(&self, recipe: &Recipe) -> Result<(), Failure> {
        let root = self.submission.root();
        self.workshop.run(recipe, &self.submission.folder(), root, root)
    }

    fn try_loading(&self, recipe: &Recipe) -> Result<(), Failure> {
        let (_process, _room) = launch(self.workshop, self.submission, recipe, &Log::default())?;
        Ok(())
    }

    /// `recipe`, if its player loads. This failure costs every game, so it must happen twice.
    fn prove(&self, recipe: Recipe) -> Result<Recipe, Failure> {
        self.try_loading(&recipe).or_else(|_| self.try_loading(&recipe))?;
        Ok(recipe)
    }
}

impl Recipe {
    /// `program` with `arguments`, in the submission's top folder.
    fn new(program: &Path, arguments: &[&str]) -> Self {
        let arguments = arguments.iter().map(OsString::from).collect();
        Self {
            program: program.to_owned(),
            arguments,
            home: PathBuf::new(),
            wiring: Wiring::Private,
        }
    }

    fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    fn at(self, home: &Path) -> Self {
        Self { home: home.to_owned(), ..self }
    }
}
