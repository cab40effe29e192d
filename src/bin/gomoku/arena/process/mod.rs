//! A conversation in lines with a program that cannot be trusted to hold up its end.

mod clock;
mod diagnosis;
mod log;
mod warden;

use std::process::Command;
use std::time::{Duration, Instant};

use gomoku::records::{Origin, decode};

pub use clock::{Clock, GameClock, GameTime, TimeLimit};
use diagnosis::Symptoms;
pub use log::Log;
use warden::Warden;

use super::fault::phrases::CANNOT_RUN;
use super::system::{Child, Exit, FileAccess, Sandbox, StartError, Wiring};
use super::{Cause, Failure, Fault};

/// How long we wait before looking whether the program still lives, and within its limits.
const GLANCE: Duration = Duration::from_millis(20);
/// A glance that takes this long shows that the machine stood still.
const STALL: Duration = Duration::from_millis(120);
/// A longer line is cut here.
const LONGEST_LINE: usize = 16 * 1024;
/// No more replies are read while this many bytes of them wait.
const MOST_UNREAD: usize = 64 * 1024;
/// A program that reads the keyboard as it loads, and prints this much, is a menu in a loop.
const ENDLESS_MENU_BYTES: usize = 256 * 1024;

/// What an untrusted program is held to.
pub struct Confinement<'a> {
    pub sandbox: &'a Sandbox,
    pub files: FileAccess<'a>,
    pub memory_mb: u64,
}

/// A running program. Dropping it ends the program, and all that it started.
pub struct Process {
    child: Child,
    warden: Option<Warden>,
    unread: Vec<u8>,
    log: Log,
    /// What it has printed since the last request, and whether it had read the keyboard by then.
    recent: Log,
    had_read_keyboard: bool,
}

impl Process {
    /// Starts `command`. What it prints goes to `log`.
    pub fn spawn(
        command: Command,
        wiring: Wiring,
        confinement: Option<&Confinement<'_>>,
        log: &Log,
    ) -> Result<Self, Failure> {
        let action = format!("{CANNOT_RUN} {}", command.get_program().display());
        let child = Child::spawn(command, wiring, confinement.map(|to| (to.sandbox, &to.files)));
        let child = child.map_err(|error| match error {
            StartError::NoProgram(why) => {
                Failure::player(Cause::Startup, format!("{action}: {why}"))
            }
            StartError::Machine(error) => error.context(action).into(),
        })?;
        Ok(Self {
            child,
            warden: confinement.map(|to| Warden::new(to.memory_mb, to.files.writable)),
            unread: Vec::new(),
            log: log.clone(),
            recent: Log::default(),
            had_read_keyboard: false,
        })
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Sends `lines`, and lets the program run. One that no longer reads is found out by `receive`.
    pub fn send(&mut self, lines: &str) {
        (self.recent, self.had_read_keyboard) = (Log::default(), self.child.has_read_keyboard());
        self.child.send(lines.as_bytes());
        self.child.resume();
    }

    /// Takes the processor from the program until the next `send`.
    pub fn pause(&mut self) {
        self.child.pause();
        // What it printed before its reply may still be in the pipe.
        let mut output = Vec::new();
        self.child.read_output(&mut output);
        self.keep(&output);
    }

    /// The next line that is not blank. It may end in LF, CR or both.
    pub fn receive(&mut self, clock: &Clock) -> Result<String, Failure> {
        self.run_until(clock, Self::take_line)?.map_err(|exit| {
            let fault = Fault::new(Cause::Crash, format!("{exit}\n{}", self.log.last_words()));
            Failure::Player(Fault { in_doubt: exit == Exit::Killed, ..fault })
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

    /// `failure`, with what the program did since the last request if that explains it.
    pub fn explain(&self, failure: Failure) -> Failure {
        let Failure::Player(fault) = failure else { return failure };
        let symptoms = Symptoms {
            printed: &self.recent.text(),
            has_read_keyboard: self.child.has_read_keyboard() && !self.had_read_keyboard,
            memory_mb: self.warden.as_ref().map(|warden| warden.memory_mb),
            used_mb: self.warden.as_ref().map_or(0, |warden| warden.used_mb),
        };
        Failure::Player(symptoms.explain(fault))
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
            let exit = self.child.exit();
            if let Some(warden) = &mut self.warden {
                warden.inspect(&mut self.child).map_err(Failure::Player)?;
            }
            if clock.is_for_startup() && self.is_endless_menu() {
                return Err(Failure::player(Cause::Startup, ""));
            }
            let wait = if exit.is_some() { Duration::ZERO } else { left.min(GLANCE) };
            let replies = Some(&mut self.unread).filter(|unread| unread.len() < MOST_UNREAD);
            let mut output = Vec::new();
            let has_read = self.child.serve(wait, replies, &mut output)?;
            self.keep(&output);
            if let Some(exit) = exit.filter(|_| !has_read) {
                return Ok(Err(exit));
            }
            if glance.elapsed() > STALL {
                clock.note_stall();
            }
        }
    }

    fn is_endless_menu(&self) -> bool {
        self.recent.printed_bytes() > ENDLESS_MENU_BYTES && self.child.has_read_keyboard()
    }

    fn keep(&self, output: &[u8]) {
        self.log.append(output);
        self.recent.append(output);
    }

    fn take_line(&mut self) -> Option<String> {
        let blank = self.unread.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        self.unread.drain(..blank);
        let end = self.unread.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let end = end.or((self.unread.len() >= LONGEST_LINE).then_some(LONGEST_LINE))?;
        let line = decode(&self.unread[..end], Origin::Western).trim().to_owned();
        self.unread.drain(..end);
        Some(line)
    }
}
