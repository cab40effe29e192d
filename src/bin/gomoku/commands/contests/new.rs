//! `gomoku new`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};

use crate::championship::Starter;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(ignore_case = true)]
    language: Starter,
    /// The file to write, or a folder to write it in [default: here]
    path: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (name, text) = self.language.file();
        let extension = Path::new(name).extension().unwrap_or_default();
        let path = match self.path {
            None => name.into(),
            Some(path) if path.is_dir() || path.to_string_lossy().ends_with('/') => path.join(name),
            Some(path) if path.extension() == Some(extension) => path,
            // The extension is what tells the referee the language.
            Some(path) => format!("{}.{}", path.display(), extension.display()).into(),
        };
        let write = || {
            path.parent().map(std::fs::create_dir_all).transpose()?;
            File::create_new(&path)?.write_all(text.as_bytes())
        };
        match write() {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{} already exists: give another name", path.display())
            }
            written => written.with_context(|| format!("cannot write {}", path.display()))?,
        }
        let shown = path.to_string_lossy();
        writeln!(
            std::io::stdout(),
            "Wrote {shown}. Try it with: gomoku check {}",
            shlex::try_quote(&shown)?
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
