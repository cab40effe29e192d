//! `pbrain-gomoku`, driven as a Gomocup manager drives it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use gomoku::game::{Board, Size};

const PROGRAM: &str = env!("CARGO_BIN_EXE_pbrain-gomoku");

/// All that is said to `script`. Its searches are limited by nodes.
fn said(script: impl AsRef<[u8]>) -> String {
    let input = [b"INFO max_node 2000\nINFO hash_mb 1\n", script.as_ref()].concat();
    // The wait is bounded only so that a failure does not think for a day.
    let mut command = assert_cmd::Command::new(PROGRAM);
    let run = command.timeout(std::time::Duration::from_secs(60)).write_stdin(input).assert();
    let run = run.success().stderr("");
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}

/// The answers to `script`, without messages.
fn answers(script: impl AsRef<[u8]>) -> Vec<String> {
    said(script).lines().filter(|line| !line.starts_with("MESSAGE")).map(str::to_owned).collect()
}

/// The first word of each answer, with `move` for any move.
fn kinds(script: impl AsRef<[u8]>) -> String {
    let kind = |answer: &String| match answer.split(' ').next() {
        Some(word) if !word.contains(',') => word.to_owned(),
        _ => "move".to_owned(),
    };
    answers(script).iter().map(kind).collect::<Vec<_>>().join(" ")
}

#[test]
fn x_is_the_column_and_stones_come_in_any_order() {
    let script = "rectStart 19,5\r\n\r\nBoard\r\n16,4,1\r\n13,4,2\r\n 14, 4, 1\r\n17,4,1\r\n\
                  15,4,1\r\ndone\r\nEND\r\n";
    assert_eq!(answers(script), ["OK", "18,4"]);
}

#[test]
fn takeback_frees_any_stone() {
    let script = "START 9\nBOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\nDONE\n\
                  TAKEBACK 4,0\nTAKEBACK 1,0\nTAKEBACK 1,0\nTURN 1,0\n";
    assert_eq!(answers(script), ["OK", "4,0", "OK", "OK", "ERROR 1,0 is empty", "4,0"]);
}

#[test]
fn a_bad_command_gets_one_answer_and_the_game_goes_on() {
    for (bad, kind) in [
        (&b"TURN 3,3"[..], "ERROR"),
        (b"TURN 9,0", "ERROR"),
        (b"TURN -1,0", "ERROR"),
        (b"TURN 4", "ERROR"),
        (b"START 4", "ERROR"),
        (b"RECTSTART 30,20", "ERROR"),
        (b"BOARD\n1,1,3\n2,2,1\nDONE", "ERROR"),
        (b"BOARD\n1,1,1\n1,1,2\nDONE", "ERROR"),
        (b"BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n4,0,2\nDONE", "ERROR"),
        (b"SWAP2BOARD\n7,7\nDONE", "ERROR"),
        (b"SWAP2BOARD\n7,7\n7,8\n7,7\nDONE", "ERROR"),
        (b"SWAP2BOARD\n7,7\n7,8\nh8\nDONE", "ERROR"),
        (b"YXBOARD\n9,9,1\nDONE", "ERROR"),
        (b"YXSWAP2STEP2", "ERROR"),
        (b"YXHASHDUMP\nC:\\my games\\hash", "ERROR"),
        (b"YXSOOSORVSTEP4 2\n7,7\nDONE", "ERROR"),
        (b"\xff\xfe dance", "UNKNOWN"),
        (&[b'x'; 10_000], "UNKNOWN"),
    ] {
        let script = [b"START 9\nTURN 3,3\n", bad, b"\nTAKEBACK 3,3\n"].concat();
        assert_eq!(kinds(script), format!("OK move {kind} OK"), "{}", bad.escape_ascii());
    }
    assert_eq!(kinds("BEGIN\nRESTART\nSTART 20\nBEGIN\n"), "ERROR ERROR OK move");
}

#[test]
fn what_cannot_be_honoured_is_refused_when_a_move_is_due() {
    for (key, bad, good) in [
        ("rule", "2", "1"),
        ("RULE", "16", "4"),
        ("max_node", "-2", "9"),
        ("max_memory", "1000", "0"),
        ("level", "11", "3"),
        ("timeout_turn", "soon", "0"),
    ] {
        let script = format!("INFO {key} {bad}\nSTART 15\nBEGIN\nINFO {key} {good}\nBEGIN\n");
        assert_eq!(kinds(script), "OK ERROR move", "{key}");
    }
    assert_eq!(kinds("START 15\nINFO folder /tmp\nINFO\nINFO THREAD_NUM 512\nBEGIN\n"), "OK move");
}

#[test]
fn restart_empties_the_board_and_a_seed_repeats_the_game() {
    let answers = answers("INFO seed 5\nSTART 15\nTURN 7,7\nRESTART\nTURN 7,7\nABOUT\n");
    assert_eq!(answers[..2], answers[2..4]);
    assert!(answers[4].starts_with("name=\"gomoku\", version=\""), "{answers:?}");
}

