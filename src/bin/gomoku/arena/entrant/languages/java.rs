//! Java: source, class files or jars.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::sources::tidy;
use super::{Bench, Language, Recipe, names};
use crate::arena::Failure;

const HARNESS: [(&str, &str); 2] = [
    ("Referee.java", include_str!("../harness/Referee.java")),
    ("Builder.java", include_str!("../harness/Builder.java")),
];

pub(super) fn build(bench: &Bench<'_>) -> Result<Recipe, Failure> {
    let Bench { workshop, submission } = bench;
    // Joining strings the modern way costs each game tens of milliseconds.
    let javac =
        Recipe::new(&Language::Java.find_runtime()?, &["-XDstringConcat=inline", "-d", "."])
            .with(["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Xmx256m"])
            .with(HARNESS.map(|(name, _)| name));
    let harness = workshop.harness(&HARNESS, &javac)?;

    let (sources, compiled): (Vec<_>, Vec<_>) = Language::Java
        .files(submission)
        .into_iter()
        .partition(|file| names::extension(file) == "java");
    let sources = tidy(submission, sources, std::convert::identity)?;
    // Unit tests need libraries that are not handed in, and a download may bring a file twice.
    let mut seen = HashSet::new();
    let sources = sources.iter().filter(|source| {
        !source.text.contains("org.junit")
            && !source.path.ends_with("module-info.java")
            && seen.insert(&source.text)
    });
    let root = submission.root();
    let builder = java(bench)?
        .with(["-XX:TieredStopAtLevel=1".as_ref(), "-cp".as_ref(), harness.as_os_str()])
        .with(["gomokureferee.Builder".as_ref(), root.as_os_str(), submission.main.as_ref()])
        .with(
            sources.map(|source| source.path).chain(compiled).map(|file| Path::new(".").join(file)),
        );
    bench.compile(&builder)?;
    let player =
        std::fs::read_to_string(root.join("player")).context("the Java builder named no class")?;

    let mut class_path = OsString::from(harness);
    for entry in [root.join("classes"), root.join("jars/*"), ".".into()] {
        class_path.extend([":".as_ref(), entry.as_os_str()]);
    }
    Ok(java(bench)?
        .with(["-cp".into(), class_path])
        .with(["gomokureferee.Referee", &player])
        .at(&common_folder(&submission.files)))
}

/// The virtual machine of the same kit as `javac`, set to start fast and keep within the limits.
pub(super) fn java(bench: &Bench<'_>) -> anyhow::Result<Recipe> {
    let javac = Language::Java.find_runtime()?;
    let beside = javac.canonicalize()?.with_file_name("java");
    let program = if beside.is_file() { beside } else { javac.with_file_name("java") };
    let heap = format!("-Xmx{}m", bench.workshop.conditions().memory_mb * 3 / 4);
    Ok(Recipe::new(&program, &[&heap, "-Xss8m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]).with([
        "-Djava.io.tmpdir=.",
        "-Djava.awt.headless=true",
        "-Dfile.encoding=UTF-8",
    ]))
}

/// The deepest folder that holds all of `files`: an archive often wraps them in one.
fn common_folder(files: &[PathBuf]) -> PathBuf {
    let mut folders = files.first().into_iter().flat_map(|file| file.ancestors().skip(1));
    folders
        .find(|folder| files.iter().all(|file| file.starts_with(folder)))
        .map(Into::into)
        .unwrap_or_default()
}
