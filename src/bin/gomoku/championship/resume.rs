//! Carries the games of an earlier run over to the event as it is now.

use std::collections::HashSet;

use super::event::{Event, Fixture};
use super::journal::Journal;
use super::played::Played;

/// How the event differs from the journal's.
#[derive(Default)]
pub struct Changes {
    /// A phrase for each difference.
    pub phrases: Vec<String>,
    /// The finished games that no longer stand.
    pub void: HashSet<Fixture>,
}

impl Changes {
    pub fn since(earlier: &Journal, now: &Event) -> Self {
        let before = &earlier.event;
        let mut phrases = Vec::new();
        let mut changed = HashSet::new();
        for player in &before.players {
            match now.place(&player.name).map(|place| &now.players[place]) {
                None => phrases.push(format!("{} is gone", player.name)),
                Some(same) if same.fingerprint == player.fingerprint => {}
                Some(_) => {
                    phrases.push(format!("{} has changed", player.name));
                    changed.insert(player.name.as_str());
                }
            }
        }
        let newcomers = now.players.iter().filter(|player| before.place(&player.name).is_none());
        phrases.extend(newcomers.map(|player| format!("{} is new", player.name)));
        phrases.extend(rule_changes(before, now));

        let is_as_lenient = (before.time_ms, before.memory_mb) == (now.time_ms, now.memory_mb)
            && before.startup_ms <= now.startup_ms
            && before.readable.is_subset(&now.readable);
        // More time to start, or more to read, can change only a game that was forfeited.
        let may_spare = before.startup_ms != now.startup_ms || before.readable != now.readable;
        let schedule: HashSet<_> = now.schedule().collect();
        let stands = |game: &Played| {
            is_as_lenient
                && !(may_spare && game.faults.iter().any(Option::is_some))
                && schedule.contains(&game.fixture)
                && !game.fixture.names().iter().any(|name| changed.contains(name))
        };
        let void = earlier.games.iter().filter(|game| !stands(game));
        Self { phrases, void: void.map(|game| game.fixture.clone()).collect() }
    }
}

/// A phrase for each rule that differs.
fn rule_changes(before: &Event, now: &Event) -> Vec<String> {
    let rules = |event: &Event| {
        let boards: Vec<_> = event.boards.iter().map(|board| board.0.to_string()).collect();
        [
            ("the boards were", boards.join(",")),
            ("the rounds were", event.rounds.to_string()),
            ("the time a move was", format!("{} ms", event.time_ms)),
            ("the memory was", format!("{} MiB", event.memory_mb)),
            ("the time to start was", format!("{} ms", event.startup_ms)),
            ("the readable paths were", format!("{:?}", Vec::from_iter(&event.readable))),
            (
                "the shard was",
                event.shard.map_or("the whole event".to_owned(), |shard| shard.to_string()),
            ),
        ]
    };
    let pairs = rules(before).into_iter().zip(rules(now)).filter(|(old, new)| old != new);
    pairs.map(|((rule, old), (_, new))| format!("{rule} {old} and not {new}")).collect()
}
