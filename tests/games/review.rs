//! `gomoku review`. The page itself is tested in a browser.

use std::fs;

use gomoku::game::{Board, Colour, Outcome, parse_moves};

use crate::support::{gomoku, output};

/// Black ignores an open three at move 6, and white fails to use it at move 7. The board is so
/// narrow that no engine will find an earlier win.
const MOVES: &str = "c1e3d1g4e1i5a3f1";

#[test]
fn forced_wins_that_were_allowed_and_missed_run_to_their_five() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lost.txt"), format!("5x9 {MOVES}")).unwrap();
    let output = output(gomoku("review lost.txt --nodes 2000").current_dir(&folder));
    assert!(output.stderr.contains("Reviewing: "), "{}", output.stderr);
    let text = output.success();
    for (start, remark) in [("Move 6, black i5", "allowed"), ("Move 7, white a3", "missed")] {
        let finding = text.lines().find(|line| line.starts_with(start)).expect(&text);
        let (_, line) = finding.split_once(&format!("{remark} the forced win ")).expect(finding);
        let moves = parse_moves(&format!("c1e3d1g4e1i5{}", line.split(';').next().unwrap()));
        let board = Board::from_moves("5x9".parse().unwrap(), &moves.unwrap()).unwrap();
        assert_eq!(board.outcome(), Some(Outcome::Win(Colour::White)), "{finding}");
    }
    assert!(folder.path().join("lost-review.html").is_file());
}

#[test]
fn the_page_cannot_take_the_place_of_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let review = |args| output(gomoku(args).current_dir(&folder));
    fs::write(folder.path().join("game"), MOVES).unwrap();
    review("review game --out ./game").refusal("would replace the game");
    review("review game --out missing/page.html").refusal("its folder does not exist");
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), MOVES);
}
