//! A private copy of what a student handed in, without its litter.

use std::fmt::Write;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use sha2::{Digest, Sha256};

use super::quota::{MOST_BYTES, MOST_FILES, too_large};
use super::{Language, Workshop, archive, names};
use crate::arena::{Failure, Fault};

pub struct Submission {
    root: PathBuf,
    /// Its files, sorted, from [`Submission::folder`].
    pub(super) files: Vec<PathBuf>,
    /// Why it could not be read.
    pub(super) defect: Option<Fault>,
    /// The name of its main file or class, to choose by if there are several.
    pub main: String,
    pub language: Option<Language>,
    /// The files left out, from the submission's own folder.
    pub litter: Vec<PathBuf>,
    /// Changes when any file that was kept does.
    pub fingerprint: String,
}

impl Submission {
    /// Copies the file, folder or archive at `path`. None of its code runs.
    pub fn take(workshop: &Workshop, path: &Path) -> anyhow::Result<Self> {
        Self::take_together(workshop, &[path.to_owned()])
    }

    /// Copies one or more `paths` as one submission, named after the first.
    pub fn take_together(workshop: &Workshop, paths: &[PathBuf]) -> anyhow::Result<Self> {
        let path = &paths[0];
        let mut submission = Self {
            root: workshop.new_folder()?.keep(),
            files: Vec::new(),
            defect: None,
            main: names::name_of(path),
            language: None,
            litter: Vec::new(),
            fingerprint: String::new(),
        };
        let take = |submission: &mut Self| {
            if let Err(failure) = submission.fill(workshop, paths) {
                submission.defect = Some(workshop.confirm(failure)?);
            }
            submission.fingerprint = submission.digest()?;
            anyhow::Ok(())
        };
        take(&mut submission).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(submission)
    }

    /// Whether it holds a player, or may have been meant to.
    pub fn is_player(&self) -> bool {
        self.language.is_some() || self.defect.is_some()
    }

    /// Holds [`Submission::folder`], and what is built from it.
    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.root.join("files")
    }

    /// Its files, with any that building has added.
    pub(super) fn current_files(&self) -> io::Result<Vec<PathBuf>> {
        let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
        while let Some(folder) = folders.pop() {
            // Code that ran in the build may have left links, or what cannot be read.
            for entry in fs::read_dir(self.folder().join(&folder)).into_iter().flatten() {
                let entry = entry?;
                let kind = entry.file_type()?;
                if kind.is_dir() {
                    folders.push(folder.join(entry.file_name()));
                } else if kind.is_file() && File::open(entry.path()).is_ok() {
                    files.push(folder.join(entry.file_name()));
                }
            }
        }
        Ok(files)
    }

    fn fill(&mut self, workshop: &Workshop, paths: &[PathBuf]) -> Result<(), Failure> {
        self.copy(paths)?;
        let mut archives = self.files.iter().filter(|file| archive::is_archive(file));
        if let (None, Some(archive), None) = (self.language, archives.next(), archives.next()) {
            let unpacked = workshop.new_folder()?;
            archive::unpack(workshop, &self.folder().join(archive), unpacked.path())?;
            fs::remove_dir_all(self.folder()).context("cannot remove a copy")?;
            self.files.clear();
            // What cannot be read of it was packed so.
            self.copy(&[unpacked.path().to_owned()]).map_err(|failure| match failure {
                Failure::Machine(error) => archive::damaged(&error),
                fault @ Failure::Player(_) => fault,
            })?;
        }
        Ok(())
    }

    fn copy(&mut self, paths: &[PathBuf]) -> Result<(), Failure> {
        let mut found = Vec::new();
        for path in paths {
            if path.is_dir() {
                let boundary = path.canonicalize().map_err(anyhow::Error::new)?;
                self.survey(&boundary, &boundary, Path::new(""), &mut found)?;
            } else {
                let name = names::to_text(path.file_name().unwrap_or_default());
                found.push((PathBuf::from(name), path.to_owned()));
            }
        }
        found.sort();
        found.dedup_by(|a, b| a.0 == b.0);
        let bytes = found.iter().map(|(_, from)| Ok(fs::metadata(from)?.len()));
        if bytes.sum::<anyhow::Result<u64>>()? > MOST_BYTES {
            return Err(too_large());
        }
        let copy_all = || -> io::Result<()> {
            for (name, from) in &found {
                let to = self.folder().join(name);
                fs::create_dir_all(to.parent().unwrap_or(&self.root))?;
                io::copy(&mut File::open(from)?, &mut File::create(to)?)?;
            }
            Ok(())
        };
        copy_all().map_err(anyhow::Error::new)?;
        self.files = found.into_iter().map(|(name, _)| name).collect();
        self.language = Language::of(self);
        Ok(())
    }

    /// Adds each file under `folder` to `found`, as its new name and its present path.
    fn survey(
        &mut self,
        boundary: &Path,
        folder: &Path,
        new_folder: &Path,
        found: &mut Vec<(PathBuf, PathBuf)>,
    ) -> Result<(), Failure> {
        for entry in fs::read_dir(folder).map_err(anyhow::Error::new)? {
            let path = entry.map_err(anyhow::Error::new)?.path();
            let name = names::to_text(path.file_name().unwrap_or_default());
            let new_path = new_folder.join(&name);
            // A link that leaves the submission could lead to another student's.
            let is_own = path.canonicalize().is_ok_and(|real| real.starts_with(boundary));
            if names::is_litter(&name) || !is_own {
                self.litter.push(new_path);
            } else if path.is_file() {
                found.push((new_path, path));
            } else if path.is_dir() && !path.is_symlink() {
                self.survey(boundary, &path, &new_path, found)?;
            }
            if found.len() > MOST_FILES {
                return Err(too_large());
            }
        }
        Ok(())
    }

    fn digest(&self) -> io::Result<String> {
        let mut hash = Sha256::new();
        let mut buffer = vec![0; 1 << 16];
        for name in &self.files {
            let mut file = File::open(self.folder().join(name))?;
            hash.update(format!("{}\0{}\0", name.display(), file.metadata()?.len()));
            while let count @ 1.. = file.read(&mut buffer)? {
                hash.update(&buffer[..count]);
            }
        }
        Ok(hash.finalize().iter().fold(String::new(), |mut hex, byte| {
            let _ = write!(hex, "{byte:02x}");
            hex
        }))
    }
}
