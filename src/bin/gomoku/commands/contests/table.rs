//! A championship's standings as a table for the terminal.

use crate::championship::{Event, Results, Standings};

/// How many players the standings show while the games go on.
const LEADERS: usize = 10;
const NAME_CHARS: usize = 36;

pub fn leaders(event: &Event, standings: &Standings) -> String {
    table(event, standings, LEADERS, "", |_| String::new())
}

pub fn grades(results: &Results<'_>) -> String {
    let grade = |place: usize| match results.grades[place] {
        Some(grade) => format!("{:>6}{grade:>7}", grade.days_late),
        None => format!("{:>13}", "benchmark"),
    };
    table(&results.journal.event, &results.standings, usize::MAX, "  Late  Grade", grade)
}

fn table(
    event: &Event,
    standings: &Standings,
    rows: usize,
    more_headings: &str,
    more: impl Fn(usize) -> String,
) -> String {
    let longest = event.players.iter().map(|player| player.name.chars().count()).max();
    let width = longest.unwrap_or(0).clamp("Player".len(), NAME_CHARS);
    let mut lines =
        vec![format!("  #  {:width$}  Points   Won Drawn  Lost Forfeits{more_headings}", "Player")];
    lines.extend(standings.order(event).into_iter().take(rows).map(|place| {
        let (name, score) = (&event.players[place].name, standings.0[place]);
        let rank = standings.rank(event, place).map(|rank| rank.to_string()).unwrap_or_default();
        let counts = format!(
            "{:>8}{:>6}{:>6}{:>6}{:>9}",
            score.points(),
            score.wins,
            score.draws,
            score.losses,
            score.forfeits
        );
        format!("{rank:>3}  {name:width$.width$}{counts}{}", more(place))
    }));
    lines.join("\n")
}
