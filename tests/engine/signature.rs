//! Play changes only on purpose.

use std::process::Command;

/// A commit that moves a signature gives the match that shows its change to be a gain.
#[test]
fn the_bench_has_its_signature() {
    let (arguments, signature): (&[&str], _) = if std::env::var_os("LONG_RUN").is_some() {
        (&["bench"], "signature: 1bf0d0ab4c5826a8")
    } else {
        (&["bench", "--nodes", "30000"], "signature: 3d620440f8045889")
    };
    let bench = Command::new(env!("CARGO_BIN_EXE_gomoku")).args(arguments).output().unwrap();
    let output = String::from_utf8(bench.stdout).unwrap();
    assert_eq!(output.lines().find(|line| line.starts_with("signature")), Some(signature));
}
