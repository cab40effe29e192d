//! SWI-Prolog.

use std::path::Path;

use super::sources::{LoadPlan, tidy};
use super::{Bench, Language, Recipe};
use crate::arena::Failure;

const HARNESS: (&str, &str) = ("referee.pl", include_str!("../harness/referee.pl"));

pub(super) fn build(bench: &Bench<'_>) -> Result<Recipe, Failure> {
    let Bench { workshop, submission } = bench;
    let program = Language::Prolog.find_runtime()?;
    let swipl =
        |goal| Recipe::new(&program, &["-q", "-f", "none", "--no-tty", "-g", goal, "-t", "halt"]);
    let harness = workshop.harness(&[HARNESS], &swipl("true").with([HARNESS.0]))?;

    let sources = tidy(submission, Language::Prolog.files(submission), declare_utf8)?;
    let plan = LoadPlan::new(submission, &sources, defines_start);
    Ok(swipl("gomoku_referee:serve")
        .with([&harness.join(HARNESS.0), Path::new("--")])
        .with(&plan.arguments)
        .at(&plan.home))
}

/// The copy is in UTF-8, whatever the file was in.
fn declare_utf8(text: String) -> String {
    const LATIN_1: &str = "encoding(iso_latin_1)";
    if text.contains(LATIN_1) { text.replace(LATIN_1, "encoding(utf8)") } else { text }
}

fn defines_start(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("start("))
}
