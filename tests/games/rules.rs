//! The commands on games under the other rules, and under the international convention.

use std::fs;

use serde_json::{Value, json};

use crate::play_lines::{final_moves, play, play_in};
use crate::support::{gomoku, output, run};

/// Black has four on row 5, and white's one block, `e5`, is a double three.
const TRAPPED: &str = "e6a5e7b5f6c5g7d5";

/// That game as Gomocup's judge records it, without the foul.
fn judged() -> String {
    let psq = run("convert - --to psq --rule renju", TRAPPED).success();
    psq.replace("-1,Renju", "1,Renju")
}

#[test]
fn analysis_marks_the_forbidden_points_and_names_the_foul_that_was_left_out() {
    let text = run("analyze - --nodes 500", judged()).success();
    for part in [
        " 5 X X X[X]* .",
        "Rule: renju.\nForbidden to white (*): e5 makes a double three.",
        "white lost: most likely a foul",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    let found = run("analyze - --nodes 500 --json", judged()).success();
    let found: Value = serde_json::from_str(&found).unwrap();
    assert_eq!(
        [&found["rule"], &found["forbidden"], &found["verdict"]],
        [&json!("renju"), &json!([[4, 4]]), &json!("loss")]
    );
    run(&format!("analyze --rule 4 {TRAPPED}e5"), "")
        .refusal("black has won (e5 makes a double three");
}

#[test]
fn a_review_explains_a_foul_whether_or_not_it_was_recorded() {
    let folder = tempfile::tempdir().unwrap();
    for game in [judged(), format!("{TRAPPED}e5")] {
        let mut review = gomoku("review - --rule renju --nodes 200 --threads 1");
        let text = output(review.current_dir(&folder).write_stdin(game)).success();
        let ending = text.lines().rfind(|line| line.starts_with("Move 9, white")).expect(&text);
        assert!(ending.contains("foul") && ending.contains("e5 makes a double three"), "{text}");
        let page = fs::read_to_string(folder.path().join("game-review.html")).unwrap();
        assert!(page.contains("e5 faz um três duplo") && page.contains("e11 makes a double three"));
    }
}

#[test]
fn a_person_is_kept_from_a_forbidden_point_and_keeps_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        play_in(folder.path(), &format!("--rule renju {TRAPPED}"), "e5\nsave a.sgf\nsave a.pos\n");
    assert!(text.contains("e5 makes a double three, which is forbidden to white"), "{text}");
    assert!(text.contains("read it with --rule renju"), "{text}");
    assert_eq!(final_moves(&text).len(), 8);
    let text = play_in(folder.path(), "", "load a.sgf\nnew\nh8\n");
    assert!(text.contains("Forbidden to white") && text.contains("review --rule renju"), "{text}");
}

#[test]
fn a_game_of_another_rule_gets_the_option_that_reads_it() {
    let game = "a3a9b3c9c3e9e3g9f3i9d3k9";
    run(&format!("analyze {game}"), "").refusal("(standard, caro): try --rule standard");
    run("convert - --to sgf --locale pt", game).refusal("tente --rule standard");
    assert!(run("convert - --to sgf --rule standard", game).success().contains("RU[standard]"));
    assert!(
        run("convert - --to pos", "(;RU[Go])").stderr.contains("freestyle; --rule changes that")
    );
}

#[test]
fn pasted_games_are_warned_of_as_files_are() {
    let warnings = |pasted: &str| run(&format!("analyze {pasted} --nodes 50"), "").stderr;
    assert!(warnings("https://a.example/?moves=h8&rule=pente").contains("\"pente\" is unknown"));
    assert!(warnings(&format!("{TRAPPED} 0-1")).contains("try --rule renju"));
}

#[test]
fn proofs_are_refused_under_another_rule() {
    run("solve -", judged()).refusal("proofs are for freestyle alone, and this game is renju");
    run("solve --rule caro --size 5", "").refusal("this game is caro");
}

#[test]
fn pasted_moves_and_links_are_not_taken_for_files() {
    for pasted in ["1.h8i92.g9", "1. H8 I9 2. G9 1/2-1/2", "https://a.example/#/h8i9g9"] {
        assert_eq!(final_moves(&play(pasted, "")), ["h8", "i9", "g9"], "{pasted}");
    }
}

#[test]
fn the_international_convention_has_black_first_and_row_1_at_the_bottom() {
    let text = play("--convention international --size 6x5 --colour black", "a1\n");
    assert!(text.contains("You are black (X)") && text.contains("\n 1 X"), "{text}");
    assert!(text.contains("a b c d e\n 6 ") && text.contains("white played"), "{text}");
    let converted = |args, value| {
        output(gomoku(args).env("GOMOKU_CONVENTION", value).write_stdin("(;SZ[9];B[ba])"))
    };
    assert_eq!(converted("convert - --to pos", "international").success(), "9x9 b9\n");
    assert_eq!(
        converted("convert - --to pos --convention course", "international").success(),
        "9x9 b1\n"
    );
    converted("convert - --to pos", "upside-down").refusal("GOMOKU_CONVENTION");
}
