//! `gomoku match` and `gomoku openings`.

use gomoku::game::{Board, parse_moves};
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, printed};

/// A Gomocup program that notes what it hears, and does `on_move` when asked for a move.
pub fn mock(on_move: &str) -> String {
    format!(
        "#!/bin/sh\nwhile read -r line; do echo \"$line\" >>heard; case $line in\n\
         *START*) echo OK;;\nBEGIN|TURN*|DONE) {on_move};;\nEND) exit;;\nesac; done\n"
    )
}

pub fn result(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.succeed(&format!("match --json {arguments}")).out).unwrap()
}

fn moves_in(sgf: &str) -> Vec<String> {
    let nodes = sgf.split(';').filter(|node| node.starts_with("B[") || node.starts_with("W["));
    nodes.map(|node| node[..5].to_owned()).collect()
}

#[test]
fn a_seed_and_a_node_limit_repeat_a_match() {
    let desk = Desk::new();
    let play = |file: &str| {
        let arguments = "engine engine:node_limit=50 --size 10x7 --nodes 500 --games 4 --seed 7";
        (result(&desk, &format!("{arguments} --save {file}")), desk.read(file))
    };
    let ((first, first_games), (second, second_games)) = (play("1.sgf"), play("2.sgf"));
    let total: u64 =
        ["wins", "draws", "losses"].iter().map(|key| first[key].as_u64().unwrap()).sum();
    assert_eq!((total, &first["pairs"]), (4, &second["pairs"]));
    assert!(moves_in(&first_games).len() >= 4 * 9);
    assert_eq!(moves_in(&first_games), moves_in(&second_games));
}

#[test]
fn our_gomocup_program_plays_a_rectangle() {
    let desk = Desk::new();
    desk.write("openings.txt", "b3c4\n");
    let program = env!("CARGO_BIN_EXE_pbrain-gomoku");
    let arguments =
        format!("'{program}' engine --size 7x5 --nodes 200 --games 2 --openings openings.txt");
    let result = result(&desk, &arguments);
    assert_eq!([&result["sides"][0]["forfeits"], &result["games"]], [&json!(0), &json!(2)]);
}

#[test]
fn a_program_hears_columns_first_and_its_own_settings() {
    let desk = Desk::new();
    desk.write_program("pbrain-mock", &mock("printf 'MESSAGE a\\nb\\r0,8\\r'"));
    desk.write("openings.txt", "b3c4\n");
    let sides = "pbrain-mock:time_ms=9000,threads=2,info.depth=3 engine";
    let printed = desk
        .succeed(&format!("match {sides} --size 9x6 --nodes 50 --games 2 --openings openings.txt"));
    let heard = desk.read("heard");
    for part in ["RECTSTART 6,9\n", "timeout_turn 9000\n", "thread_num 2\n", "INFO depth 3\n"] {
        assert_has(&heard, part);
    }
    assert_has(&heard, "BOARD\n1,2,1\n2,3,2\nDONE\nINFO time_left 2147483647\nTURN ");
    assert_has(&printed.err, "played on an occupied cell: (8, 0)");
}

#[test]
fn forfeits_are_named_and_stay_out_of_the_elo() {
    let desk = Desk::new();
    desk.write("openings.txt", "b3c4\n");
    for (on_move, time_ms, cause) in [
        ("echo 99999999999,0", 9000, "played off the board"),
        ("echo ERROR no", 9000, "raised an error: ERROR no"),
        ("exit 3", 9000, "crashed or exited: exit status 3"),
        ("sleep 60", 20, "ran out of time"),
        ("echo h8", 500, "not a move: h8"),
    ] {
        desk.write_program("pbrain-mock", &mock(on_move));
        let sides = format!("pbrain-mock:time_ms={time_ms} engine");
        let printed =
            desk.succeed(&format!("match {sides} --nodes 50 --games 2 --openings openings.txt"));
        assert_has(&printed.err, cause);
        assert_has(&printed.out, "Wins 0, draws 0, losses 0\nElo unknown over 0 pairs");
        assert_has(&printed.out, "forfeits 2\n");
    }
}

