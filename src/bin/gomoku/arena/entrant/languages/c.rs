//! C source, or a shared library made from any language.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::sources::{Source, likeliest, tidy};
use super::{Bench, Language, Recipe, names};
use crate::arena::Failure;

const HARNESS: [(&str, &str); 2] = [
    ("referee.c", include_str!("../harness/referee.c")),
    // For a player that includes it to have its two functions checked.
    ("gomoku.h", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/include/gomoku.h"))),
];

pub(super) fn build(bench: &Bench<'_>) -> Result<Recipe, Failure> {
    let Bench { workshop, submission } = bench;
    let cc = Language::C.find_runtime()?;
    let harness =
        workshop.harness(&HARNESS, &Recipe::new(&cc, &["-o", "referee", "referee.c", "-ldl"]))?;
    // In the sandbox the linker could not do this.
    fs::set_permissions(harness.join("referee"), Permissions::from_mode(0o700))
        .context("cannot make the C harness executable")?;

    let (sources, libraries): (Vec<_>, Vec<_>) =
        Language::C.files(submission).into_iter().partition(|file| names::extension(file) == "c");
    let sources = tidy(submission, sources, std::convert::identity)?;
    let players = sources.iter().filter(|source| defines_start(&source.text));
    let player = likeliest(submission, players.map(|source| source.path));
    let (main, library) = if let (None, Some(library)) =
        (player, likeliest(submission, libraries.iter().copied()))
    {
        (library, submission.folder().join(library))
    } else {
        let main = player.unwrap_or(sources[0].path);
        let library = submission.root().join("player.so");
        let headers = submission.files.iter().filter(|file| names::extension(file) == "h");
        let folders =
            headers.filter_map(|file| file.parent()).map(|folder| Path::new(".").join(folder));
        let parts = sources.iter().filter(|source| is_part(source, main, &sources));
        // Without -Bsymbolic, a player's own `random` or `index` would give way to the C library's.
        let recipe = Recipe::new(&cc, &["-O2", "-shared", "-fPIC", "-fcommon", "-pthread"])
            .with(["-Wl,-Bsymbolic", "-Wl,-z,defs", "-w"])
            .with([Path::new("-o"), &library])
            .with(folders.chain([harness.clone()]).flat_map(|folder| [PathBuf::from("-I"), folder]))
            .with(["-x", "c"])
            .with(parts.map(|source| Path::new(".").join(source.path)))
            .with(["-x", "none", "-lm"]);
        bench.compile(&recipe)?;
        (main, library)
    };
    let home = main.parent().unwrap_or(Path::new(""));
    Ok(Recipe::new(&harness.join("referee"), &[]).with([library]).at(home))
}

/// Test programs, other versions of the player, and files that another includes are not compiled.
fn is_part(source: &Source<'_>, main: &Path, all: &[Source<'_>]) -> bool {
    let name = source.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let includes = |line: &str| {
        line.starts_with("#include") && line.split(['"', '/']).any(|part| part == name)
    };
    let is_included = all.iter().any(|other| other.text.lines().any(includes));
    source.path == main
        || !(is_included || defines(&source.text, "main") || defines_start(&source.text))
}

fn defines_start(text: &str) -> bool {
    defines(text, "gomoku_start")
}

/// Whether `text` has `function(…)` and then its body.
fn defines(text: &str, function: &str) -> bool {
    text.match_indices(function).any(|(at, _)| {
        let (before, after) = (&text[..at], text[at + function.len()..].trim_start());
        let body = after.split_once(')').map(|(_, body)| body.trim_start());
        before.ends_with(char::is_whitespace)
            && after.starts_with('(')
            && body.is_some_and(|body| body.starts_with('{'))
    })
}
