//! Programs that speak the Gomocup protocol.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::sources::{likeliest, tidy};
use super::{Bench, Recipe, Submission, java, names};
use crate::arena::process::Wiring;
use crate::arena::{Cause, Failure};

#[derive(PartialEq, Eq)]
enum Kind {
    Native,
    Script,
    /// A script with a byte-order mark or CRLF, which the kernel would not run.
    UntidyScript,
    Jar,
    Windows,
}

fn kind(submission: &Submission, file: &Path) -> Option<Kind> {
    let mut head = Vec::new();
    File::open(submission.folder().join(file)).ok()?.take(256).read_to_end(&mut head).ok()?;
    let first_line = head.split(|&byte| byte == b'\n').next()?;
    match first_line {
        [0x7f, b'E', b'L', b'F', ..] if names::extension(file) != "so" => Some(Kind::Native),
        [0xef, 0xbb, 0xbf, b'#', b'!', ..] | [b'#', b'!', .., b'\r'] => Some(Kind::UntidyScript),
        [b'#', b'!', ..] => Some(Kind::Script),
        [b'M', b'Z', ..] => Some(Kind::Windows),
        _ => (names::extension(file) == "jar").then_some(Kind::Jar),
    }
}

/// The files that are programs, and whose names begin with `pbrain`.
pub(super) fn programs(submission: &Submission) -> Vec<&Path> {
    let is_named = |file: &&Path| {
        file.file_name()
            .is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain"))
    };
    let named = submission.files.iter().map(PathBuf::as_path).filter(is_named);
    named.filter(|file| kind(submission, file).is_some()).collect()
}

pub(super) fn build(bench: &Bench<'_>) -> Result<Recipe, Failure> {
    let submission = bench.submission;
    let runnable = programs(submission)
        .into_iter()
        .filter(|file| kind(submission, file) != Some(Kind::Windows));
    let file = likeliest(submission, runnable)
        .ok_or_else(|| Failure::player(Cause::Build, "a Windows program cannot run here"))?;
    // Downloads lose the permission to run, which the program's helpers need too.
    for file in submission.files.iter().filter(|file| kind(submission, file).is_some()) {
        if kind(submission, file) == Some(Kind::UntidyScript) {
            tidy(submission, [file.as_path()], std::convert::identity)?;
        }
        fs::set_permissions(submission.folder().join(file), Permissions::from_mode(0o700))
            .context("cannot make a copy executable")?;
    }
    let program = submission.folder().join(file);
    let recipe = match kind(submission, file) {
        Some(Kind::Jar) => java::java(bench)?.with([Path::new("-jar"), &program]),
        _ => Recipe::new(&program, &[]),
    };
    Ok(Recipe { wiring: Wiring::Standard, ..recipe.at(file.parent().unwrap_or(Path::new(""))) })
}
