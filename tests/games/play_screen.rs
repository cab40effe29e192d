//! `gomoku play` on a real terminal: a tmux server of the test's own.

use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Far longer than any step takes on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// Runs the game, then shows whether the terminal's modes are as they were.
const SCRIPT: &str = r#"
before=$(stty -g)
sh -c 'echo $$ > pid; exec "$@"' - "$@"
status=$?
[ "$before" = "$(stty -g)" ] && echo "modes restored, status $status"
read -r _
"#;

struct Terminal(TempDir);

impl Terminal {
    /// `variables` is a list of `NAME=VALUE`.
    fn play(variables: &str, args: &str) -> Self {
        let terminal = Self(tempfile::tempdir().unwrap());
        let start = "-u -f /dev/null new-session -d -x 80 -y 24 sh -c".split(' ');
        let game = ["-", "env", "-i", "TERM=xterm"].into_iter().chain(variables.split_whitespace());
        let game = game.chain([env!("CARGO_BIN_EXE_gomoku"), "play"]).chain(args.split(' '));
        terminal.tmux(start.chain([SCRIPT]).chain(game));
        terminal
    }

    fn command(&self) -> Command {
        let mut command = Command::new("tmux");
        command.current_dir(&self.0).args(["-S", "socket"]);
        command
    }

    fn tmux<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> String {
        let output = self.command().args(args).output().expect("these tests need tmux");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn press(&self, keys: &str) {
        self.tmux(["send-keys"].into_iter().chain(keys.split(' ')));
    }

    /// The screen, once it shows `text`.
    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let screen = self.tmux(["capture-pane", "-p"]);
            if screen.contains(text) {
                return screen;
            }
            assert!(Instant::now() < deadline, "{text:?} is not on the screen:\n{screen}");
            sleep(Duration::from_millis(20));
        }
    }

    fn has_colour(&self) -> bool {
        self.tmux(["capture-pane", "-p", "-e"]).contains("8;5;")
    }

    #[track_caller]
    fn assert_restored(&self, status: i32) {
        self.wait_for(&format!("modes restored, status {status}\n"));
        let modes = "#{alternate_on} #{mouse_any_flag} #{cursor_flag}";
        assert_eq!(self.tmux(["display-message", "-p", modes]), "0 0 1\n");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.command().arg("kill-server").output();
    }
}

#[test]
fn without_colour_keys_and_mouse_play_and_every_mark_shows() {
    let terminal = Terminal::play("NO_COLOR=1", "--size 5x7 --nodes 300 a1a2b1b2c1c2d1d2");
    let screen = terminal.wait_for(" 2  X   X   X  [X]  .");
    assert!(!terminal.has_colour());
    terminal.press("h");
    terminal.wait_for(" 1  O   O   O   O   ?   .");
    terminal.press("Up Up Right Enter");
    terminal.wait_for(" 1  #   #   #   #  [#]  .");
    terminal.wait_for("You win, from a1 to e1.");

    terminal.press("u");
    terminal.wait_for("You took back e1.");
    let (y, row) = screen.lines().enumerate().find(|(_, row)| row.contains(" 5  .")).unwrap();
    let x = row.find('.').unwrap() + 4 * 6;
    terminal.press(&format!("-l \x1b[<0;{};{}M", x + 1, y + 1));
    terminal.wait_for(" 5  .   .   .   .   .   .   O");
    terminal.wait_for("gomoku level 10 wins");

    terminal.press("s lost.pos Enter");
    terminal.wait_for("Saved lost.pos.");
    let saved = fs::read_to_string(terminal.0.path().join("lost.pos")).unwrap();
    assert_eq!(saved, "5x7 a1a2b1b2c1c2d1d2g5e2\n");
    terminal.press("q");
    terminal.assert_restored(0);
}

#[test]
fn while_the_engine_thinks_it_shows_its_view_and_answers_keys_and_resizes() {
    let terminal = Terminal::play("", "--size 20x20 --time-ms 600000 --threads 1 d4p4d16p16");
    terminal.wait_for("Your move, as white.");
    assert!(terminal.has_colour());
    terminal.press(": k11 Enter");
    terminal.wait_for("is thinking...");
    terminal.wait_for("your chances are");
    for (width, height) in [("1", "1"), ("12", "6"), ("50", "14")] {
        terminal.tmux(["resize-window", "-x", width, "-y", height]);
    }
    terminal.wait_for("enter play, u undo");
    terminal.press("u");
    terminal.wait_for("You took back k11.");
    terminal.press("Enter");
    terminal.wait_for("is thinking...");
    terminal.press("C-c");
    terminal.assert_restored(0);
}

#[test]
fn a_signal_restores_the_terminal() {
    for (signal, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
        let terminal = Terminal::play("", "--size 9x9");
        terminal.wait_for("Your move");
        let mut kill = Command::new("sh");
        kill.current_dir(&terminal.0).args(["-c", r#"kill -s "$0" "$(cat pid)""#, signal]);
        assert!(kill.status().unwrap().success());
        terminal.assert_restored(status);
    }
}
