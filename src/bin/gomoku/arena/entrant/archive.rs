//! Submissions that come packed.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::quota::{MOST_BYTES, MOST_FILES, too_large};
use super::{Recipe, Workshop, names};
use crate::arena::process::{Wiring, find_program};
use crate::arena::{Cause, Failure};

pub fn is_archive(path: &Path) -> bool {
    let inner = path.file_stem().map(|stem| names::extension(Path::new(stem)));
    matches!(names::extension(path).as_str(), "zip" | "tar" | "tgz")
        || inner.is_some_and(|inner| inner == "tar")
}

/// Unpacks `archive` into the empty `folder`.
pub fn unpack(workshop: &Workshop, archive: &Path, folder: &Path) -> Result<(), Failure> {
    if names::extension(archive) == "zip" {
        return unzip(archive, folder);
    }
    let program = find_program("tar").context("tar is not installed")?;
    let options = ["--no-same-owner", "--no-same-permissions", "--touch", "-xf"];
    let arguments = options.iter().map(Into::into).chain([archive.into()]).collect();
    let recipe = Recipe { program, arguments, home: PathBuf::new(), wiring: Wiring::Private };
    workshop.run(&recipe, folder, folder, archive)
}

pub fn damaged(error: &dyn std::fmt::Display) -> Failure {
    Failure::player(Cause::Build, format!("the archive cannot be unpacked: {error}"))
}

fn unzip(archive: &Path, folder: &Path) -> Result<(), Failure> {
    let file = File::open(archive).context("cannot open an archive")?;
    let mut zip = zip::ZipArchive::new(file).map_err(|error| damaged(&error))?;
    // Version control can make up most of an archive, and is left out later.
    if zip.len() > 10 * MOST_FILES {
        return Err(too_large());
    }
    let mut allowance = MOST_BYTES;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
        let Some(name) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        // Some Windows programs write their own separator.
        let name = name.to_string_lossy().into_owned();
        let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".."));
        let path = parts.fold(folder.to_owned(), |path, part| path.join(part));
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            io::copy(&mut entry.take(allowance + 1), &mut File::create(&path)?)
        };
        let written = write().map_err(|error| damaged(&error))?;
        allowance = allowance.checked_sub(written).ok_or_else(too_large)?;
    }
    Ok(())
}
