//! The command among a shell's completions and pipes.

use std::process::Command;

use crate::support::{gomoku, output};

#[test]
fn bash_completes_a_command_and_its_options() {
    let script = output(&mut gomoku("completions bash")).success();
    let complete = |words: &str| {
        let ask = format!(
            "COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _gomoku gomoku \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[*]}}\""
        );
        let run = Command::new("bash").arg("-c").arg(format!("{script}\n{ask}")).output().unwrap();
        String::from_utf8(run.stdout).unwrap()
    };
    assert_eq!(complete("gomoku champ"), "championship\n");
    assert_eq!(complete("gomoku match --spr"), "--sprt\n");
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    for arguments in ["bench --nodes 1", "solve --size 5x5", "analyze --nodes 1 h8"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku"));
        let run = command.args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert!(run.status.success(), "{arguments}: {run:?}");
    }
}
