//! `gomoku play` with no terminal.

use std::fs;
use std::path::Path;

use crate::support::{gomoku, output};

pub fn play_in(folder: &Path, args: &str, input: impl Into<Vec<u8>>) -> String {
    let mut command = gomoku(&format!("play --nodes 300 --threads 1 {args}"));
    output(command.current_dir(folder).write_stdin(input)).success()
}

pub fn play(args: &str, input: impl Into<Vec<u8>>) -> String {
    play_in(tempfile::tempdir().unwrap().path(), args, input)
}

/// The moves that the game leaves behind.
pub fn final_moves(text: &str) -> Vec<String> {
    let list = text.split_once(" --size ").map_or("", |(_, rest)| rest);
    let list = list.split_whitespace().nth(1).unwrap_or_default();
    gomoku::game::parse_moves(list).unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn either_colour_can_be_played_on_any_board() {
    let as_white = final_moves(&play("--size 5x19", "s5\r\n"));
    assert_eq!((as_white.len(), as_white[0].as_str()), (2, "s5"));
    let as_black = final_moves(&play("--size 20x20 --colour black --level 1", "\n(19, 0)\n"));
    assert_eq!((as_black.len(), as_black[1].as_str()), (3, "a20"));
}

#[test]
fn a_game_is_won_lost_and_reopened() {
    let text = play("--size 9x9 a1a2b1b2c1c2d1d2", "hint\ne1\nf1\nundo\ni9\n");
    let expected = [
        "Hint: e1.",
        "You win, from a1 to e1.",
        "The game is over",
        "You took back e1.",
        "gomoku level 10 wins, from a2 to e2.",
    ];
    let places = expected.map(|part| text.find(part).unwrap_or_else(|| panic!("{part}: {text}")));
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn bad_input_is_explained_and_changes_nothing() {
    let text = play("--size 9x9 a1b1", *b"a1\nz9\n\xff\x1b[2J\nlevel 11\nload nowhere\nsave\n");
    for part in ["a1 is occupied", "off the 9x9", "not a move", "from 1 to 10", "no file nowhere"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert_eq!(final_moves(&text), ["a1", "b1"]);
}

#[test]
fn undo_takes_back_the_reply_too() {
    let text = play("--colour black", "undo\na1\nundo\nquit\nb1\n");
    assert!(text.contains("You have no move to take back."), "{text}");
    assert_eq!(final_moves(&text).len(), 1);
}

#[test]
fn a_saved_game_goes_on_with_its_board_and_colour() {
    let folder = tempfile::tempdir().unwrap();
    let input = "a1\nsave my game.sgf\nsave other.psq\n";
    let saved = final_moves(&play_in(folder.path(), "--size 10x7 --colour black", input));
    for (args, input) in [("", "load my game.sgf\n"), ("other.psq", "")] {
        let text = play_in(folder.path(), args, input);
        assert!(
            text.contains("Your move, as black.\nTo review this game: gomoku review --size 10x7")
        );
        assert_eq!(final_moves(&text), saved);
    }
    assert!(fs::read_to_string(folder.path().join("other.psq")).unwrap().starts_with("Piskvorky"));
}

#[test]
fn a_file_is_replaced_only_when_asked_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    fs::write(&path, "mine").unwrap();
    assert!(play_in(folder.path(), "", "save notes\n").contains("notes exists"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    play_in(folder.path(), "", "save notes\nsave notes\n");
    assert!(fs::read_to_string(&path).unwrap().starts_with("(;FF[4]"));
}
