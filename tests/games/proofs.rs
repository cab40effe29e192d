//! `gomoku solve` and `gomoku verify`.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Output, gomoku, output};

fn run_in(folder: &TempDir, args: &str) -> Output {
    output(gomoku(args).current_dir(folder))
}

fn solve(folder: &TempDir, args: &str) -> Value {
    serde_json::from_str(&run_in(folder, &format!("solve --json {args}")).success()).unwrap()
}

#[test]
fn a_win_a_loss_and_a_draw_are_proved_and_verified() {
    for (position, verdict, claim) in [
        ("--size 15x15 e5a1f5o1g6a15g7o15", "win", "a win for white"),
        ("--size 15x15 e5a1f5o1g6a15g7o15g5", "loss", "a win for white"),
        ("--size 5x6", "draw", "a draw"),
    ] {
        let folder = TempDir::new().unwrap();
        assert_eq!(solve(&folder, &format!("--out proof {position}"))["verdict"], verdict);
        assert!(run_in(&folder, "verify proof").success().contains(claim));
    }
}

#[test]
fn an_unfinished_proof_is_refused_and_goes_on() {
    let folder = TempDir::new().unwrap();
    let first = solve(&folder, "--size 6x6 --out proof --shard 1/2");
    assert_eq!([&first["verdict"], &first["stopped"]], [&json!("unknown"), &json!("shard")]);
    run_in(&folder, "verify proof").refusal("gap");
    solve(&folder, "--size 6x6 --out other --shard 2/2");
    assert_eq!(solve(&folder, "--size 6x6 --out proof --from other")["verdict"], "draw");
    run_in(&folder, "verify proof").success();
}

#[test]
fn running_out_of_time_is_said() {
    let result = solve(&TempDir::new().unwrap(), "--size 12x12 --time-ms 1");
    assert_eq!([&result["verdict"], &result["stopped"]], [&json!("unknown"), &json!("time")]);
}

#[test]
fn no_other_file_is_written_over() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("notes"), "mine").unwrap();
    run_in(&folder, "solve --size 5x5 --out notes").refusal("not a certificate");
    run_in(&folder, "verify notes").refusal("not a certificate");
    solve(&folder, "--size 5x5 --out proof");
    run_in(&folder, "solve --size 5x6 --out proof").refusal("another position");
    run_in(&folder, "solve --size 5x5 --out proof a1").refusal("another position");
    run_in(&folder, "verify proof").success();
}

#[test]
fn a_proof_is_not_replaced_by_an_unfinished_one() {
    // With the prover to move, a small proof is replayed whole before any reply is dealt to a shard.
    let command = "--size 15x15 --book book --out proof h8a1i9";
    let folder = TempDir::new().unwrap();
    solve(&folder, command);
    assert_eq!(solve(&folder, &format!("--shard 1/2 {command}"))["stopped"], "shard");
    run_in(&folder, "verify proof").success();
    run_in(&folder, "verify book").success();
}

#[test]
fn the_table_has_only_what_the_checker_accepts() {
    let folder = TempDir::new().unwrap();
    solve(&folder, "--size 5x6 --out 5x6.gmkp");
    let table = run_in(&folder, "table . --time-ms 0").success();
    assert!(table.contains("| **5** | D | D | ? |"), "{table}");
    assert_eq!(table.matches("? |").count(), 118);
    std::fs::rename(folder.path().join("5x6.gmkp"), folder.path().join("5x7.gmkp")).unwrap();
    run_in(&folder, "table . --time-ms 0").refusal("another position");
}

#[test]
fn certificates_of_the_first_version_are_checked_trimmed_and_built_on() {
    let folder = TempDir::new().unwrap();
    for (name, bytes, claim) in [
        ("draw", &include_bytes!("released/draw.gmkp")[..], "a draw"),
        ("win", include_bytes!("released/win.gmkp"), "a win for white"),
    ] {
        assert_eq!(bytes[4], 1);
        std::fs::write(folder.path().join(name), bytes).unwrap();
        assert!(run_in(&folder, &format!("verify {name}")).success().contains(claim));
    }
    assert_eq!(solve(&folder, "--size 5x7 --from draw")["verdict"], "draw");
    run_in(&folder, "trim draw --out book").refusal("only a win");
    run_in(&folder, "trim win --out book --nodes 1").success();
    assert!(run_in(&folder, "verify book").success().contains("a win for white"));
}

#[test]
fn a_book_is_written_checked_and_gone_on_from() {
    let folder = TempDir::new().unwrap();
    let command = "--size 15x15 --book book --out proof --threads 3 h8h9i9a1h10o1";
    let first = solve(&folder, command);
    let length = |name| folder.path().join(name).metadata().unwrap().len();
    assert!(first["verdict"] == "win" && length("book") < length("proof"));
    assert!(run_in(&folder, "verify book").success().contains("a win for white"));
    assert_eq!(solve(&folder, command)["move"], first["move"]);
}

#[test]
fn one_proof_serves_several_boards_in_the_table() {
    let folder = TempDir::new().unwrap();
    let said = run_in(&folder, "solve --size 6x7 --down-to 5x6 --out 5x6-6x7.gmkp").success();
    assert!(said.contains("every board from 5x6 to 6x7"), "{said}");
    let table = run_in(&folder, "table . --time-ms 0").success();
    assert!(
        table.contains("| **5** | ? | D | D | ? |") && table.contains("| **6** |   | D | D | ? |"),
        "{table}"
    );
    run_in(&folder, "solve --size 6x7 --down-to 7x7").refusal("does not fit");
    run_in(&folder, "solve --size 6x7 --down-to 5x5 a1").refusal("only an empty board");
}
