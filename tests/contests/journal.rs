//! Resuming, changes, shards.

use std::process::{Command, Stdio};

use crate::support::{Desk, assert_has, c_player, eventually, printed};

fn class(on_move: &str) -> Desk {
    let desk = Desk::new();
    for name in ["a", "b", "c"] {
        desk.write(&format!("class/{name}.c"), c_player(on_move));
    }
    desk
}

const PLAY: &str = "championship class --boards 5x5,6x5 --time-ms 120000 --parallel 1";

#[test]
fn a_killed_run_leaves_nothing_behind_and_resumes() {
    let desk = class("");
    desk.write("gate/closed", "");
    let gate = desk.path("gate/closed");
    let waits =
        format!("while (height == 6 && access({:?}, F_OK) == 0) usleep(1000)", gate.display());
    desk.write("class/a.c", c_player(&waits));
    let play = format!("{PLAY} --out out");
    let mut run = desk.command(&play).stderr(Stdio::null()).spawn().unwrap();
    let lines = || {
        std::fs::read(desk.path("out/journal.jsonl"))
            .unwrap_or_default()
            .split(|&byte| byte == b'\n')
            .count()
            - 1
    };
    eventually("the first board is done", || lines() == 7 && desk.processes().len() == 2);
    assert_has(&desk.fail(&play).err, "another run is already using out");
    run.kill().unwrap();
    run.wait().unwrap();
    eventually("the players are gone", || desk.processes().is_empty());
    eventually("their files are gone", || {
        std::fs::read_dir(desk.path("tmp")).unwrap().count() == 0
    });
    assert_has(&desk.fail("regrade out").err, "6 games are still to play");

    let before = desk.games("out");
    desk.write("out/journal.jsonl", desk.read("out/journal.jsonl") + "{\"round\":1,\"bo");
    std::fs::remove_file(gate).unwrap();
    assert_has(&desk.succeed(&play).err, "6 played before, 6 to play");
    let after = desk.games("out");
    assert_eq!((after.len(), &after[..6]), (12, &before[..]));
}

#[test]
fn a_run_that_cannot_write_resumes() {
    let desk = Desk::new();
    let play = "championship tmp --out out --level 1,2 --boards 5x5 --rounds 15";
    let script = format!("ulimit -f 8; exec \"$0\" {play}");
    let mut limited = Command::new("sh");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_gomoku")]).current_dir(desk.path(""));
    assert_has(&printed(limited.output().unwrap(), 1).err, "the same command will resume it");
    let journal = desk.read("out/journal.jsonl");
    let whole = &journal[..=journal.rfind('\n').unwrap()];
    assert!(whole.lines().count() > 3);

    desk.succeed(play);
    assert_has(&desk.read("out/journal.jsonl"), whole.split_once('\n').unwrap().1);
    assert_eq!(desk.games("out").len(), 30);
}

#[test]
fn a_changed_entrant_is_noticed_and_only_its_games_replayed() {
    let desk = class("");
    let play = format!("{PLAY} --out out");
    desk.succeed(&play);
    let before = desk.read("out/journal.jsonl");
    desk.write("class/b.c", c_player("return -1"));
    assert_has(&desk.fail(&play).err, "b has changed.\nThat voids 8 finished games");
    assert_has(&desk.fail(&play.replace("120000", "500")).err, "the time a move was 120000 ms");
    assert_eq!(desk.read("out/journal.jsonl"), before);

    assert_has(
        &desk.succeed(&format!("{play} --accept-changes")).err,
        "4 played before, 8 to play",
    );
    assert_has(&desk.read("out/grades.csv"), "\nb,8,0,0,8,8,0,1.000000,0,0.00\n");
    assert_eq!(desk.read("out/journal-before-change-1.jsonl"), before);
}

#[test]
fn more_to_read_or_longer_to_start_replays_only_the_forfeits() {
    let desk = class("");
    desk.write("library/data", "");
    let reads = format!("if (!fopen({:?}, \"r\")) return -1", desk.path("library/data").display());
    desk.write("class/b.c", c_player(&reads));
    let play = format!("{PLAY} --out out");
    desk.succeed(&play);
    assert_has(&desk.fail(&format!("{play} --startup-ms 9000")).err, "That voids 12 finished");
    assert_has(&desk.fail(&format!("{play} --startup-ms 20000")).err, "That voids 8 finished");
    let replayed = desk.succeed(&format!("{play} --allow-read library --accept-changes"));
    assert_has(&replayed.err, "4 played before, 8 to play");
    assert_has(&desk.read("out/grades.csv"), "\nb,8,4,0,4,0,");
}

#[test]
fn shards_merge_into_the_whole_and_gaps_and_duplicates_are_refused() {
    let desk = class("puts(\"hello\")");
    desk.succeed(&format!("{PLAY} --out whole"));
    for shard in 1..=3 {
        desk.succeed(&format!("{PLAY} --out s{shard} --shard {shard}/3"));
    }
    let journal = desk.read("s3/journal.jsonl");
    desk.write("short/journal.jsonl", &journal[..journal.len() - 9]);
    desk.write(
        "other/journal.jsonl",
        journal.replacen("\"fingerprint\":\"", "\"fingerprint\":\"0", 1),
    );
    for (shards, message) in [
        ("s1 s3", "shards are missing: 2/3"),
        ("s1 s2 s2 s3", "shard 2/3 is a duplicate"),
        ("s1 s2 short", "unfinished: 1 games are missing"),
        ("s1 s2 other", "a has changed"),
        ("s1 s2 s3 whole", "whole is not a shard"),
    ] {
        assert_has(&desk.fail(&format!("merge {shards} --out out")).err, message);
    }
    assert_has(&desk.fail("merge s1 s2 s3 --out s1").err, "holds another championship");
    assert!(!desk.path("s1/grades.csv").exists());

    desk.succeed("merge s3 s1 s2 --out out");
    assert_eq!(desk.read("out/grades.csv"), desk.read("whole/grades.csv"));
    assert_has(&desk.read("out/logs/c.vs.b.6x5.r1.log"), "hello");
}

#[test]
fn the_slurm_example_plays_its_shards_and_merges_them() {
    let desk = class("");
    desk.write("event.toml", "dir = 'class'\nboards = ['5x5']\ntime_ms = 9000");
    // Stands in for Slurm: it runs the job at once, for each task of an array.
    let sbatch = "#!/bin/sh\ntasks=1\nwhile :; do case $1 in\n\
        --array=1-*) tasks=${1#*1-};; --*) ;; *) break;; esac; shift; done\n\
        for task in $(seq $tasks); do SLURM_ARRAY_TASK_ID=$task \"$@\" >&2 || exit; done; echo 7";
    desk.write_program("bin/sbatch", sbatch);
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_gomoku"), desk.path("bin/gomoku")).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/championship/slurm.sh");
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    printed(
        desk.command_of(script.as_ref(), "2 event.toml out").env("PATH", path).output().unwrap(),
        0,
    );
    assert_eq!((desk.games("out/shard-2").len(), desk.games("out/results").len()), (3, 6));
}
