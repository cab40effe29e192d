//! A submission's source files: their text, and which of them to load.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use encoding_rs::{UTF_8, WINDOWS_1252};

use super::comments::without_comments;
use crate::arena::entrant::{Submission, names};
use crate::arena::sandbox::MIB;
use crate::arena::{Cause, Failure};

const LARGEST_SOURCE: u64 = 8 * MIB;
/// What a main file is called when it is not called after its author.
const MAIN_NAMES: [&str; 4] = ["jogador", "player", "gomoku", "main"];

pub struct Source<'a> {
    pub path: &'a Path,
    /// Its text in lower case and without comments, to search in.
    pub text: String,
}

/// Whether `file` has `word` in it, or is not text that can be searched.
pub fn may_hold(submission: &Submission, file: &Path, word: &str) -> bool {
    matches!(names::extension(file).as_str(), "class" | "jar" | "so")
        || read(&submission.folder().join(file))
            .is_ok_and(|text| text.to_lowercase().contains(word))
}

/// Reads UTF-8, Latin-1, or what a byte-order mark announces, with any line ends.
fn read(path: &Path) -> Result<String, Failure> {
    if fs::metadata(path).context("cannot read a source file")?.len() > LARGEST_SOURCE {
        let message = format!("a source file is larger than {} MiB", LARGEST_SOURCE / MIB);
        return Err(Failure::player(Cause::Build, message));
    }
    let bytes = fs::read(path).context("cannot read a source file")?;
    let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let text = encoding.decode(&bytes).0;
    Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Rewrites `files` in UTF-8 with LF, passing each text through `adapt`.
pub fn tidy<'a>(
    submission: &Submission,
    files: impl IntoIterator<Item = &'a Path>,
    adapt: fn(String) -> String,
) -> Result<Vec<Source<'a>>, Failure> {
    let tidy_one = |path: &'a Path| {
        let copy = submission.folder().join(path);
        let text = adapt(read(&copy)?);
        fs::write(copy, &text).context("cannot write a temporary file")?;
        Ok(Source { path, text: without_comments(&text.to_lowercase(), &names::extension(path)) })
    };
    files.into_iter().map(tidy_one).collect()
}

impl Source<'_> {
    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Its own folder, or the one above it from which it names another file.
    fn home(&self, all: &[Source<'_>]) -> &Path {
        let names_from = |folder: &Path, other: &Source<'_>| {
            let Ok(path) = other.path.strip_prefix(folder) else { return false };
            let name = path.with_extension("").to_string_lossy().to_lowercase();
            self.mention_of(other).is_some()
                && ["\"", "'", "\"./", "'./"]
                    .iter()
                    .any(|by| self.text.contains(&format!("{by}{name}")))
        };
        let own = self.path.parent().unwrap_or(Path::new(""));
        own.ancestors()
            .find(|folder| all.iter().any(|other| names_from(folder, other)))
            .unwrap_or(own)
    }

    /// Where this file names `other` as a loader would: quoted, in a path, or as a lone argument.
    fn mention_of(&self, other: &Source<'_>) -> Option<usize> {
        let stem = other.stem();
        let mut places = self.text.match_indices(&stem).map(|(at, _)| at);
        places.find(|&at| {
            let (before, after) = (&self.text[..at], &self.text[at + stem.len()..]);
            let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
            let loads = ["load", "consult", "include", "use_module", ":- [", ":-[", ":file"];
            self.path != other.path
                && loads.iter().any(|word| line.contains(word))
                && before.ends_with(['"', '\'', '/', '(', '[', ',', ' '])
                && after.starts_with(['"', '\'', '.', ')', ']', ','])
        })
    }
}

/// Of several `paths`, the one that is named as a main file is; or else the least deep.
pub fn likeliest<'a>(
    submission: &Submission,
    paths: impl Iterator<Item = &'a Path>,
) -> Option<&'a Path> {
    let wanted = submission.main.to_lowercase();
    paths.min_by_key(|path| {
        let whole = path.to_string_lossy().to_lowercase();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_wanted = Path::new(&whole).ends_with(&wanted) || stem == wanted;
        (!is_wanted, path.components().count(), !MAIN_NAMES.contains(&stem.as_str()), whole.len())
    })
}

/// What a Lisp or Prolog harness loads.
pub struct LoadPlan {
    /// Where the player runs.
    pub home: PathBuf,
    /// The main file, and then all the files to load, in order. They are named from `home`.
    pub arguments: Vec<PathBuf>,
}

impl LoadPlan {
    /// The main file is the one that `defines_start`. If it loads no other file itself, the others
    /// are loaded for it: in the order of a file that loads them, or else before it. Other
    /// versions of the player are left out, and so are loaders, which may go on to play.
    pub fn new(
        submission: &Submission,
        sources: &[Source<'_>],
        defines_start: fn(&str) -> bool,
    ) -> Self {
        let players = sources.iter().filter(|source| defines_start(&source.text));
        let main = likeliest(submission, players.map(|source| source.path))
            .or_else(|| likeliest(submission, sources.iter().map(|source| source.path)));
        let main =
            sources.iter().find(|source| Some(source.path) == main).expect("there is a source");
        let mut loaders = sources.iter().filter(|source| source.mention_of(main).is_some());
        let is_self_sufficient = sources.iter().any(|source| main.mention_of(source).is_some());
        // A file that loads the main one alone, as a test does, says nothing of the others.
        let loader = loaders.find(|loader| {
            sources.iter().filter(|source| loader.mention_of(source).is_some()).count() > 1
        });
        let is_needed = |source: &&Source<'_>| match loader {
            _ if source.path == main.path => true,
            _ if is_self_sufficient || defines_start(&source.text) => false,
            Some(loader) => loader.mention_of(source).is_some(),
            None => source.mention_of(main).is_none(),
        };
        let mut files: Vec<_> = sources.iter().filter(is_needed).collect();
        files.sort_by_key(|source| {
            let place = loader.and_then(|loader| loader.mention_of(source));
            (
                place,
                source.path == main.path,
                !source.text.contains("defpackage"),
                !source.text.contains("defmacro"),
            )
        });

        let home = main.home(sources).to_owned();
        let top: PathBuf = home.components().map(|_| "..").collect();
        let from_home = |source: &Source<'_>| match source.path.strip_prefix(&home) {
            Ok(inside) => Path::new(".").join(inside),
            Err(_) => top.join(source.path),
        };
        let arguments = [main].into_iter().chain(files).map(from_home).collect();
        Self { home, arguments }
    }
}
