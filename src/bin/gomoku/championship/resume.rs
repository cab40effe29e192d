//! Carries the games of an earlier run over to the event as it is now.

use std::collections::HashSet;

use super::event::{Event, Fixture};
use super::journal::Journal;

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

        let same_limits = (before.time_ms, before.memory_mb) == (now.time_ms, now.memory_mb);
        let schedule: HashSet<_> = now.schedule().collect();
        let stands = |fixture: &Fixture| {
            same_limits
                && schedule.contains(fixture)
                && !fixture.names().iter().any(|name| changed.contains(name))
        };
        let fixtures = earlier.games.iter().map(|game| &game.fixture);
        Self { phrases, void: fixtures.filter(|fixture| !stands(fixture)).cloned().collect() }
    }
}

/// A phrase for each rule that differs.
pub fn rule_changes(before: &Event, now: &Event) -> Vec<String> {
    let rules = |event: &Event| {
        let boards: Vec<_> = event.boards.iter().map(|board| board.0.to_string()).collect();
        [
            ("the boards were", boards.join(",")),
            ("the rounds were", event.rounds.to_string()),
            ("the time a move was", format!("{} ms", event.time_ms)),
            ("the memory was", format!("{} MiB", event.memory_mb)),
            (
                "the shard was",
                event.shard.map_or("the whole event".to_owned(), |shard| shard.to_string()),
            ),
        ]
    };
    let pairs = rules(before).into_iter().zip(rules(now)).filter(|(old, new)| old != new);
    pairs.map(|((rule, old), (_, new))| format!("{rule} {old} and not {new}")).collect()
}
