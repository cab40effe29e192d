//! Cleaning up that happens even after `kill -9`.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use anyhow::Context;

/// A shell that waits for its input to close, as it does however we die, and then runs a script.
/// Dropping this runs the script too, and waits for it.
pub struct Lifeline(Child);

impl Lifeline {
    /// `script` finds `argument` in `$1`.
    pub fn new(script: &str, argument: impl AsRef<OsStr>) -> anyhow::Result<Self> {
        Command::new("/bin/sh")
            .args(["-c", &format!("read -r _; {script}"), "lifeline"])
            .arg(argument)
            .env("PATH", super::SYSTEM_PATH)
            // A group of its own keeps it from the terminal's interrupt.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
            .context("cannot start /bin/sh")
    }
}

impl Drop for Lifeline {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
