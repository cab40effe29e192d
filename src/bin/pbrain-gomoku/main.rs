//! The engine behind the Gomocup protocol.

mod brain;
mod command;
mod info;
mod lines;
mod stones;
mod swap2;
mod thinker;
mod yixin;

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use clap::Parser;
use gomoku::Stopper;

use brain::Brain;
use command::{Command, Commands};
use yixin::Extension;

/// An `END` that follows the previous command this closely comes from a script, which wants its
/// answers. A later one comes from a manager that has stopped listening.
const SCRIPT_GAP: Duration = Duration::from_millis(100);
/// How long a script's searches may go on after its `END`. Managers wait about a second.
const SCRIPT_GRACE: Duration = Duration::from_millis(600);

/// Plays Gomoku, renju and caro for a Gomocup manager or Yixin-Board, over standard input and output.
///
/// To try it, type `START 15` and then `TURN 7,7`. `END` quits.
#[derive(Parser)]
#[command(name = "pbrain-gomoku", version)]
struct Arguments {}

fn main() {
    Arguments::parse();
    #[cfg(unix)]
    thread::spawn(exit_when_unheard);
    let mut brain = Brain::default();
    let (sender, commands) = mpsc::channel();
    thread::spawn(move || listen(sender));
    for (command, stopper) in commands {
        let answer = brain.answer(command, stopper);
        if !answer.is_empty() && writeln!(io::stdout(), "{answer}").is_err() {
            return;
        }
    }
}

/// Ends the program once no one reads its output, as when the manager has died. The end of the
/// input shows nothing, since a piped script ends long before its answers do.
#[cfg(unix)]
#[allow(unsafe_code)]
fn exit_when_unheard() {
    // Asked for no event, `poll` still reports an error or a hang-up.
    let mut output = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
    // SAFETY: the call is given one `pollfd`, which outlives it.
    while unsafe { libc::poll(&raw mut output, 1, -1) } < 0 {
        if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return;
        }
    }
    if output.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
        process::exit(0);
    }
}

/// Reads on while the brain thinks, so that `END` and `YXSTOP` are obeyed at any time.
fn listen(sender: Sender<(Command, Stopper)>) {
    let (mut previous, mut stopper) = (Instant::now(), Stopper::default());
    for command in Commands::new(io::stdin().lock()) {
        if command == Command::End {
            if previous.elapsed() > SCRIPT_GAP {
                process::exit(0);
            }
            drop(sender);
            thread::sleep(SCRIPT_GRACE);
            return stopper.stop();
        }
        // It ends the searches that were asked for before it, begun or not, and no later one.
        if command == Command::Yixin(Extension::Stop) {
            mem::take(&mut stopper).stop();
        }
        if sender.send((command, stopper.clone())).is_err() {
            return;
        }
        previous = Instant::now();
    }
}
