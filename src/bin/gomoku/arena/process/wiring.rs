//! The pipes between a program and us.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};

/// Where a program hears requests and gives replies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    /// On its standard input and output.
    Standard,
    /// On the descriptors that `REFEREE_REQUESTS` and `REFEREE_REPLIES` name. Its input is empty.
    Private,
}

/// Our ends of the pipes. One that has closed is none.
pub struct Pipes {
    pub requests: PipeWriter,
    pub replies: Option<PipeReader>,
    /// All else that the program prints.
    pub output: Option<PipeReader>,
}

impl Wiring {
    pub fn connect(self, command: &mut Command) -> io::Result<Pipes> {
        let ((its_requests, requests), (replies, its_replies)) = (io::pipe()?, io::pipe()?);
        let (output, its_output) = io::pipe()?;
        // A program that reads nothing must not block us, nor one that reads its own pipes.
        ioctl_fionbio(&requests, true)?;
        ioctl_fionbio(&replies, true)?;
        ioctl_fionbio(&output, true)?;
        if self == Self::Standard {
            command.stdin(its_requests).stdout(its_replies);
        } else {
            command.stdin(Stdio::null()).stdout(its_output.try_clone()?);
            hand_over(command, "REFEREE_REQUESTS", its_requests.into());
            hand_over(command, "REFEREE_REPLIES", its_replies.into());
        }
        command.stderr(its_output);
        Ok(Pipes { requests, replies: Some(replies), output: Some(output) })
    }
}

/// Lets this program alone inherit `descriptor`, whose number it finds in `variable`.
#[allow(unsafe_code)]
fn hand_over(command: &mut Command, variable: &str, descriptor: OwnedFd) {
    command.env(variable, descriptor.as_raw_fd().to_string());
    // SAFETY: between fork and exec the closure makes one system call, and allocates nothing.
    unsafe { command.pre_exec(move || Ok(fcntl_setfd(&descriptor, FdFlags::empty())?)) };
}
