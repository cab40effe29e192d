//! Matches, checks and championships under the other rules, and with Swap2.

use serde_json::{Value, json};

use crate::matches::{mock, result};
use crate::support::{Desk, assert_has, c_player};

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-gomoku");

/// A Gomocup program that gives `answers` in turn.
fn scripted(answers: &str) -> String {
    mock("echo \"$1\"; shift").replacen("while", &format!("set -- {answers}\nwhile"), 1)
}

#[test]
fn a_program_is_told_the_rule_and_is_judged_by_it() {
    let desk = Desk::new();
    // White's sixth stone joins six in a row, and black's then makes five.
    desk.write_program("pbrain-six", &scripted("0,0 1,0 2,0 4,0 5,0 3,0"));
    desk.write_program("pbrain-five", &scripted("0,8 1,8 2,8 3,8 8,4 4,8"));
    for (rule, number, wins, fouls) in [
        ("freestyle", 0, 2, 0),
        ("standard", 1, 0, 0),
        ("renju", 4, 0, 2),
        ("caro", 9, 0, 0),
        ("caro-six", 8, 2, 0),
    ] {
        let sides = "pbrain-six pbrain-five --size 9x9 --empty --as white --games 2 --time-ms 9000";
        let printed =
            desk.succeed(&format!("match {sides} --rule {rule} --json --save {rule}.sgf"));
        let result: Value = serde_json::from_str(&printed.out).unwrap();
        assert_eq!(
            [&result["wins"], &result["losses"]],
            [&json!(wins), &json!(2 - wins)],
            "{rule}"
        );
        assert_eq!([&result["sides"][0]["fouls"], &result["sides"][0]["forfeits"]], [fouls, 0]);
        assert_eq!(printed.err.contains("foul at move 11: pbrain-six loses by d1"), fouls > 0);
        assert_has(&desk.read("heard"), &format!("INFO rule {number}\n"));
        let saved = gomoku::records::read(desk.read(&format!("{rule}.sgf")).as_bytes(), None);
        assert_eq!(saved.unwrap().into_games()[0].board.rule().name(), rule);
    }
}

#[test]
fn our_players_commit_no_foul() {
    let desk = Desk::new();
    let sides = format!("attacker two-ply blocker engine:level=1 '{BRAIN}'");
    let gauntlet =
        result(&desk, &format!("{sides} --rule renju --size 9x9 --empty --games 4 --nodes 50"));
    assert_eq!(gauntlet["games"], 16);
    for side in gauntlet["matches"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|one| one["sides"].as_array().unwrap())
    {
        assert_eq!([&side["fouls"], &side["forfeits"]], [0, 0], "{side}");
    }
}

#[test]
fn swap2_gives_each_side_the_colour_that_was_chosen() {
    let desk = Desk::new();
    let three = "'0,0 0,8 1,0'";
    // In each game white completes row 0, and the first seat has won only where it is white.
    for (first, second, wins) in [
        (format!("{three} 2,0 3,0 4,0"), "2,8 4,8 6,8", 2),
        (format!("{three} 2,8 4,8 6,8"), "SWAP 2,0 3,0 4,0", 0),
        (format!("{three} swap 3,0 4,0"), "'2,8 2,0' 4,8 6,8", 2),
        (format!("{three} 4,8 6,8"), "'2,8 2,0' 3,0 4,0", 0),
    ] {
        desk.write_program("pbrain-first", &scripted(&first));
        desk.write_program("pbrain-second", &scripted(second));
        let sides = "pbrain-first pbrain-second:swap2_fields=1 --size 9x9 --games 2 --time-ms 9000";
        let result = result(&desk, &format!("{sides} --swap2 --seat first"));
        assert_eq!([&result["wins"], &result["losses"]], [wins, 2 - wins], "{second}");
    }
    assert_has(&desk.read("heard"), "SWAP2BOARD\n0,0\n0,8\n1,0\n2,8\n2,0\nDONE\n");
    assert_has(&desk.read("heard"), "SWAP2BOARD\n0,0,2\n0,8,1\n1,0,2\nDONE\n");
}

