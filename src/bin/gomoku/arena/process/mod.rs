//! A conversation in lines with a program that cannot be trusted to hold up its end.

mod clock;
mod group;
mod lifeline;
mod log;
mod lookup;
mod wiring;

use std::io::{PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Context;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Signal;

pub use clock::{Clock, TimeLimit};
pub use group::Exit;
use group::Group;
pub use lifeline::Lifeline;
pub use log::Log;
pub use lookup::{SYSTEM_PATH, find_program, is_executable};
use wiring::Pipes;
pub use wiring::Wiring;

use super::sandbox::Warden;
use super::{Cause, Failure, Fault};

/// How long we wait before looking whether the program still lives, and within its limits.
const GLANCE: Duration = Duration::from_millis(20);
/// A glance that takes this long shows that the machine stood still.
const STALL: Duration = Duration::from_millis(120);
/// A longer line is cut here.
const LONGEST_LINE: usize = 16 * 1024;
/// A whole pipe's content.
const PIPE_BYTES: usize = 64 * 1024;

/// A running program. Dropping it ends the program, and all that it started.
pub struct Process {
    group: Group,
    pipes: Pipes,
    warden: Option<Warden>,
    unread: Vec<u8>,
    log: Log,
}

impl Process {
    /// Starts `command`, which is confined if it has a `warden`. What it prints goes to `log`.
    pub fn spawn(
        mut command: Command,
        wiring: Wiring,
        mut warden: Option<Warden>,
        log: &Log,
    ) -> Result<Self, Failure> {
        let pipes = wiring.connect(&mut command).context("cannot make pipes for a player")?;
        if warden.is_none() {
            command.process_group(0);
        }
        let group = Group::spawn(command)?;
        warden.iter_mut().for_each(Warden::begin);
        Ok(Self { group, pipes, warden, unread: Vec::new(), log: log.clone() })
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Sends `lines`, and lets the program run.
    pub fn send(&mut self, lines: &str) {
        // A program that no longer reads is found out by `receive`.
        let _ = self.pipes.requests.write_all(lines.as_bytes());
        self.group.signal(Signal::CONT);
    }

    /// Takes the processor from the program until the next `send`.
    pub fn pause(&mut self) {
        self.group.signal(Signal::STOP);
        // What it printed before its reply may still be in the pipe.
        read_once(&mut self.pipes.output, |bytes| self.log.append(bytes));
    }

    /// The next line that is not blank. It may end in LF, CR or both.
    pub fn receive(&mut self, clock: &Clock) -> Result<String, Failure> {
        self.run_until(clock, Self::take_line)?.map_err(|exit| {
            Failure::player(Cause::Crash, format!("{exit}\n{}", self.log.last_words()))
        })
    }

    /// Lets the program run to its end.
    pub fn finish(&mut self, clock: &Clock) -> Result<Exit, Failure> {
        let Err(exit) = self.run_until(clock, |_| None::<std::convert::Infallible>)?;
        Ok(exit)
    }

    /// Lets the program run for `time`, or until it exits.
    pub fn linger(&mut self, time: Duration) -> Result<(), Failure> {
        match self.finish(&Clock::for_setup(time, Cause::Timeout)) {
            Ok(_) | Err(Failure::Player(Fault { cause: Cause::Timeout, .. })) => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    /// Serves the program until `find` has something, or the program has exited.
    fn run_until<T>(
        &mut self,
        clock: &Clock,
        find: impl Fn(&mut Self) -> Option<T>,
    ) -> Result<Result<T, Exit>, Failure> {
        loop {
            let left = clock.left()?;
            if let Some(found) = find(self) {
                return Ok(Ok(found));
            }
            let glance = Instant::now();
            // Looked at before reading, so that an answer given just before the exit counts.
            let exit = self.group.exit();
            if let Some(warden) = &mut self.warden {
                warden.inspect(self.group.leader()).map_err(Failure::Player)?;
            }
            let has_read =
                self.serve(if exit.is_some() { Duration::ZERO } else { left.min(GLANCE) })?;
            if let Some(exit) = exit.filter(|_| !has_read) {
                return Ok(Err(exit));
            }
            if glance.elapsed() > STALL {
                clock.note_stall();
            }
        }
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

    /// Waits up to `wait` for the program to print or to need its warden. Tells if it printed.
    fn serve(&mut self, wait: Duration) -> anyhow::Result<bool> {
        let Pipes { replies, output, .. } = &mut self.pipes;
        // With both pipes closed only the exit is left to wait for, and it is near.
        let closed = replies.is_none() && output.is_none();
        let wait = if closed { wait.min(Duration::from_millis(1)) } else { wait };
        let sources = [
            replies.as_ref().filter(|_| self.unread.len() < PIPE_BYTES).map(AsFd::as_fd),
            output.as_ref().map(AsFd::as_fd),
            self.warden.as_ref().and_then(Warden::gate),
        ];
        let [at_replies, at_output, at_gate] = wait_for(sources, wait)?;
        if !at_replies.is_empty() {
            read_once(replies, |bytes| self.unread.extend(bytes));
        }
        if !at_output.is_empty() {
            read_once(output, |bytes| self.log.append(bytes));
        }
        if at_gate.contains(PollFlags::IN) {
            self.warden.iter_mut().for_each(Warden::admit);
        }
        Ok(!(at_replies | at_output).is_empty())
    }
}

/// Waits up to `wait` until something happens at one of `sources`, and tells what at each.
fn wait_for(
    sources: [Option<BorrowedFd<'_>>; 3],
    wait: Duration,
) -> anyhow::Result<[PollFlags; 3]> {
    let mut polled: Vec<_> =
        sources.iter().flatten().map(|source| PollFd::new(source, PollFlags::IN)).collect();
    match poll(&mut polled, Some(&Timespec::try_from(wait)?)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error).context("cannot wait for a player"),
    }
    let mut events = polled.iter().map(PollFd::revents);
    Ok(sources.map(|source| source.and_then(|_| events.next()).unwrap_or(PollFlags::empty())))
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
