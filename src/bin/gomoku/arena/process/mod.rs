//! A conversation in lines with a program that cannot be trusted to hold up its end.

mod clock;
mod group;
mod log;
mod lookup;

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use anyhow::Context;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Signal;

pub use clock::{Clock, TimeLimit};
use group::Group;
pub use log::Log;
pub use lookup::{find_program, is_executable};

use super::{Cause, Failure};

/// How long we wait before looking whether the program still lives.
const GLANCE: Duration = Duration::from_millis(20);
/// A longer line is cut here.
const LONGEST_LINE: usize = 16 * 1024;
/// A whole pipe's content.
const PIPE_BYTES: usize = 64 * 1024;

/// A running program. Dropping it ends the program, and all that it started.
pub struct Process {
    group: Group,
    requests: PipeWriter,
    replies: Option<PipeReader>,
    output: Option<PipeReader>,
    unread: Vec<u8>,
    log: Log,
}

impl Process {
    /// Starts `command`, to talk over its standard input and output. Its errors go to `log`.
    pub fn spawn(mut command: Command, log: &Log) -> Result<Self, Failure> {
        let pipe = || io::pipe().context("cannot make a pipe");
        let ((its_requests, requests), (replies, its_replies)) = (pipe()?, pipe()?);
        let (output, its_output) = pipe()?;
        // A program that reads nothing must not block us.
        rustix::io::ioctl_fionbio(&requests, true).context("cannot set up a pipe")?;
        command.stdin(its_requests).stdout(its_replies).stderr(its_output).process_group(0);
        Ok(Self {
            group: Group::spawn(command)?,
            requests,
            replies: Some(replies),
            output: Some(output),
            unread: Vec::new(),
            log: log.clone(),
        })
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Sends `lines`, and lets the program run.
    pub fn send(&mut self, lines: &str) {
        // A program that no longer reads is found out by `receive`.
        let _ = self.requests.write_all(lines.as_bytes());
        self.group.signal(Signal::CONT);
    }

    /// Takes the processor from the program until the next `send`.
    pub fn pause(&mut self) {
        self.group.signal(Signal::STOP);
    }

    /// The next line that is not blank. It may end in LF, CR or both.
    pub fn receive(&mut self, clock: &Clock) -> Result<String, Failure> {
        loop {
            let left = clock.left()?;
            if let Some(line) = self.take_line() {
                return Ok(line);
            }
            // Looked at before reading, so that an answer given just before the exit counts.
            let exit = self.group.exit();
            let wait = if exit.is_some() { Duration::ZERO } else { left.min(GLANCE) };
            if !self.read(wait)?
                && let Some(exit) = exit
            {
                let detail = format!("{exit}\n{}", self.log.last_words());
                return Err(Failure::player(Cause::Crash, detail));
            }
        }
    }

    /// Lets the program run for `time`, or until it exits.
    pub fn linger(&mut self, time: Duration) -> anyhow::Result<()> {
        let clock = Clock::for_setup(time, Cause::Timeout);
        while let (Ok(left), None) = (clock.left(), self.group.exit()) {
            self.read(left.min(GLANCE))?;
        }
        Ok(())
    }

    fn take_line(&mut self) -> Option<String> {
        let blank = self.unread.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        self.unread.drain(..blank);
        let end = self.unread.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let end = end.or((self.unread.len() >= LONGEST_LINE).then_some(LONGEST_LINE))?;
        let line = String::from_utf8_lossy(&self.unread[..end]).trim().to_owned();
        self.unread.drain(..end);
        Some(line)
    }

    /// Waits up to `wait` for replies or output, and tells whether any came.
    fn read(&mut self, wait: Duration) -> anyhow::Result<bool> {
        // With both pipes closed only the exit is left to wait for, and it is near.
        let closed = self.replies.is_none() && self.output.is_none();
        let wait = if closed { wait.min(Duration::from_millis(1)) } else { wait };
        let wants_replies = self.unread.len() < PIPE_BYTES;
        let pipes = [self.replies.as_ref().filter(|_| wants_replies), self.output.as_ref()];
        let [replies_ready, output_ready] = readable(pipes, wait)?;
        if replies_ready {
            read_once(&mut self.replies, |bytes| self.unread.extend(bytes));
        }
        if output_ready {
            read_once(&mut self.output, |bytes| self.log.append(bytes));
        }
        Ok(replies_ready || output_ready)
    }
}

/// Waits up to `wait` until one of `pipes` can be read, and tells which can.
fn readable(pipes: [Option<&PipeReader>; 2], wait: Duration) -> anyhow::Result<[bool; 2]> {
    let mut polled: Vec<_> =
        pipes.into_iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
    match poll(&mut polled, Some(&Timespec::try_from(wait)?)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error).context("cannot wait for a player"),
    }
    let mut ready = polled.iter().map(|pipe| !pipe.revents().is_empty());
    Ok(pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true)))
}

/// Gives `keep` what `pipe` holds, and closes the pipe at its end.
fn read_once(pipe: &mut Option<PipeReader>, keep: impl FnOnce(&[u8])) {
    let mut buffer = vec![0; PIPE_BYTES];
    match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
        Some(Ok(0)) => *pipe = None,
        Some(Ok(count)) => keep(&buffer[..count]),
        Some(Err(_)) | None => {}
    }
}
