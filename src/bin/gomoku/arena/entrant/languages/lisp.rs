//! Common Lisp, on SBCL.

use std::path::Path;

use anyhow::Context;

use super::sources::{LoadPlan, tidy};
use super::{Bench, Language, Recipe, names};
use crate::arena::{Cause, Failure};

const HARNESS: (&str, &str) = ("referee.lisp", include_str!("../harness/referee.lisp"));
const BUILD_HARNESS: &str = r#"(when (nth-value 2 (compile-file "referee.lisp")) (exit :code 1))"#;

pub(super) fn build(bench: &Bench<'_>) -> Result<Recipe, Failure> {
    let Bench { workshop, submission } = bench;
    let program = Language::Lisp.find_runtime()?;
    let heap = format!("{}MB", workshop.conditions().memory_mb);
    let sbcl = || {
        Recipe::new(&program, &["--dynamic-space-size", &heap, "--control-stack-size", "16MB"])
            .with([
                "--noinform",
                "--disable-ldb",
                "--no-sysinit",
                "--no-userinit",
                "--non-interactive",
            ])
    };
    let harness = workshop.harness(&[HARNESS], &sbcl().with(["--eval", BUILD_HARNESS]))?;

    let sources = tidy(submission, Language::Lisp.files(submission), without_shebang)?;
    let plan = LoadPlan::new(submission, &sources, defines_start);
    let calling = |form: &str| {
        sbcl()
            .with([Path::new("--load"), &harness.join("referee.fasl")])
            .with(["--eval", form, "--end-toplevel-options"])
            .with(&plan.arguments)
            .at(&plan.home)
    };

    // Loading source compiles it, which would slow every game. If compiling ahead goes wrong,
    // the source decides, and gives the message that its author would see.
    let recipe = calling("(gomoku-referee:serve)");
    let (precompile, folder) = (calling("(gomoku-referee:precompile)"), submission.folder());
    // The player's code runs here, so it may change only its own files and not their folder.
    match workshop
        .run(&precompile, &folder, &folder, &folder)
        .and_then(|()| bench.try_loading(&recipe))
    {
        Ok(()) => return Ok(recipe),
        Err(Failure::Player(fault)) if fault.cause != Cause::Startup || fault.in_doubt => {}
        Err(failure) => return Err(failure),
    }
    let files = submission.current_files().context("cannot list a temporary folder")?;
    for file in files.iter().filter(|file| names::extension(file) == "fasl") {
        // What cannot be removed is the player's own doing.
        let _ = std::fs::remove_file(folder.join(file));
    }
    bench.prove(recipe)
}

/// `sbcl --script` skips such a first line, and `load` does not.
fn without_shebang(text: String) -> String {
    if text.starts_with("#!") { format!(";{text}") } else { text }
}

fn defines_start(text: &str) -> bool {
    let words: Vec<_> = text
        .split(|c: char| c.is_whitespace() || c == '(')
        .filter(|word| !word.is_empty())
        .collect();
    words.windows(2).any(|pair| matches!(pair, ["defun" | "defmethod", "start"]))
}