#[test]
fn end_interrupts_a_long_search() {
    for nodes in [0, u64::MAX] {
        let script = format!(
            "INFO max_node {nodes}\nINFO timeout_turn 86400000\nSTART 20\n\
             BOARD\n9,9,2\n10,10,1\n3,16,2\nDONE\nEND\nABOUT\n"
        );
        assert_eq!(kinds(script), "OK move");
    }
}

#[test]
fn a_search_ends_when_no_one_is_left_to_hear_it() {
    for closes_input in [true, false] {
        let mut child =
            Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let script = "INFO timeout_turn 86400000\nSTART 20\nBOARD\n9,9,2\n10,10,1\n3,16,2\nDONE\n";
        input.write_all(script.as_bytes()).unwrap();
        let _input = Some(input).filter(|_| !closes_input);
        let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert_eq!(answer.unwrap().unwrap(), "OK");
        // The wait is bounded only so that a failure does not think for a day.
        let has_ended = (0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            child.try_wait().unwrap().is_some()
        });
        child.kill().unwrap();
        assert!(has_ended && child.wait().unwrap().success());
    }
}

#[test]
fn a_script_may_begin_with_a_byte_order_mark() {
    let run = assert_cmd::Command::new(PROGRAM).write_stdin("\u{feff}START 9\r\n").assert();
    run.success().stdout("OK\n");
}

#[test]
fn the_book_is_kept_whichever_side_is_listed_first() {
    let script = "INFO max_node 1\nSTART 15\nBOARD\n8,8,2\n7,7,1\nDONE\n";
    let run = assert_cmd::Command::new(PROGRAM).write_stdin(script).assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("verdict win"));
}

#[test]
fn two_brains_play_a_legal_game_on_a_rectangle() {
    let mut brains = [0, 1].map(|_| {
        let mut child =
            Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        (child, lines)
    });
    let mut ask = |side: usize, command: &str| {
        let (child, lines) = &mut brains[side];
        write!(child.stdin.as_ref().unwrap(), "{command}\r\n").unwrap();
        lines.map(Result::unwrap).find(|line| !line.starts_with("MESSAGE")).unwrap()
    };
    for side in 0..2 {
        assert_eq!(ask(side, "INFO timeout_turn 0\r\nRECTSTART 7,10"), "OK");
    }
    let mut board = Board::new(Size::new(10, 7).unwrap());
    let mut command = "BEGIN".to_owned();
    while board.outcome().is_none() {
        let answer = ask(board.to_move().index(), &command);
        let (x, y) = answer.split_once(',').expect(&answer);
        board.play(board.size().cell(y.parse().unwrap(), x.parse().unwrap()).unwrap()).unwrap();
        command = format!("TURN {answer}");
    }
    for (mut child, _) in brains {
        assert!(child.wait().unwrap().success());
    }
}

/// A block of stones. Each row of `picture` has `o` for the brain's and `x` for the opponent's.
fn block(command: &str, picture: &str) -> String {
    let rows = picture.split_whitespace().enumerate();
    let cells = rows.flat_map(|(y, row)| row.chars().enumerate().map(move |(x, c)| (x, y, c)));
    let stones = cells.filter_map(|(x, y, c)| Some(format!("{x},{y},{}\n", " ox".find(c)?)));
    format!("{command}\n{}DONE\n", stones.collect::<String>())
}

#[test]
fn each_rule_has_its_own_win() {
    // The opponent threatens five at 4,4. The brain has a six in row 0, or a blocked five in row 2.
    let six = "ooo.oo... ......... ......... ......... xxxx..... ......... ......... ........x";
    let blocked = "......... ......... xoo.oox.. ......... xxxx..... ......... ........o o........";
    for (rule, six_wins, blocked_wins) in
        [(0, true, true), (1, false, true), (4, false, true), (9, false, false), (8, true, false)]
    {
        let (six, blocked) = (block("BOARD", six), block("BOARD", blocked));
        let expected =
            ["OK", if six_wins { "3,0" } else { "4,4" }, if blocked_wins { "3,2" } else { "4,4" }];
        assert_eq!(
            answers(format!("START 9\nINFO rule {rule}\n{six}{blocked}")),
            expected,
            "{rule}"
        );
    }
}

#[test]
fn renjus_first_player_follows_from_the_numbers_of_stones_in_any_order() {
    // The brain's six at 3,Y wins only if it is the second player, who has a stone less.
    for (picture, answer) in [
        ("ooo.oo... ......... ......... ......... xxxx..... ......... ........x .......x.", "3,0"),
        ("........x .......x. ......... ......... xxxx..... ......... ooo.oo... .........", "3,6"),
        ("........x ......... ......... ......... xxxx..... ......... ooo.oo... .........", "4,4"),
    ] {
        assert_eq!(
            answers(format!("INFO rule 4\nSTART 9\n{}", block("BOARD", picture)))[1],
            answer
        );
    }
}

