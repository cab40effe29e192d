//! The folder in which players are built and run.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::lifeline::Lifeline;

/// Players may have locked their folders, and those being killed with us may still add a file.
const REMOVE: &str = r#"read -r suffix || exit; read -r _; for pause in 0 0.1 1 5; do
    sleep $pause; rm -rf "$1$suffix" && break; chmod -R u+rwx "$1$suffix"; done"#;
const PREFIX: &str = "gomoku-";

/// A temporary folder that is removed however we end.
pub struct ScratchFolder {
    path: PathBuf,
    _remover: Lifeline,
}

impl ScratchFolder {
    pub fn new() -> anyhow::Result<Self> {
        let parent = env::temp_dir().canonicalize()?;
        // The remover comes first, or a kill in between would leave the folder. The suffix is no
        // argument, which other users could read, and then take the name before we do.
        let remover = Lifeline::new(REMOVE, parent.join(PREFIX))?;
        let suffix = format!("{:016x}", rand::random::<u64>());
        remover.input()?.write_all(format!("{suffix}\n").as_bytes())?;
        let path = parent.join(format!("{PREFIX}{suffix}"));
        fs::create_dir(&path)?;
        Ok(Self { path, _remover: remover })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