#[test]
fn a_side_that_cannot_play_is_refused() {
    let desk = Desk::new();
    desk.write_program(
        "pbrain-square",
        "#!/bin/sh\nread -r _; echo ERROR no rectangles; read -r _",
    );
    for (side, message) in [
        ("engine:thread=2", "there is no option \"thread\""),
        ("engine:level=high", "level must be a whole number"),
        ("./pbrain-absent", "there is no program"),
        ("pbrain-square:depth=2", "no setting \"depth\""),
        ("pbrain-square", "did not start: ERROR no rectangles"),
    ] {
        assert_has(&desk.fail(&format!("match {side} engine --size 10x7 --nodes 50")).err, message);
    }
}

#[test]
fn a_match_of_nothing_but_forfeits_stops_early_with_the_cause() {
    let desk = Desk::new();
    desk.write_program("pbrain-mock", &mock("echo 99,0"));
    let said = desk.fail("match engine pbrain-mock --nodes 50 --empty --games 100").err;
    assert_has(&said, "the first 4 games were all forfeited");
    assert_has(&said, "stopped: pbrain-mock played off the board: (0, 99)\n");
    // One more pair may have been under way.
    assert!(desk.read("heard").matches("START").count() <= 6);
}

#[test]
fn a_program_that_hangs_under_a_node_limit_is_spoken_of_and_then_forfeits() {
    let desk = Desk::new();
    desk.write_program("pbrain-mock", &mock("[ -e slept ] && exit; : >slept; sleep 600"));
    let said =
        desk.succeed("match pbrain-mock engine --nodes 50 --empty --games 2 --hang-ms 7000").err;
    assert_has(&said, "waiting for pbrain-mock: ");
    assert_has(&said, "it forfeits at 7 s (--hang-ms)");
    assert_has(&said, "pbrain-mock ran out of time: > 7000 ms");
}

#[test]
fn bad_bounds_of_the_sequential_test_are_refused_for_their_own_reason() {
    let desk = Desk::new();
    for (bounds, reason) in [
        ("0,2000", "from -1000 to 1000"),
        ("-inf,0", "from -1000 to 1000"),
        ("10,0", "the lower first"),
        ("5", "give two differences"),
        ("0,nan", "give two differences"),
    ] {
        let output = desk.command(&format!("match engine engine --sprt={bounds}")).output();
        assert_has(&printed(output.unwrap(), 2).err, reason);
    }
}

#[test]
fn a_network_file_is_a_side() {
    let desk = Desk::new();
    let embedded = include_bytes!("../../src/eval/networks/freestyle.gmkn");
    desk.write("same.bin", embedded);
    // The magic number and the version, and then no knowledge at all.
    desk.write("blank.bin", [&embedded[..8], &vec![0; embedded.len() - 8]].concat());
    desk.write("cut.bin", &embedded[..100]);
    let moves = |side: &str| {
        desk.write("games.sgf", "");
        desk.succeed(&format!(
            "match {side} scorer --size 9x9 --nodes 50 --games 2 --seed 1 --save games.sgf"
        ));
        moves_in(&desk.read("games.sgf"))
    };
    assert_eq!(moves("engine"), moves("same.bin"));
    assert_eq!(moves("engine:network=blank.bin"), moves("blank.bin"));
    assert_ne!(moves("engine"), moves("blank.bin"));
    assert_has(&desk.fail("match cut.bin engine").err, "cannot read cut.bin");
}

#[test]
fn the_sequential_test_stops_a_match_early() {
    let desk = Desk::new();
    desk.write("openings.txt", "c3\n");
    let sides = "engine:seed=1 engine:seed=1 --size 5x5 --nodes 50";
    let result =
        result(&desk, &format!("{sides} --sprt 0,200 --games 200 --openings openings.txt"));
    assert_eq!(result["sprt"]["passed"], false);
    assert!(result["games"].as_u64().unwrap() < 50, "{result}");
}

