//! `gomoku play --swap2`

use crate::play_lines::{final_moves, play, play_in};
use crate::support::run;

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part}: {text}")).1
    });
}

#[test]
fn the_first_seat_places_three_stones_and_the_engine_takes_the_better_colour() {
    let text = play("--swap2 --rule standard", "black\nh8\na1\nh9\nundo\n");
    let parts = [
        "place stone 1 of 3, for white",
        "A colour is taken only in Swap2, after three",
        "place stone 2 of 3, for black",
        "chose to take white.\nYour move, as black.",
        "You took back h9.\nSwap2: place stone 3 of 3",
    ];
    assert_in_order(&text, &parts);
}

#[test]
fn the_second_seat_takes_either_colour_or_places_two_more() {
    let text = play("--swap2 second", "hint\n2\nundo\nwhite\n");
    let parts = [
        "chose to place ",
        "or place two more",
        "Hint: ",
        "as black",
        "your choice",
        "black played",
        "as white",
    ];
    assert_in_order(&text, &parts);
    assert_eq!(final_moves(&text).len(), 4);
    let text = play("h8a1h9 --swap2 second", "o15\nh10\n");
    assert_in_order(&text, &["place stone 5 of 5, for white", "chose to take white", "as black"]);
}

#[test]
fn after_five_stones_the_first_seat_must_take_a_colour() {
    let text = play("h8a1h9o15a15 --swap2", "b2\n2\nb2\nswap\n");
    assert_in_order(&text, &["Take a colour first.", "as black", "white played", "chose to place"]);
    run("play h8 --swap2 second", "").refusal("only from 0, 3 or 5 stones");
}

#[test]
fn a_game_saved_within_the_opening_goes_on_with_its_seat_and_rule() {
    let folder = tempfile::tempdir().unwrap();
    play_in(folder.path(), "h8a1h9 --swap2 second --rule caro", "b2\nsave a.sgf\nsave a.psq\n");
    for file in ["a.sgf", "a.psq"] {
        let text = play_in(folder.path(), file, "");
        assert_in_order(
            &text,
            &["The rule is caro, with Swap2", "place stone 5 of 5", "--rule caro"],
        );
    }
}
