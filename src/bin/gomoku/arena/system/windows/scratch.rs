//! The folder in which players are built and run.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStringExt;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, ensure};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Threading::{CREATE_BREAKAWAY_FROM_JOB, DETACHED_PROCESS};

use super::api::wide;
use super::job::enclose_ourselves;

/// Makes our own program [`sweep`].
pub const SWEEPER_ARGUMENT: &str = "--sweep-when-input-ends";
const PREFIX: &str = "gomoku-";
/// Players that are being ended with us still hold their files for a moment.
const PAUSES_MS: [u64; 4] = [0, 100, 1000, 5000];

/// A temporary folder that is removed however we end.
pub struct ScratchFolder {
    path: PathBuf,
    /// Its input closes when we die, however that happens.
    sweeper: Child,
}

impl ScratchFolder {
    pub fn new() -> anyhow::Result<Self> {
        let parent = in_ascii(std::path::absolute(env::temp_dir())?);
        let path = parent.join(format!("{PREFIX}{:016x}", rand::random::<u64>()));
        enclose_ourselves().context("cannot make a job")?;
        // The sweeper comes first, or a kill in between would leave the folder.
        let sweeper = Command::new(env::current_exe()?)
            .arg(SWEEPER_ARGUMENT)
            .arg(&path)
            .current_dir(parent)
            // With no console, it is not ended along with ours.
            .creation_flags(CREATE_BREAKAWAY_FROM_JOB | DETACHED_PROCESS)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let folder = Self { path, sweeper };
        fs::create_dir(&folder.path)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        // This closes its input first.
        let _ = self.sweeper.wait();
    }
}

/// Removes a scratch folder once our standard input has ended.
pub fn sweep(folder: &Path) -> anyhow::Result<()> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    ensure!(name.starts_with(PREFIX), "{name} is no scratch folder");
    io::copy(&mut io::stdin(), &mut io::sink())?;
    let is_removed = |ms| {
        thread::sleep(Duration::from_millis(ms));
        fs::remove_dir_all(folder).err().is_none_or(|error| error.kind() == ErrorKind::NotFound)
    };
    ensure!(PAUSES_MS.into_iter().any(is_removed), "{name} is still in use");
    Ok(())
}

/// The short name of `folder`, if it needs one and the disk keeps them. Java and GCC read their
/// arguments in the system's code page, which may lack a letter of the user's name.
fn in_ascii(folder: PathBuf) -> PathBuf {
    if folder.as_os_str().is_ascii() {
        return folder;
    }
    let (long, mut short) = (wide(&folder), [0; 1024]);
    // SAFETY: the path ends in a zero, and the call writes no more than it is told there is room for.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let short = short.get(..length as usize).filter(|short| !short.is_empty());
    short.map_or(folder, |short| OsString::from_wide(short).into())
}
