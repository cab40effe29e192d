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
fn the_table_has_only_what_the_checker_accepts() {
    let folder = TempDir::new().unwrap();
    solve(&folder, "--size 5x6 --out 5x6.gmkp");
    let table = run_in(&folder, "table . --time-ms 0").success();
    assert!(table.contains("| **5** | ? | D | ? |"), "{table}");
    assert_eq!(table.matches("? |").count(), 119);
    std::fs::rename(folder.path().join("5x6.gmkp"), folder.path().join("5x7.gmkp")).unwrap();
    run_in(&folder, "table . --time-ms 0").refusal("another position");
}