#[test]
fn openings_are_legal_distinct_and_repeatable() {
    let desk = Desk::new();
    let list = desk.succeed("openings --size 19x5 --count 4 --seed 3").out;
    desk.succeed("openings --size 19x5 --count 4 --seed 3 --out again.txt");
    assert_eq!(list, desk.read("again.txt"));
    assert_eq!(list.lines().collect::<std::collections::HashSet<_>>().len(), 4);
    for line in list.lines() {
        let board =
            Board::from_moves("19x5".parse().unwrap(), &parse_moves(line).unwrap()).unwrap();
        assert!((3..=6).contains(&board.moves().len()));
    }
}

#[test]
fn without_pauses_a_program_runs_on_its_opponents_turn() {
    let desk = Desk::new();
    // The first answers, and thinks on. The second answers only once that thought is done.
    desk.write_program("pbrain-first", &mock("echo 0,0; sleep 0.5; touch thought"));
    let awaiting = "until [ -e thought ]; do sleep 0.05; done; echo 0,0";
    desk.write_program("pbrain-second", &mock(awaiting));
    let sides = "match pbrain-first pbrain-second --size 5x5 --empty --as white --games 2";
    let paused = desk.succeed(&format!("{sides} --time-ms 1000")).err;
    assert_has(&paused, "pbrain-second ran out of time");
    let running = desk.succeed(&format!("{sides} --time-ms 60000 --no-pause")).err;
    assert_has(&running, "pbrain-second played on an occupied cell");
}

#[test]
fn without_pauses_the_engine_plays_the_same_games() {
    let desk = Desk::new();
    let play = |file: &str, option: &str| {
        let arguments = "engine engine --size 10x7 --nodes 200 --games 2 --seed 7";
        desk.succeed(&format!("match {arguments} --save {file} {option}"));
        moves_in(&desk.read(file))
    };
    assert_eq!(play("paused.sgf", ""), play("running.sgf", "--no-pause"));
}

#[test]
fn a_games_clock_runs_down_and_is_told() {
    let desk = Desk::new();
    desk.write_program("pbrain-mock", &mock("echo 0,0"));
    let options = "--nodes 50 --empty --as white --games 2";
    desk.succeed(&format!("match pbrain-mock:game_ms=60000,increment_ms=500000 engine {options}"));
    let heard = desk.read("heard");
    assert_has(&heard, "timeout_turn 60000\nINFO timeout_match 60000\n");
    let told = heard.lines().filter_map(|line| line.strip_prefix("INFO time_left ")?.parse().ok());
    let left: Vec<u32> = told.collect();
    assert!(left[0] == 60_000 && (500_000..=560_000).contains(&left[1]), "{left:?}");

    desk.write_program("pbrain-mock", &mock("sleep 60"));
    let said = desk.succeed(&format!("match pbrain-mock:game_ms=20,time_ms=9000 engine {options}"));
    assert_has(&said.err, "ran out of time: > 20 ms for the whole game");
}

#[test]
fn lines_end_in_crlf_on_request() {
    let desk = Desk::new();
    desk.write_program("pbrain-mock", &mock("echo 0,0").replace("BEGIN|", "BEGIN?|"));
    desk.succeed("match pbrain-mock engine --nodes 50 --empty --games 2 --crlf");
    let heard = desk.read("heard");
    assert!(
        heard.contains("TURN") && heard.split_inclusive('\n').all(|line| line.ends_with("\r\n"))
    );
}

#[test]
fn a_gauntlet_goes_on_past_a_rival_that_cannot_play() {
    let desk = Desk::new();
    desk.write_program("pbrain-dead", "#!/bin/sh\nread -r _; echo ERROR no; read -r _");
    let said = desk
        .fail("match engine scorer pbrain-dead blocker --size 7x7 --nodes 50 --empty --games 2");
    assert_has(&said.err, "no result against pbrain-dead: pbrain-dead did not start");
    for part in ["engine against scorer: 2 games", "\nblocker      2 ", "\nAll          4 "] {
        assert_has(&said.out, part);
    }
}