#[test]
fn a_wrong_answer_in_swap2_is_a_forfeit() {
    let desk = Desk::new();
    for (answer, cause) in [
        ("SWAP", "not a move: (in answer to SWAP2BOARD) SWAP"),
        ("'1,1 2,2'", "not a move"),
        ("'1,1 2,2 1,1'", "occupied cell: (1, 1)"),
        ("UNKNOWN", "raised an error: (in answer to SWAP2BOARD) UNKNOWN"),
    ] {
        desk.write_program("pbrain-mock", &scripted(answer));
        let said =
            desk.succeed("match pbrain-mock engine --nodes 50 --games 2 --swap2 --seat first");
        assert_has(&said.err, cause);
        assert_has(&said.out, "forfeits 2\n");
    }
}

#[test]
fn our_program_takes_either_seat_against_random_choices() {
    let desk = Desk::new();
    let sides = format!("'{BRAIN}' engine:swap2=random --swap2 --rule standard");
    let result = result(&desk, &format!("{sides} --size 9x9 --nodes 200 --games 4 --seed 1"));
    assert_eq!([&result["sides"][0]["forfeits"], &result["sides"][1]["forfeits"]], [0, 0]);
}

#[test]
fn a_championship_keeps_its_rule_and_a_foul_is_no_forfeit() {
    let desk = Desk::new();
    // Each fills a row of its own with six, leaving the gap for last, if it has been told the rule.
    let six = "static int made; static const int order[] = {0, 1, 2, 4, 5, 3};\n\
               if (getenv(\"CHAMPIONSHIP_RULE\")[0] != 'r') return -1;\n\
               cell = (white ? 0 : 2 * width) + order[made++]";
    desk.write("class/ana.c", c_player(six));
    desk.write("class/bia.c", c_player(&format!("{six}; cell += 0")));
    desk.write("event.toml", "version = 3\nrule = \"renju\"\nboards = [\"7x7\"]\ntime_ms = 9000\n");
    assert_has(
        &desk.succeed("championship class --config event.toml --out out").err,
        "CHAMPIONSHIP_RULE",
    );
    let grades = desk.read("out/grades.csv");
    assert_has(&grades, "ana,2,1,0,1,0,3,");
    assert!(desk.games("out").iter().all(|game| game["result"] == "black_wins"));
    assert_has(&desk.read("out/report.html"), "\"rule\":\"renju\"");

    desk.succeed("regrade out");
    desk.succeed("appeal out ana");
    assert_eq!(grades, desk.read("out/grades.csv"));
    let changed = desk.fail("championship class --config event.toml --rule caro --out out").err;
    assert_has(&changed, "the rule was renju and not caro");
    assert_has(&desk.fail("check class/ana.c --swap2").err, "only Gomocup programs can play Swap2");
    assert_has(&desk.fail("championship class --swap2 --dry-run").err, "ana, bia");
}

#[test]
fn a_championship_with_swap2_scores_by_the_colours_chosen() {
    let desk = Desk::new();
    // Whoever has the second seat swaps, and wins with white.
    let player = mock("echo \"$1\"; shift").replace(
        "END)",
        "SWAP2BOARD) set -- '0,0 0,8 1,0' 2,8 4,8 6,8;;\n1,0) set -- SWAP 2,0 3,0 4,0;;\nEND)",
    );
    desk.write_program("class/pbrain-a", &player);
    // This one, as white, gives up instead.
    desk.write_program("class/pbrain-b", &player.replace("SWAP 2,0", "SWAP ERROR"));
    let event = "championship class --swap2 --boards 9x9 --time-ms 9000";
    desk.succeed(&format!("{event} --shard 1/2 --out one"));
    desk.succeed(&format!("{event} --shard 2/2 --out two"));
    desk.succeed("merge one two --out out");
    let games = desk.games("out");
    assert!(games.iter().all(|game| game["swapped"] == true && game["placed"] == 3), "{games:?}");
    let grades = desk.read("out/grades.csv");
    assert_has(&grades, "pbrain-a,2,2,0,0,0,6,");
    assert_has(&grades, "pbrain-b,2,0,0,2,1,0,");
}
