//! `gomoku analyze`

use serde_json::{Value, json};

use crate::support::{WON_GAME, gomoku, output, run};

fn analyze(args: &str, input: &str) -> Value {
    let text = run(&format!("analyze --json --nodes 2000 --threads 1 {args}"), input).success();
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_win_is_given_as_row_and_column_for_the_side_to_move() {
    let found = analyze("--size 5x19 a1a3b1b3c1c3d1d5", "");
    assert_eq!(found["move"], json!([0, 4]));
    assert_eq!(found["line"], json!([[0, 4]]));
    assert_eq!((&found["verdict"], &found["score"]), (&json!("win"), &json!(1000)));
    assert!(found["nodes"].is_u64() && found["millis"].is_u64());
}

#[test]
fn an_open_four_is_a_loss_for_the_other_side() {
    let found = analyze("--size 9x9 c5a1d5a3e5a9f5", "");
    assert_eq!((&found["verdict"], &found["score"]), (&json!("loss"), &json!(-1000)));
}

#[test]
fn a_file_and_a_move_number_give_the_best_several_moves() {
    let found = analyze("- --game 2 --move 2 --lines 4", "9x9 a1\n9x9 e5e6a1a2\n");
    let lines = found["lines"].as_array().unwrap();
    let mut moves: Vec<_> = lines.iter().map(|line| line["move"].to_string()).collect();
    assert_eq!(found["move"], lines[0]["move"]);
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    moves.sort();
    moves.dedup();
    assert_eq!(moves.len(), 4);
}

#[test]
fn set_up_stones_are_analysed_with_their_side_to_move() {
    let found = analyze("-", "(;SZ[7]AB[aa:da]AW[ac:dc]PL[W])");
    assert_eq!(found["move"], json!([2, 4]));
}

#[test]
fn a_seed_and_a_node_limit_repeat_the_analysis() {
    let [first, second] = [(); 2].map(|()| analyze("--seed 7 h8i9", ""));
    assert_eq!((&first["lines"], &first["nodes"]), (&second["lines"], &second["nodes"]));
}

#[test]
fn without_json_it_draws_the_board() {
    let text = run("analyze --nodes 100 --size 5x7 a1 g5", "").success();
    assert!(text.starts_with("   a b c d e f g\n 1 O . "), "{text}");
    assert!(text.contains("Move 3: white (O) to play"), "{text}");
}

#[test]
fn bad_requests_name_their_cause() {
    run("analyze h8h8", "").refusal("move 2: h8 is occupied");
    run("analyze --size 10x7 h8", "").refusal("h8 is off the 10x7 board");
    run("analyze h8 --move 2", "").refusal("there is no move 2");
    run("analyze - --game 2", "9x9 a1").refusal("there is no game 2");
    run("analyze missing.sgf", "").refusal("missing.sgf: No such file");
    run("analyze --time-ms 0", "").refusal("--time-ms");
    run(&format!("analyze {WON_GAME}"), "").refusal("white has won");
    output(gomoku("analyze").env("GOMOKU_THREADS", "many")).refusal("GOMOKU_THREADS");
}
