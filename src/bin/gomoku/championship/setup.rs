//! The event that the settings and the roster make, within the limits on its size.

use std::collections::BTreeMap;

use anyhow::ensure;
use gomoku::game::{Rule, Size};

use super::event::{BoardSize, Event, RuleName};
use super::limits::within;
use super::registrant::Registrant;
use super::roster::Roster;
use super::settings::Settings;
use crate::arena::entrant::{Language, RULE_VARIABLE, Submission, Workshop, name_of};
use crate::arena::pool;
use crate::arena::referee::Rules;
use crate::shard::Shard;

const USUAL_BOARDS: [&str; 6] = ["5x5", "10x7", "19x5", "10x10", "15x15", "19x19"];

pub fn event(
    settings: &Settings,
    roster: &Roster<'_>,
    workshop: &Workshop,
    shard: Option<Shard>,
) -> anyhow::Result<Event> {
    let conditions = workshop.conditions();
    let download = settings.entrants.download.as_deref();
    let rounds = within(&tr!("the rounds", "o número de rodadas"), settings.rounds, 1..=10_000)?;
    let mut event = Event {
        title: settings.title.clone().or(download.map(name_of)).unwrap_or_default(),
        rule: RuleName(conditions.rules.rule),
        swap2: conditions.rules.swap2,
        boards: boards(settings)?,
        rounds: rounds.unwrap_or(1) as u32,
        time_ms: conditions.time.as_millis() as u64,
        memory_mb: conditions.memory_mb,
        startup_ms: conditions.startup.as_millis() as u64,
        readable: conditions.readable.iter().map(|path| path.display().to_string()).collect(),
        shard,
        players: roster.registrants.iter().map(Registrant::participant).collect(),
        skipped: roster.skipped.clone(),
        gaps: workshop.gaps().into_iter().map(str::to_owned).collect(),
    };
    event.label_players();
    event.check_size()?;
    let players = event.players.iter().map(|player| (player.label(), player.language));
    require_swap2(conditions.rules, players)?;
    Ok(event)
}

/// Refuses Swap2 if any of `players` is one of `start` and `joga`, which have no call for it.
pub fn require_swap2<'a>(
    rules: Rules,
    players: impl IntoIterator<Item = (&'a str, Option<Language>)>,
) -> anyhow::Result<()> {
    let unable = players.into_iter().filter(|(_, language)| is_hosted(*language));
    let unable = unable.map(|(label, _)| label).collect::<Vec<_>>().join(", ");
    ensure!(
        !rules.swap2 || unable.is_empty(),
        tr!(
            "only Gomocup programs can play Swap2, since start and joga have no way to place stones \
             or choose a colour. Play without Swap2, or without {unable}",
            "só programas Gomocup jogam Swap2, pois start e joga não têm como colocar peças nem \
             escolher a cor. Jogue sem o Swap2, ou sem {unable}"
        )
    );
    Ok(())
}

/// What to say of `rule`, if it is not the one that players in `languages` take for granted.
pub fn rule_note(
    rule: Rule,
    languages: impl IntoIterator<Item = Option<Language>>,
) -> Option<String> {
    (rule != Rule::Freestyle && languages.into_iter().any(is_hosted)).then(|| {
        tr!(
            "the rule is {rule}, which start and joga learn only from the variable {RULE_VARIABLE}",
            "a regra é {rule}, que start e joga só conhecem pela variável {RULE_VARIABLE}"
        )
    })
}

fn is_hosted(language: Option<Language>) -> bool {
    language.is_some_and(|language| language != Language::Gomocup)
}

fn boards(settings: &Settings) -> anyhow::Result<Vec<BoardSize>> {
    let usual = USUAL_BOARDS.iter().map(|text| text.parse()).collect::<Result<Vec<Size>, _>>()?;
    let sizes = if settings.boards.is_empty() { &usual } else { &settings.boards };
    for (index, size) in sizes.iter().enumerate() {
        ensure!(
            !sizes[..index].contains(size),
            tr!(
                "the board {size} is given twice: use rounds for more games",
                "o tabuleiro {size} aparece duas vezes: use rodadas para ter mais partidas"
            )
        );
    }
    Ok(sizes.iter().copied().map(BoardSize).collect())
}

/// Each game needs a core of its own. By default a larger machine keeps one for other work.
pub fn parallel(settings: &Settings, notes: &mut Vec<String>) -> anyhow::Result<usize> {
    let cores = pool::cores();
    let name = tr!("the games at once", "o número de partidas simultâneas");
    let Some(asked) = within(&name, settings.parallel, 1..=1 << 16)? else {
        return Ok(if cores > 2 { cores - 1 } else { cores });
    };
    if asked as usize > cores {
        notes.push(tr!(
            "playing {cores} games at once and not {asked}: each needs a core to be timed fairly",
            "jogando {cores} partidas por vez, e não {asked}: cada uma precisa de um núcleo para \
             que o tempo seja justo"
        ));
    }
    Ok(cores.min(asked as usize))
}

/// The languages whose runtimes `registrants` need. The error names every missing runtime at once.
pub fn languages(registrants: &[Registrant], event: &Event) -> anyhow::Result<Vec<Language>> {
    let mut users: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for registrant in registrants {
        let Some(language) = registrant.submission().and_then(Submission::runtime) else {
            continue;
        };
        users.entry(language).or_default().push(event.label_of(&registrant.name));
    }
    let missing = users.iter().filter_map(|(language, labels)| {
        Some(tr!(
            "\n  {}; for {}",
            "\n  {}; para {}",
            language.find_runtime().err()?,
            labels.join(", ")
        ))
    });
    let missing: String = missing.collect();
    ensure!(
        missing.is_empty(),
        tr!(
            "a runtime is missing, so no game was played and no one graded:{missing}",
            "falta um compilador ou interpretador, então nada foi jogado nem avaliado:{missing}"
        )
    );
    Ok(users.into_keys().collect())
}
