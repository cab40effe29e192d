//! Runs the `gomoku` command.

use assert_cmd::Command;

/// White wins along the first row of any board.
pub const WON_GAME: &str = "a1a2b1b2c1c2d1d2e1";

pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The command with `args`, which are split at spaces, and none of the user's settings.
pub fn gomoku(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku"));
    command.env_clear().args(args.split_whitespace());
    command
}

pub fn output(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    Output {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run(args: &str, input: impl AsRef<[u8]>) -> Output {
    output(gomoku(args).write_stdin(input.as_ref()))
}

impl Output {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The command must have failed, printing nothing but a message that has `cause` in it.
    #[track_caller]
    pub fn refusal(self, cause: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(1), ""), "expected {cause:?}");
        assert!(self.stderr.contains(cause), "{:?} lacks {cause:?}", self.stderr);
    }
}
