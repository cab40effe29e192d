//! Confines an untrusted program, with no need for root.
//!
//! Landlock hides files, a seccomp filter denies the network and other people's processes, and a
//! [`Warden`] keeps count of memory, processes and disk.

mod calls;
mod files;
mod gate;
mod warden;

use std::io;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use rustix::process::{Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use calls::Filter;
use files::FileRules;
pub use warden::Warden;

pub const MIB: u64 = 1024 * 1024;
const LARGEST_FILE: u64 = 32 * MIB;
const MOST_OPEN_FILES: u64 = 256;

/// The protections that this kernel offers, ready to put on any number of programs.
pub struct Sandbox {
    files: Option<FileRules>,
    filter: Option<Filter>,
    memory_mb: u64,
}

/// The files of one confined program.
pub struct Quarters<'a> {
    /// The only folder where it may write.
    pub writable: &'a Path,
    /// What it may read and run beside the system's own files.
    pub readable: &'a [PathBuf],
}

impl Sandbox {
    /// `hidden` stays unreadable even if it lies inside a system folder.
    pub fn new(memory_mb: u64, hidden: &[PathBuf]) -> Self {
        let files = FileRules::detect(hidden);
        let filter = Filter::detect(files.as_ref().is_some_and(FileRules::confine_signals));
        Self { files, filter, memory_mb }
    }

    /// A sentence for each protection that the kernel lacks.
    pub fn gaps(&self) -> Vec<&'static str> {
        let files = match &self.files {
            None => Some("This kernel has no Landlock: players can read and change your files."),
            Some(rules) if !rules.confine_truncation() => Some(
                "This kernel's Landlock is older than Linux 6.2: players can empty your files.",
            ),
            Some(_) => None,
        };
        let calls = self.filter.is_none().then_some(
            "This kernel has no seccomp: players can use the network, and leave processes behind.",
        );
        files.into_iter().chain(calls).collect()
    }

    /// Makes `command` lead a new session and confine itself, and returns its warden.
    #[allow(unsafe_code)]
    pub fn confine(
        &self,
        command: &mut Command,
        quarters: &Quarters<'_>,
    ) -> anyhow::Result<Warden> {
        let ruleset = self.files.as_ref().map(|rules| rules.ruleset(quarters)).transpose()?;
        let mut filter = self.filter.clone();
        let (gate_receiver, gate_sender) = UnixDatagram::pair().context("cannot make a socket")?;
        // Runtimes reserve far more than they use, so this only stops what outruns the warden.
        let most_reserved = (2 * self.memory_mb + 2048) * MIB;
        let enter = move || -> io::Result<()> {
            rustix::process::setsid()?;
            disinherit();
            lower(Resource::Core, 0)?;
            lower(Resource::Fsize, LARGEST_FILE)?;
            lower(Resource::Data, most_reserved)?;
            rustix::thread::set_no_new_privs(true)?;
            let none = CapabilitySet::empty();
            let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
            rustix::thread::set_capabilities(None, sets)?;
            ruleset.as_ref().map(files::enter).transpose()?;
            gate::install(&gate_sender)?;
            lower(Resource::Nofile, MOST_OPEN_FILES)?;
            filter.as_mut().map_or(Ok(()), Filter::enter)
        };
        // SAFETY: between fork and exec, `enter` only makes system calls: it neither allocates
        // nor takes a lock.
        unsafe { command.pre_exec(enter) };
        Ok(Warden::new(self.memory_mb, quarters.writable, gate_receiver))
    }
}

/// Has exec close the descriptors that we were started with, which could lead anywhere.
#[allow(unsafe_code)]
fn disinherit() {
    // SAFETY: the call only sets a flag on descriptors. Before Linux 5.11 it does nothing.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
}

fn lower(resource: Resource, value: u64) -> io::Result<()> {
    let value =
        Some(rustix::process::getrlimit(resource).maximum.map_or(value, |most| most.min(value)));
    Ok(rustix::process::setrlimit(resource, Rlimit { current: value, maximum: value })?)
}
