//! The commands that make the weights and tune the search, on tiny budgets.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

fn gomoku(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn output(folder: &Path, arguments: &str) -> String {
    let success = gomoku(folder, arguments).assert().success();
    String::from_utf8(success.get_output().stdout.clone()).unwrap()
}

#[test]
fn generations_go_on_from_their_folder_and_promote_only_winners() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, run) = (scratch.path(), "generations run --games 40 --nodes 1 --epochs 1");
    let run =
        |until| output(folder, &format!("{run} --match-pairs 3 --match-nodes 1 --until {until}"));
    let first = run(1);

    // As a kill leaves it: half a game, and no record of the games before it.
    let read = |name: &str| fs::read(folder.join("run").join(name)).unwrap();
    let games = read("generation-001/games-1-of-1.gmks");
    fs::write(folder.join("run/generation-002/games-1-of-1.gmks"), &games[..games.len() / 2])
        .unwrap();
    let both = run(2);
    assert!(both.starts_with(&first), "{first}{both}");

    let rows: Vec<Vec<&str>> =
        both.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    let positions = |row: usize| rows[row][2].parse::<u32>().unwrap();
    assert!(rows.len() == 2 && rows[1][1] == "40" && positions(1) > positions(0), "{both}");
    for (row, number) in rows.iter().zip(1..) {
        let is_promoted = row[5].parse::<f64>().unwrap() > 0.0;
        assert_eq!(row[8], if is_promoted { "yes" } else { "no" });
        let winner = if is_promoted { "candidate" } else { "holder" };
        let next = read(&format!("generation-00{}/holder.gmkn", number + 1));
        assert!(next == read(&format!("generation-00{number}/{winner}.gmkn")));
    }
    assert!(read("best.gmkn") == read("generation-003/holder.gmkn"));

    // Old generations may be deleted for room.
    fs::remove_dir_all(folder.join("run/generation-001")).unwrap();
    assert_eq!(
        run(2).lines().skip(1).collect::<Vec<_>>(),
        both.lines().skip(2).collect::<Vec<_>>()
    );
    assert!(!folder.join("run/generation-001").exists());
}

#[test]
fn tuning_goes_on_from_its_file_and_refuses_another() {
    let scratch = tempfile::tempdir().unwrap();
    let tune = |pairs| {
        output(scratch.path(), &format!("tune state --nodes 1 --match-pairs 1 --pairs {pairs}"))
    };
    assert!(tune(2).contains("\n2 pairs, "));
    let later = tune(1);
    assert!(later.contains("\n2 pairs, ") && later.contains("Elo in 2 games"), "{later}");

    let state = scratch.path().join("state");
    fs::write(&state, fs::read_to_string(&state).unwrap().replace("optimism", "other")).unwrap();
    let refusal = gomoku(scratch.path(), "tune state").assert().failure();
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("other numbers"));
}

#[test]
fn a_rule_tunes_only_the_search_that_plays_it() {
    let scratch = tempfile::tempdir().unwrap();
    for (rule, has_graph) in [("freestyle", true), ("caro", false)] {
        let tune = format!("tune {rule} --rule {rule} --nodes 1 --pairs 1 --match-pairs 0");
        let told = output(scratch.path(), &tune);
        assert_eq!(["optimism", "lmr_factor"].map(|it| told.contains(it)), [has_graph, !has_graph]);
    }
    let refusal = gomoku(scratch.path(), "tune caro --pairs 1 --match-pairs 0").assert().failure();
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("another --rule"));
}

#[test]
fn proofs_are_tuned_by_races_in_a_file_of_their_own() {
    let scratch = tempfile::tempdir().unwrap();
    let told = output(scratch.path(), "tune state --proofs --nodes 100 --pairs 2 --match-pairs 2");
    assert!(told.contains("\n2 pairs, ") && told.contains("of the time in 2 races"), "{told}");
    assert!(told.contains("simulation_deficit") && !told.contains("exploration"), "{told}");
    let refusal = gomoku(scratch.path(), "tune state").assert().failure();
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("begun with --proofs"));
}

#[test]
fn the_games_of_a_tuning_can_be_trained_on() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    output(folder, "tune state --nodes 1 --match-pairs 0 --pairs 19 --save-games games");
    let train = "train games --out next.gmkn --epochs 1";
    let refusal = gomoku(folder, train).assert().failure();
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("not 38"));
    output(folder, "tune state --nodes 1 --match-pairs 0 --pairs 20 --save-games games");
    assert!(output(folder, train).contains("epoch 1"));
}

#[test]
fn games_of_a_rule_train_a_network_for_it_and_mix_with_no_others() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    output(folder, "selfplay renju --rule renju --games 40 --nodes 1 --size 9x9");
    output(folder, "selfplay caro --rule caro --games 1 --nodes 1 --size 9x9");
    output(folder, "train renju --out renju.gmkn --epochs 1 --fresh");
    let bytes = fs::read(folder.join("renju.gmkn")).unwrap().len();
    // A header of eight bytes, and a view for each colour.
    assert_eq!(bytes - 8, 2 * (include_bytes!("../../src/eval/networks/freestyle.gmkn").len() - 8));

    let refusal = gomoku(folder, "train renju caro --out both.gmkn").assert().failure();
    let complaint = String::from_utf8_lossy(&refusal.get_output().stderr).into_owned();
    assert!(complaint.contains("both renju and caro"), "{complaint}");
}
