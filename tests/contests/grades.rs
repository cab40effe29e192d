//! From games to grades and files.

use crate::support::{Desk, assert_has, c_player};

/// On 5x5, the first mover wins between two that take the first free cell.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("class/=1+1.c", c_player(""));
    desk.write("class/steady.c", c_player(""));
    desk.write("class/white only.c", c_player("if (!white) return -1"));
    desk
}

const PLAY: &str = "championship class --out out --boards 5x5 --time-ms 9000";

#[test]
fn the_course_pages_game() {
    let desk = Desk::new();
    let script = "static int n, moves[2][5] = {{56, 57, 58, 59, 0}, {55, 65, 75, 85, 45}};
        cell = moves[white][n++]; printf(\"joga(%d, %d)\\n\", row, col)";
    desk.write("class/a.c", c_player(script));
    desk.write("class/b.c", c_player(script));
    desk.succeed("championship class --out out --boards 10x10 --time-ms 9000");
    let converted = desk.succeed("convert out/games/a.vs.b.10x10.r1.sgf --to pos").out;
    assert_eq!(converted, "10x10 f6g6f7h6f8i6f9j6f5\n");
    // Black is not called with the move that ended the game.
    assert!(desk.read("out/logs/a.vs.b.10x10.r1.log").ends_with("joga(7, 5)\njoga(8, 5)\n"));
    assert_has(&desk.read("out/grades.csv"), "\na,2,1,0,1,0,3,0.000000,0,10.00\n");
}

#[test]
fn grades_follow_the_games_and_a_benchmark_moves_none() {
    let desk = class();
    desk.succeed(PLAY);
    let grades = "player,games,wins,draws,losses,forfeits,points,pji,days_late,grade\n\
        '=1+1,4,2,0,2,0,6,0.000000,0,10.00\n\
        steady,4,2,0,2,0,6,0.000000,0,10.00\n\
        white only,4,2,0,2,2,6,0.500000,0,2.50\n";
    assert_eq!(desk.read("out/grades.csv"), grades);

    desk.write("class/broken.c", "int gomoku_start(");
    let printed = desk.succeed(&format!("{PLAY} --level 1 --benchmark Broken"));
    assert_has(&printed.err, "6 played before, 14 to play");
    assert_has(&printed.out, "engine-level-1");
    assert_eq!(desk.read("out/grades.csv"), grades);
    assert_eq!(std::fs::read_dir(desk.path("out/games")).unwrap().count(), 20);
}

#[test]
fn regrading_replays_nothing() {
    let desk = class();
    desk.write(
        "times.csv",
        "Entregas;\nNome;Entrega\nSTEADY;14/03/2026 15:00\nwhite_only;13/03/2026 08:00\n",
    );
    desk.succeed(PLAY);
    let games = desk.games("out");
    let printed =
        desk.succeed(&format!("{PLAY} --deadline '2026-03-12 23:59' --submissions times.csv"));
    assert_has(&printed.err, "taken as on time: =1+1");
    assert_has(
        &desk.read("out/grades.csv"),
        "steady,4,2,0,2,0,6,0.000000,2,6.00\nwhite only,4,2,0,2,2,6,0.500000,1,2.00",
    );

    std::fs::remove_dir_all(desk.path("class")).unwrap();
    assert_has(&desk.succeed("regrade out").err, "take everyone as on time");
    let printed = desk.succeed("regrade out --deadline c=13/03/2026 --submissions times.csv");
    assert!(!printed.err.contains("take everyone as on time"));
    assert_has(
        &desk.read("out/grades.csv"),
        "0.000000,1,8.00\nwhite only,4,2,0,2,2,6,0.500000,0,2.50",
    );
    assert_eq!(desk.games("out"), games);
}

#[test]
fn settings_come_from_a_file() {
    let desk = class();
    desk.write("guest.c", c_player(""));
    desk.write("setup/times.csv", "steady,2026-03-14 15:00");
    let settings =
        "\u{feff}dir = '../class'\r\nboards = ['5x5']\nrounds = 3\ntime_ms = 9000\nparallel = 1
        submissions = 'times.csv'\ndeadline = 2026-03-01\n
        [players.steady]\ndeadline = 2026-03-13T23:59:59\n[players.'White only']\nexclude = true
        [players.visitor]\npath = '../guest.c'\nbenchmark = true\n";
    desk.write("setup/event.toml", settings);
    desk.succeed("championship --config setup/event.toml --out out --rounds 2");
    assert_eq!(desk.games("out").len(), 12);
    assert!(desk.read("out/grades.csv").ends_with("\nsteady,4,2,0,2,0,6,0.000000,1,8.00\n"));

    desk.write("setup/event.toml", "time = 3");
    assert_has(
        &desk.fail("championship class --config setup/event.toml --out out").err,
        "unknown field `time`",
    );
}

#[test]
fn a_players_settings_are_its_own_whatever_its_name() {
    let desk = Desk::new();
    for file in ["setup/class/c.c", "setup/class/other.c", "setup/draft.c"] {
        desk.write(file, c_player(""));
    }
    desk.write("setup/times.csv", "c,2026-03-14 15:00\nother,2026-03-14 15:00");
    let settings = "dir = 'class'\nboards = ['5x5']\ntime_ms = 9000\nsubmissions = 'times.csv'
        deadline = 2026-03-13\n[players.c]\ndeadline = 2026-03-20
        [players.draft]\npath = 'draft.c'\nexclude = true";
    desk.write("setup/event.toml", settings);
    desk.succeed("championship --config setup/event.toml --out out");
    assert_has(&desk.read("out/grades.csv"), ",0,10.00\nother,2,1,0,1,0,3,0.000000,1,8.00\n");
}

#[test]
fn mistakes_are_refused_before_any_game() {
    let desk = class();
    desk.write("times.csv", "name,time\nstranger,2026-03-14 15:00");
    desk.write("old/grades.csv", "mine");
    for (arguments, message) in [
        (
            "class --out out --deadline 2026-03-12 --submissions times.csv",
            "row 2: there is no player",
        ),
        ("class --out out --deadline 2026-03-12", "--submissions"),
        ("class --out out --benchmark nobody", "no player called \"nobody\""),
        ("class --out out --boards 5x5,5", "given twice"),
        ("class --out out --time-ms 0", "from 1 to"),
        ("class --out class", "a folder of their own"),
        ("class --out old", "no journal"),
        ("old --out out", "two entrants or more"),
        ("absent --out out", "not a folder"),
    ] {
        assert_has(&desk.fail(&format!("championship {arguments}")).err, message);
    }
    assert!(!desk.path("out/journal.jsonl").exists());
    assert_eq!(desk.read("old/grades.csv"), "mine");
}
