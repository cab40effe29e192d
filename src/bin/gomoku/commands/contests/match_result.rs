//! The result of `gomoku match`, as text and as JSON.

use std::time::Duration;

use gomoku::game::{Rule, Size};
use serde_json::{Value, json};

use crate::arena::matches::{Decision, Elo, Match, Pairs, Sprt, Tally};
use crate::arena::referee::Rules;

fn elo_text(elo: Option<Elo>) -> String {
    match elo {
        None => "unknown".to_owned(),
        Some(Elo { difference, margin: None }) => {
            format!("{difference:+.0} (no margin: all pairs alike)")
        }
        Some(Elo { difference, margin: Some(margin) }) => format!("{difference:+.0} ± {margin:.0}"),
    }
}

pub fn state(the_match: &Match, tally: &Tally) -> String {
    let ratio = the_match.sprt.map(|sprt| format!(", LLR {:.2}", sprt.ratio(tally.pairs)));
    let Tally { wins, draws, losses, .. } = tally;
    let elo = elo_text(tally.pairs.elo());
    format!("+{wins} ={draws} -{losses}, Elo {elo}{}", ratio.unwrap_or_default())
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub fn as_text(the_match: &Match, size: Size, tally: &Tally) -> String {
    let [a, b] = [&the_match.sides[0].name, &the_match.sides[1].name];
    let Tally { games, wins, draws, losses, pairs, .. } = tally;
    let score = pairs.score().map(|score| format!(", scoring {:.1}%", 100.0 * score));
    let Rules { rule, swap2 } = the_match.rules;
    let under = if rule == Rule::Freestyle { String::new() } else { format!(" under {rule}") };
    let with = if swap2 { " with Swap2" } else { "" };
    let mut lines = vec![
        format!("{a} against {b}: {games} games on {size}{under}{with}, seed {}", the_match.seed),
        format!("Wins {wins}, draws {draws}, losses {losses}"),
        format!(
            "Elo {} over {} pairs{}",
            elo_text(pairs.elo()),
            pairs.count(),
            score.unwrap_or_default()
        ),
    ];
    if let Some(sprt) = the_match.sprt {
        let decision = match tally.decision {
            Some(Decision::High) => format!("passed, {:+} accepted", sprt.high),
            Some(Decision::Low) => format!("failed, {:+} accepted", sprt.low),
            None => "undecided".to_owned(),
        };
        let (ratio, bound) = (sprt.ratio(*pairs), Sprt::bound());
        lines.push(format!("SPRT {decision}: LLR {ratio:.2}, bounds ±{bound:.2}"));
    }
    for (side, name) in [a, b].into_iter().enumerate() {
        let thinking = tally.thinking[side];
        let (mean, slowest) = (millis(thinking.mean()), millis(thinking.slowest));
        let forfeits = tally.forfeits[side];
        let fouls = (rule == Rule::Renju).then(|| format!(", fouls {}", tally.fouls[side]));
        lines.push(format!(
            "{name}: mean {mean:.1} ms a move, slowest {slowest:.0} ms, forfeits {forfeits}{}",
            fouls.unwrap_or_default()
        ));
    }
    lines.join("\n")
}

pub fn as_json(the_match: &Match, size: Size, tally: &Tally) -> String {
    to_value(the_match, size, tally).to_string()
}

fn to_value(the_match: &Match, size: Size, tally: &Tally) -> Value {
    let elo = tally.pairs.elo();
    let figures = |side: usize| {
        json!({
            "name": the_match.sides[side].name,
            "mean_ms": millis(tally.thinking[side].mean()),
            "slowest_ms": millis(tally.thinking[side].slowest),
            "forfeits": tally.forfeits[side],
            "fouls": tally.fouls[side],
        })
    };
    let sprt = the_match.sprt.map(|sprt| {
        let passed = tally.decision.map(|decision| decision == Decision::High);
        json!({ "llr": sprt.ratio(tally.pairs), "passed": passed })
    });
    json!({
        "size": size.to_string(),
        "rule": the_match.rules.rule.name(),
        "swap2": the_match.rules.swap2,
        "seed": the_match.seed,
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "pairs": tally.pairs.0,
        "score": tally.pairs.score(),
        "elo": elo.map(|elo| elo.difference),
        "margin": elo.and_then(|elo| elo.margin),
        "sprt": sprt,
        "sides": [figures(0), figures(1)],
    })
}

/// The games of all the matches of a gauntlet together.
fn total(results: &[(&Match, Tally)]) -> Tally {
    let sum = |count: &dyn Fn(&Tally) -> u32| results.iter().map(|(_, tally)| count(tally)).sum();
    Tally {
        games: sum(&|tally| tally.games),
        wins: sum(&|tally| tally.wins),
        draws: sum(&|tally| tally.draws),
        losses: sum(&|tally| tally.losses),
        pairs: Pairs(std::array::from_fn(|points| sum(&|tally| tally.pairs.0[points]))),
        ..Tally::default()
    }
}

pub fn gauntlet_text(results: &[(&Match, Tally)]) -> String {
    let total = total(results);
    let rivals = results.iter().map(|(the_match, tally)| (&*the_match.sides[1].name, tally));
    let rows: Vec<_> = rivals.chain([("All", &total)]).collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).fold("Against".len(), usize::max);
    let lines = rows.iter().map(|(name, Tally { games, wins, draws, losses, pairs, .. })| {
        let score = pairs.score().map(|score| format!("{:.1}%", 100.0 * score));
        let (score, elo) = (score.unwrap_or_default(), elo_text(pairs.elo()));
        format!("\n{name:width$} {games:6} {wins:6} {draws:6} {losses:6} {score:>7}  {elo}")
    });
    format!(
        "{:width$}  Games   Wins  Draws Losses   Score  Elo{}",
        "Against",
        lines.collect::<String>()
    )
}

pub fn gauntlet_json(results: &[(&Match, Tally)], size: Size) -> String {
    let Tally { games, wins, draws, losses, pairs, .. } = total(results);
    let matches = results.iter().map(|(the_match, tally)| to_value(the_match, size, tally));
    json!({
        "games": games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "score": pairs.score(),
        "matches": matches.collect::<Value>(),
    })
    .to_string()
}