#[test]
fn forbidden_points_are_the_first_players_whoever_owns_them() {
    let moves = ["10,7", "0,0", "11,7", "0,2", "12,5", "0,4", "12,6", "0,6"];
    for (count, owners) in [(8, [1, 2]), (8, [2, 1]), (7, [1, 2]), (7, [2, 1])] {
        let stones = moves[..count].iter().zip(owners.iter().cycle());
        let stones =
            stones.map(|(point, owner)| format!("{point},{owner}\n")).collect::<Vec<_>>().concat();
        let script = format!(
            "INFO rule 2\nstart 15 15\nyxboard\n{stones}done\nyxshowforbid\nINFO rule 4\n\
             yxshowforbid\nINFO rule 1\nyxshowforbid\n"
        );
        assert_eq!(answers(script), ["OK", "FORBID 1207.", "FORBID 1207.", "FORBID ."]);
    }
}

#[test]
fn swap2_is_answered_at_each_stage_and_the_game_goes_on() {
    let ask = |stones: &str| {
        answers(format!("START 15\nINFO rule 1\nSWAP2BOARD\n{stones}DONE\n")).remove(1)
    };
    let opening = ask("");
    assert_eq!(opening.split(' ').collect::<std::collections::HashSet<_>>().len(), 3, "{opening}");
    assert_eq!(ask("7,7\n0,0\n8,7\n"), "SWAP");
    assert_eq!(ask("7,7,2\n0,0,1\n8,7,2\n14,14,1\n9,7,2\n"), "SWAP");
    let stays = ask("0,0\n7,7\n14,14\n8,7\n0,14\n");
    assert_eq!(stays.split([',', ' ']).count(), 2, "{stays}");
    // Having taken the three in a row, it makes them an open four and then five.
    let game =
        "START 15\nSWAP2BOARD\n7,7\n0,0\n8,7\n14,14\n9,7\nDONE\nTURN 0,14\nTURN 14,0\nTURN 3,0\n";
    assert_eq!(kinds(game), "OK SWAP move move ERROR");
}

#[test]
fn yixin_boards_swap2_gets_the_messages_that_it_parses() {
    let opening = said("yxshowinfo\nSTART 15 15\nTURN 7,7\nyxswap2step1\n");
    assert!((1..=3).all(|number| opening.contains(&format!("MESSAGE SWAP2 MOVE{number} "))));
    let step = |stones: &str, step| said(format!("start 15 15\nyxboard\n{stones}done\n{step}\n"));
    assert!(step("7,7,2\n0,0,1\n8,7,2\n", "yxswap2step2").ends_with("SWAP2 SWAP1 YES\n"));
    let five = "0,0,2\n7,7,1\n14,14,2\n8,7,1\n0,14,2\n";
    assert!(step(five, "yxswap2step3").ends_with("SWAP2 SWAP2 NO\n"));
}

#[test]
fn yxstop_ends_the_search_before_it_and_no_later_one() {
    let board = "board\n9,9,2\n10,10,1\n3,16,2\ndone\n";
    let script = format!(
        "INFO max_node -1\nINFO timeout_turn 86400000\nstart 20 20\n{board}yxstop\nyxstop\n\
         INFO max_depth 3\n{board}"
    );
    let said = said(script);
    let searches: Vec<_> = said.lines().filter(|line| line.starts_with("MESSAGE depth")).collect();
    assert!(searches.len() == 2 && searches[1].starts_with("MESSAGE depth 3 "), "{said}");
}

#[test]
fn yixin_board_gets_its_lines_and_its_blocks_are_kept() {
    // Its board is 9 wide and 7 high, and its points are row first.
    let set_up = "start 9 7\nyxboard\n3,8,2\n3,4,1\n2,4,2\ndone\n";
    let listed = said(format!("INFO seed 1\n{set_up}yxquerydatabaseall\n3,8\ndone\nyxnbest 3\n"));
    assert_eq!(listed.lines().filter(|line| line.starts_with("MESSAGE (")).count(), 3, "{listed}");
    let best = listed.lines().last().unwrap();
    assert!(listed.contains(&format!("MESSAGE REALTIME BEST {best}\n")), "{listed}");
    let blocked = answers(format!("INFO seed 1\n{set_up}yxblock\n{best}\ndone\nyxnbest 2\n"));
    assert!(blocked.len() == 2 && blocked[1] != best, "{blocked:?}");
    let others = format!("{set_up}yxhashclear\nyxbalancetwo 0\nyxbalanceone 50\nyxsearchdefend\n");
    assert_eq!(kinds(others), "OK move move move");
}
