//! Keeps count of a confined program's memory, processes and disk while it runs.

use std::fs;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::MIB;
use super::gate::{Birth, Gate};
use crate::arena::{Cause, Fault};

const MOST_PROCESSES: u64 = 16;
const MOST_THREADS: u64 = 512;
const MOST_FILES: u64 = 5000;
const MOST_DISK_MB: u64 = 512;
/// A count is due after this much time or this many births, whichever comes first.
const BETWEEN_COUNTS: Duration = Duration::from_millis(20);
const BIRTHS_BETWEEN_COUNTS: u32 = 8;
const BETWEEN_DISK_COUNTS: Duration = Duration::from_millis(100);

pub struct Warden {
    memory_mb: u64,
    folder: PathBuf,
    gate_receiver: UnixDatagram,
    gate: Option<Gate>,
    /// While this holds, a count need not search all processes for the group's.
    has_one_process: bool,
    births: u32,
    last_count: Instant,
    last_disk_count: Instant,
}

impl Warden {
    pub(super) fn new(memory_mb: u64, folder: &Path, gate_receiver: UnixDatagram) -> Self {
        Self {
            memory_mb,
            folder: folder.to_owned(),
            gate_receiver,
            gate: None,
            has_one_process: false,
            births: 0,
            last_count: Instant::now(),
            last_disk_count: Instant::now(),
        }
    }

    /// Takes up the watch, once the program has been started.
    pub fn begin(&mut self) {
        self.gate = Gate::receive(&self.gate_receiver);
        self.has_one_process = self.gate.is_some();
    }

    /// Readable when the program waits for [`Warden::admit`].
    pub fn gate(&self) -> Option<BorrowedFd<'_>> {
        self.gate.as_ref().map(Gate::as_fd)
    }

    /// Lets the program start one process or thread.
    pub fn admit(&mut self) {
        if let Some(birth) = self.gate.as_ref().and_then(Gate::admit) {
            self.births += 1;
            self.has_one_process &= birth == Birth::Thread;
        }
    }

    /// Holds the group of `leader` to its limits, if a count is due.
    pub fn inspect(&mut self, leader: Pid) -> Result<(), Fault> {
        if self.births >= BIRTHS_BETWEEN_COUNTS || self.last_count.elapsed() >= BETWEEN_COUNTS {
            self.count_processes(leader)?;
            (self.births, self.last_count) = (0, Instant::now());
        }
        if self.last_disk_count.elapsed() >= BETWEEN_DISK_COUNTS {
            count_files(&self.folder)?;
            self.last_disk_count = Instant::now();
        }
        Ok(())
    }

    fn count_processes(&self, leader: Pid) -> Result<(), Fault> {
        let members = if self.has_one_process { vec![leader] } else { members(leader) };
        within(members.len() as u64, MOST_PROCESSES, Cause::Processes, "")?;
        let (mut threads, mut memory_kb) = (0, 0);
        for member in members {
            let status = fs::read(format!("/proc/{member}/status")).unwrap_or_default();
            for line in String::from_utf8_lossy(&status).lines() {
                let mut words = line.split_whitespace();
                match (words.next(), words.next().and_then(|word| word.parse::<u64>().ok())) {
                    (Some("Threads:"), Some(count)) => threads += count,
                    (Some("RssAnon:" | "RssShmem:" | "VmSwap:"), Some(kb)) => memory_kb += kb,
                    _ => {}
                }
            }
        }
        within(threads, MOST_THREADS, Cause::Processes, " threads")?;
        within(memory_kb / 1024, self.memory_mb, Cause::Memory, " MiB")
    }
}

fn within(used: u64, most: u64, cause: Cause, unit: &str) -> Result<(), Fault> {
    if used <= most { Ok(()) } else { Err(Fault::new(cause, format!("> {most}{unit}"))) }
}

fn members(leader: Pid) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    all.filter(|&process| is_in_group(process, leader)).collect()
}

#[allow(unsafe_code)]
fn is_in_group(process: Pid, leader: Pid) -> bool {
    // SAFETY: the call touches no memory. Kernel threads are in group 0, which `Pid` cannot hold.
    unsafe { libc::getpgid(process.as_raw_pid()) == leader.as_raw_pid() }
}

fn count_files(folder: &Path) -> Result<(), Fault> {
    let (mut files, mut bytes, mut folders) = (0, 0, vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            (files, bytes) = (files + 1, bytes + metadata.len());
            within(files, MOST_FILES, Cause::Disk, "")?;
            within(bytes / MIB, MOST_DISK_MB, Cause::Disk, " MiB")?;
            folders.extend(metadata.is_dir().then(|| entry.path()));
        }
    }
    Ok(())
}
