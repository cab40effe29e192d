//! A program and all that it starts, paused and ended as one.

use std::io::{self, ErrorKind};
use std::process::Command;

use anyhow::Context;
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::Lifeline;
use crate::arena::{Cause, Failure};

/// A process group, which ends when this is dropped or when our own process is killed.
pub struct Group {
    leader: Pid,
    lifeline: Option<Lifeline>,
}

impl Group {
    /// Runs `command`, which must make itself the leader of a new group.
    pub fn spawn(mut command: Command) -> Result<Self, Failure> {
        // Orphans then come to us and not to init, so that `drop` can wait for every member.
        process::set_child_subreaper(Some(process::getpid())).context("cannot adopt orphans")?;
        let child = command.spawn().map_err(|error| blame(&command, error))?;
        let mut group = Self { leader: Pid::from_child(&child), lifeline: None };
        group.lifeline = Some(Lifeline::new(r#"kill -s KILL -- "-$1""#, child.id().to_string())?);
        Ok(group)
    }

    pub fn leader(&self) -> Pid {
        self.leader
    }

    pub fn signal(&self, signal: Signal) {
        // It fails only if every member has already gone.
        let _ = process::kill_process_group(self.leader, signal);
    }

    /// How the leader ended, if it has. It stays a zombie, so that its id is not reused.
    pub fn exit(&self) -> Option<Exit> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = process::waitid(WaitId::Pid(self.leader), options).ok()??;
        status.exit_status().map(Exit::Status).or(status.terminating_signal().map(Exit::Signal))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        let _ = process::kill_process(self.leader, Signal::KILL);
        // It must be gone before the leader is, whose id could then be reused.
        self.lifeline = None;
        while let Ok(_) | Err(Errno::INTR) = process::waitpgid(self.leader, WaitOptions::empty()) {}
    }
}

/// A file that is no program is the player's fault; a lack of memory or processes is not.
fn blame(command: &Command, error: io::Error) -> Failure {
    let unfit = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied)
        || matches!(
            Errno::from_io_error(&error),
            Some(
                Errno::NOEXEC
                    | Errno::LIBBAD
                    | Errno::TOOBIG
                    | Errno::LOOP
                    | Errno::NOTDIR
                    | Errno::ISDIR
            )
        );
    let action = format!("cannot run {}", command.get_program().display());
    if unfit {
        Failure::player(Cause::Startup, format!("{action}: {error}"))
    } else {
        anyhow::Error::new(error).context(action).into()
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Status(status) => write!(f, "exit status {status}"),
            Self::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "signal {name}"),
                None => write!(f, "signal {signal}"),
            },
        }
    }
}
