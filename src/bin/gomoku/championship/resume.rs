//! Carries the games of an earlier run over to the event as it is now.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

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
                None => phrases.push(tr!("{} is gone", "{} saiu", player.label())),
                Some(same) if same.fingerprint == player.fingerprint => {}
                Some(_) => {
                    phrases.push(tr!("{} has changed", "{} mudou", player.label()));
                    changed.insert(player.name.as_str());
                }
            }
        }
        let newcomers = now.players.iter().filter(|player| before.place(&player.name).is_none());
        phrases.extend(newcomers.map(|player| tr!("{} is new", "{} entrou", player.label())));
        phrases.extend(condition_changes(before, now));

        let readable = readable_here(before, now);
        let is_as_lenient = (before.time_ms, before.memory_mb) == (now.time_ms, now.memory_mb)
            && (before.rule.0, before.swap2) == (now.rule.0, now.swap2)
            && before.startup_ms <= now.startup_ms
            && readable.is_subset(&now.readable);
        // More time to start, or more to read, can change only a game that was forfeited.
        let may_spare = before.startup_ms != now.startup_ms || readable != now.readable;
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

/// The paths that were readable `before`. One that was another machine's is taken for the present
/// one with the same last name.
fn readable_here(before: &Event, now: &Event) -> BTreeSet<String> {
    let last_name = |path: &str| path.rsplit(['/', '\\']).next().map(str::to_owned);
    let here = |path: &String| {
        let is_here = Path::new(path).is_absolute() && Path::new(path).exists();
        let twin = now.readable.iter().find(|other| last_name(other) == last_name(path));
        twin.filter(|_| !is_here).unwrap_or(path).clone()
    };
    before.readable.iter().map(here).collect()
}

/// A phrase for each condition of play that differs.
fn condition_changes(before: &Event, now: &Event) -> Vec<String> {
    let conditions = |event: &Event| {
        let boards: Vec<_> = event.boards.iter().map(|board| board.0.to_string()).collect();
        [
            (tr!("the rule was", "a regra era"), event.rule.0.to_string()),
            (
                tr!("the opening was", "a abertura era"),
                if event.swap2 { "Swap2".to_owned() } else { tr!("free", "livre") },
            ),
            (tr!("the boards were", "os tabuleiros eram"), boards.join(",")),
            (tr!("the rounds were", "as rodadas eram"), event.rounds.to_string()),
            (tr!("the time a move was", "o tempo por jogada era"), format!("{} ms", event.time_ms)),
            (tr!("the memory was", "a memória era"), format!("{} MiB", event.memory_mb)),
            (
                tr!("the time to start was", "o tempo para iniciar era"),
                format!("{} ms", event.startup_ms),
            ),
            (
                tr!("the readable paths were", "os caminhos liberados eram"),
                format!("{:?}", Vec::from_iter(&event.readable)),
            ),
            (
                tr!("the shard was", "a parte era"),
                event.shard.map_or(tr!("the whole event", "o campeonato inteiro"), |shard| {
                    shard.to_string()
                }),
            ),
        ]
    };
    let pairs = conditions(before).into_iter().zip(conditions(now)).filter(|(old, new)| old != new);
    pairs
        .map(|((condition, old), (_, new))| {
            tr!("{condition} {old} and not {new}", "{condition} {old}, e não {new}")
        })
        .collect()
}
