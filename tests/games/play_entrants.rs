//! `gomoku play --opponent`

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Output, gomoku, output};

/// A C player that fills the last row of a 9x9 board, from the column that `first` gives.
fn row_filler(first: &str) -> String {
    format!(
        "static int next;
        int gomoku_start(int rows, int cols, int inicia) {{ next = {first}; return 0; }}
        int gomoku_joga(int row, int col, int *out_row, int *out_col) {{
            *out_row = 8;
            *out_col = next++;
            return 0;
        }}"
    )
}

fn play(name: &str, source: &str, args: &str, input: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, source).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(folder.path().join("other.pos"), "9x9 e5e6").unwrap();
    let args = format!("play --opponent {name} --size 9x9 --time-ms 30000 --nodes 100 {args}");
    let path = std::env::var_os("PATH").unwrap();
    output(gomoku(&args).env("PATH", path).current_dir(&folder).write_stdin(input))
}

#[test]
fn a_student_s_player_plays_and_is_led_back_after_an_undo() {
    let text = play("filler.c", &row_filler("0"), "", "a1\nb1\nundo\nc1\nd3\ne5\ng1\n").success();
    assert!(text.contains("filler wins, from a9 to e9."), "{text}");
    assert!(text.ends_with(" a1a9c1b9d3c9e5d9g1e9\n"), "{text}");
}

#[test]
fn a_player_that_cannot_be_led_to_a_position_keeps_its_game() {
    let text = play("filler.c", &row_filler("0"), "", "a1\nload other.pos\nb1\n").success();
    assert!(text.contains("at move 2 it now plays a9, not e6"), "{text}");
    assert!(text.ends_with(" a1a9b1b9\n"), "{text}");
}

#[test]
fn an_illegal_move_forfeits_and_a_new_game_can_follow() {
    let text = play("filler.c", &row_filler("8"), "--colour black", "a1\nswap\na1\n").success();
    assert!(text.contains("You win by forfeit: filler played off the board: (8, 9)"), "{text}");
    assert!(text.ends_with(" a1i9\n"), "{text}");
}

#[test]
fn a_player_that_does_not_compile_gets_the_compiler_s_message() {
    play("filler.c", &row_filler("nowhere"), "", "").refusal("nowhere");
}

#[test]
fn a_gomocup_program_takes_up_any_game() {
    let program = "#!/bin/sh
        while read -r line; do case $line in *START*) echo OK;; DONE*) echo 0,8;; esac; done";
    let text = play("pbrain-corner", program, "other.pos", "a1\n").success();
    assert!(text.ends_with(" e5e6a1a9\n"), "{text}");
}
