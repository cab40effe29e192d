//! The `gomoku` command: play, analyse, prove, run championships and train.

// First, so that the modules after it see its macro.
#[macro_use]
mod locale;

mod arena;
mod bench;
mod championship;
mod commands;
mod convention;
mod files;
mod fouls;
mod game_files;
mod pages;
mod play;
mod review;
mod shard;
mod solve;
mod suite;
mod train;

use std::error::Error;
use std::io::ErrorKind;
use std::process::ExitCode;

fn main() -> ExitCode {
    if let Some(code) = arena::system::serve_as_helper() {
        return code;
    }
    match commands::Cli::parse_in_locale().run() {
        Ok(code) => code,
        // A reader such as `head` has seen all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let causes: Vec<_> = error.chain().map(tell_cause).collect();
            eprintln!("{}", tr!("error: {}", "erro: {}", causes.join(": ")));
            ExitCode::FAILURE
        }
    }
}

/// The system words its errors in English alone.
fn tell_cause(cause: &(dyn Error + 'static)) -> String {
    let from_system =
        cause.downcast_ref::<std::io::Error>().filter(|io| io.raw_os_error().is_some());
    match from_system.map(std::io::Error::kind) {
        Some(ErrorKind::NotFound) => tr!("{cause}", "esse arquivo não existe"),
        Some(ErrorKind::PermissionDenied) => tr!("{cause}", "permissão negada"),
        Some(ErrorKind::IsADirectory) => tr!("{cause}", "é uma pasta"),
        Some(ErrorKind::StorageFull) => tr!("{cause}", "o disco está cheio"),
        _ => cause.to_string(),
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    // Only a bare error: one with a context came from some other pipe than standard output.
    error.chain().count() == 1
        && error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|io| io.kind() == ErrorKind::BrokenPipe)
}
