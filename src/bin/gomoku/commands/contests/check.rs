//! `gomoku check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use gomoku::game::{Colour, Outcome, Size, format_moves};

use super::limits;
use crate::arena::entrant::{Entrant, Submission, name_of};
use crate::arena::referee::Game;
use crate::arena::{Fault, printable};
use crate::championship::{Limits, play_trial};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file, folder or archive that you will hand in
    player: PathBuf,
    /// The boards to play on, with each colour
    #[arg(long, value_name = "ROWSxCOLS,...", value_delimiter = ',')]
    #[arg(default_value = "5x5,5x19,19x5,10x7,19x19")]
    boards: Vec<Size>,
    /// Show what the player printed in every game, and not only before a failure
    #[arg(long)]
    show_output: bool,
    #[command(flatten)]
    limits: limits::Arguments,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let out = &mut io::stdout();
        let workshop = Limits::from(self.limits).open_workshop(&[])?;
        workshop.gaps().iter().for_each(|gap| eprintln!("warning: {gap}"));
        let submission = Submission::take(&workshop, &self.player)?;
        let language = submission.language.map(|language| format!(" ({})", language.name()));
        writeln!(out, "Checking {}{}", name_of(&self.player), language.unwrap_or_default())?;
        let entrant = Entrant::build(&workshop, submission)?;
        if let Some(fault) = entrant.fault() {
            writeln!(out, "FAILED: it {}\n{}", fault.cause.describe(), indent(&fault.detail))?;
            writeln!(out, "It would forfeit every game.")?;
            return Ok(ExitCode::FAILURE);
        }

        let (mut failures, mut slowest) = (0, None);
        for &size in &self.boards {
            for colour in Colour::BOTH {
                let game = play_trial(&entrant, size, colour)?;
                write!(out, "{size:>5} as {colour}: ")?;
                let log = &game.logs[colour.index()];
                let fault = game.faults[colour.index()].as_ref();
                match fault {
                    Some(fault) => explain(out, &game, colour, fault)?,
                    None => writeln!(
                        out,
                        "ok, {} in {} moves",
                        result(&game, colour),
                        game.times.len()
                    )?,
                }
                let printed = if self.show_output {
                    log.text()
                } else {
                    fault.map(|_| log.last_words()).unwrap_or_default()
                };
                let is_told =
                    fault.is_some_and(|fault| fault.detail.contains(printable(&printed).trim()));
                if !printed.trim().is_empty() && !is_told {
                    writeln!(out, "  It printed:\n{}", indent(&printable(&printed)))?;
                }
                failures += usize::from(fault.is_some());
                let moves = game.times_of(colour).zip((colour.index() + 1..).step_by(2));
                slowest =
                    slowest.max(moves.map(|(time, number)| (time, number, size, colour)).max());
            }
        }
        if let Some((time, number, size, colour)) = slowest {
            let limit = workshop.conditions().time;
            writeln!(
                out,
                "Slowest move in time: {} (move {number} on {size} as {colour})",
                against(time, limit)
            )?;
        }
        let games = 2 * self.boards.len();
        if failures == 0 {
            writeln!(out, "Passed: no forfeit in {games} games.")?;
            return Ok(ExitCode::SUCCESS);
        }
        writeln!(out, "FAILED: it forfeited {failures} of {games} games.")?;
        Ok(ExitCode::FAILURE)
    }
}

fn result(game: &Game, colour: Colour) -> &'static str {
    match game.outcome() {
        Some(Outcome::Win(winner)) if winner == colour => "won",
        Some(Outcome::Win(_)) => "lost",
        _ => "drew",
    }
}

fn against(time: Duration, limit: Duration) -> String {
    let warning = if time > limit * 4 / 5 { ", too close for a slower machine" } else { "" };
    format!("{:.1} ms of {} ms{warning}", time.as_secs_f64() * 1000.0, limit.as_millis())
}

/// Tells what went wrong, in which call, and in what position.
fn explain(out: &mut impl Write, game: &Game, colour: Colour, fault: &Fault) -> io::Result<()> {
    writeln!(out, "FAILED, it {}\n{}", fault.cause.describe(), indent(&fault.detail))?;
    let board = &game.board;
    let Some(last) = board.last_move().filter(|_| !fault.before_play) else {
        let (size, inicia) = (board.size(), 1 - colour.index());
        return writeln!(out, "  The call was start({}, {}, {inicia}).", size.rows(), size.cols());
    };
    let stone = colour.symbol();
    writeln!(
        out,
        "  The call was joga({}, {}), for {last} in this position. You are {stone}.",
        last.row, last.col
    )?;
    writeln!(out, "{}\n  Moves: {}", indent(&board.to_string()), format_moves(board.moves()))
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}
