//! `gomoku check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use gomoku::game::{Colour, Outcome, Size};

use super::limits;
use crate::arena::entrant::{Entrant, Submission, name_of};
use crate::arena::referee::RefereedGame;
use crate::arena::{Cause, Fault, gap_words, printable};
use crate::championship::{EntrantLimits, check_machine, play_trial, require_swap2, rule_note};
use crate::convention::{self, cell_name, foul_name, move_list};

/// Prints a line in the terminal's language.
macro_rules! say {
    ($($text:tt)+) => { writeln!(io::stdout(), "{}", tr!($($text)+)) };
}

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = tr!(
        "The file, folder or archive that you will hand in",
        "O arquivo, a pasta ou o arquivo compactado que você vai entregar"
    ))]
    player: PathBuf,
    #[arg(long, value_name = "ROWSxCOLS,...", value_delimiter = ',')]
    #[arg(default_value = "5x5,5x19,19x5,10x7,19x19")]
    #[arg(help = tr!(
        "The boards to play on, with each colour",
        "Os tabuleiros em que jogar, com cada cor"
    ))]
    boards: Vec<Size>,
    #[arg(long, help = tr!(
        "Show what the player printed in every game, and not only before a failure",
        "Mostra o que o jogador imprimiu em todas as partidas, e não só antes de uma falha"
    ))]
    show_output: bool,
    #[command(flatten)]
    limits: limits::Arguments,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let workshop = EntrantLimits::from(self.limits).open_workshop(&[])?;
        for [gap, falta] in workshop.gaps().into_iter().map(gap_words) {
            eprintln!("{}", tr!("warning: {gap}", "aviso: {falta}"));
        }
        let submission = Submission::take(&workshop, &self.player)?;
        introduce(&self.player, &submission)?;
        let (language, rules) = (submission.runtime(), workshop.conditions().rules);
        require_swap2(rules, [(&*name_of(&self.player), submission.language)])?;
        if let Some(note) = rule_note(rules.rule, [submission.language]) {
            say!("Note: {note}", "Atenção: {note}")?;
        }
        let entrant = Entrant::build(&workshop, submission)?;
        tell_files(&entrant)?;
        // Only a player that fails needs to know whether the machine works.
        if let Some(fault) = entrant.fault() {
            check_machine(&workshop, language)?;
            let ([cause, motivo], [detail, detalhe]) = worded(fault);
            say!("FAILED: it {cause}\n{detail}", "FALHOU: ele {motivo}\n{detalhe}")?;
            say!("It would forfeit every game.", "Seria desclassificado em todas as partidas.")?;
            return Ok(ExitCode::FAILURE);
        }

        let (mut failures, mut fouls, mut slowest) = (0, 0, None);
        for &size in &self.boards {
            for seated in Colour::BOTH {
                let game = play_trial(&entrant, rules, size, seated)?;
                let colour = game.colour_of(seated);
                let has_failed = game.faults[colour.index()].is_some();
                if has_failed && failures == 0 {
                    check_machine(&workshop, language)?;
                }
                tell_game(&game, colour, rules.swap2.then_some(seated), self.show_output)?;
                failures += usize::from(has_failed);
                fouls += usize::from(colour == Colour::White && game.board.foul().is_some());
                let moves = game.times_of(colour);
                slowest =
                    slowest.max(moves.map(|(time, number)| (time, number, size, colour)).max());
            }
        }
        if let Some((time, number, size, colour)) = slowest {
            let (time, side) = (against(time, workshop.conditions().time), side(colour));
            say!(
                "Slowest move in time: {time} (move {number} on {size} {side})",
                "Jogada mais lenta dentro do tempo: {time} (jogada {number} em {size} {side})"
            )?;
        }
        let games = 2 * self.boards.len();
        if fouls > 0 {
            say!(
                "Note: it lost {fouls} of {games} games by a forbidden move, which is a loss and no \
                 forfeit.",
                "Atenção: perdeu {fouls} de {games} partidas por uma jogada proibida, o que é \
                 derrota, e não desclassificação."
            )?;
        }
        if failures == 0 {
            say!(
                "Passed: no forfeit in {games} games.",
                "Passou: nenhuma desclassificação em {games} partidas."
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        say!(
            "FAILED: it forfeited {failures} of {games} games.",
            "FALHOU: foi desclassificado em {failures} de {games} partidas."
        )?;
        Ok(ExitCode::FAILURE)
    }
}

fn introduce(path: &Path, submission: &Submission) -> io::Result<()> {
    let language = submission.language.map(|language| format!(" ({})", language.name()));
    let (name, language) = (name_of(path), language.unwrap_or_default());
    say!("Checking {name}{language}", "Verificando {name}{language}")?;
    for other in submission.languages.iter().skip(1).map(|language| language.name()) {
        say!(
            "Note: its player in {other} is left out",
            "Atenção: o jogador em {other} fica de fora"
        )?;
    }
    // With no language, an archive that cannot be opened is the fault itself.
    for (archive, fault) in submission.unopened.iter().filter(|_| submission.language.is_some()) {
        let (archive, [why, motivo]) = (archive.display(), fault.details());
        say!("Note: {archive}: {why}", "Atenção: {archive}: {motivo}")?;
    }
    Ok(())
}

fn tell_files(entrant: &Entrant) -> io::Result<()> {
    if let Some(versions) = entrant.versions() {
        say!("Note: {versions}", "Atenção: {versions}")?;
    }
    for file in entrant.unused().iter().map(|file| file.display()) {
        say!(
            "Note: {file} is left out, since the player does not use it",
            "Atenção: {file} fica de fora, pois o jogador não o usa"
        )?;
    }
    Ok(())
}

/// `seat` is the one that the player had in Swap2.
fn tell_game(
    game: &RefereedGame,
    colour: Colour,
    seat: Option<Colour>,
    show_output: bool,
) -> io::Result<()> {
    let (log, fault) = (&game.logs[colour.index()], game.faults[colour.index()].as_ref());
    let seated = match seat {
        None => String::new(),
        Some(Colour::White) => tr!("in the first seat, ", "como quem abre, "),
        Some(Colour::Black) => tr!("in the second seat, ", "como quem responde, "),
    };
    write!(io::stdout(), "{:>5} {seated}{}: ", game.board.size(), side(colour))?;
    if let Some(fault) = fault {
        explain(game, colour, fault, seat.is_some())?;
    } else {
        let (result, moves) = (result(game, colour), game.board.moves().len());
        say!("ok, {result} in {moves} moves", "ok, {result} em {moves} jogadas")?;
    }
    let printed = printable(&match fault {
        _ if show_output => log.text(),
        // Out of memory, the last words are the runtime's, and of no use to a student.
        Some(fault) if !fault.quotes_output() && fault.cause != Cause::Memory => log.last_words(),
        _ => String::new(),
    });
    if !printed.trim().is_empty()
        && !fault.is_some_and(|fault| fault.detail.contains(printed.trim()))
    {
        let printed = indent(&printed);
        say!("  It printed:\n{printed}", "  Ele imprimiu:\n{printed}")?;
    }
    Ok(())
}

fn side(colour: Colour) -> String {
    match convention::current().colour(colour) {
        Colour::White => tr!("as white", "de brancas"),
        Colour::Black => tr!("as black", "de pretas"),
    }
}

fn result(game: &RefereedGame, colour: Colour) -> String {
    let board = &game.board;
    if let Some((foul, cell)) =
        board.foul().zip(board.last_move()).filter(|_| colour == Colour::White)
    {
        let ([foul, falta], cell) = (foul_name(foul), cell_name(cell, board.size()));
        return tr!(
            "lost by a foul ({cell} makes {foul})",
            "perdeu por falta ({cell} faz {falta})"
        );
    }
    match game.outcome() {
        Some(Outcome::Win(winner)) if winner == colour => tr!("won", "venceu"),
        Some(Outcome::Win(_)) => tr!("lost", "perdeu"),
        _ => tr!("drew", "empatou"),
    }
}

fn against(time: Duration, limit: Duration) -> String {
    let (ms, limit_ms) = (format!("{:.1}", time.as_secs_f64() * 1000.0), limit.as_millis());
    let with_comma = ms.replace('.', ",");
    let mut text = tr!("{ms} ms of {limit_ms} ms", "{with_comma} ms de {limit_ms} ms");
    if time > limit * 4 / 5 {
        text +=
            &tr!(", too close for a slower machine", ", perto demais para uma máquina mais lenta");
    }
    text
}

/// Tells what went wrong, in which call, and in what position.
fn explain(game: &RefereedGame, colour: Colour, fault: &Fault, swap2: bool) -> io::Result<()> {
    let ([cause, motivo], [detail, detalhe]) = worded(fault);
    say!("FAILED, it {cause}\n{detail}", "FALHOU, ele {motivo}\n{detalhe}")?;
    let board = &game.board;
    let (size, shown) = (board.size(), convention::current());
    let stone = shown.colour(colour).symbol();
    match board.last_move().filter(|_| !fault.before_play) {
        None if swap2 => return Ok(()),
        None => {
            let call = format!("start({}, {}, {})", size.rows(), size.cols(), 1 - colour.index());
            return say!("  The call was {call}.", "  A chamada foi {call}.");
        }
        Some(_) if swap2 => say!("  It was in this position.", "  Foi nesta posição.")?,
        Some(last) => {
            let (call, last) = (format!("joga({}, {})", last.row, last.col), cell_name(last, size));
            say!(
                "  The call was {call}, for {last} in this position. You are {stone}.",
                "  A chamada foi {call}, para {last} nesta posição. Você é {stone}."
            )?;
        }
    }
    let (position, moves) = (indent(&shown.diagram(board)), move_list(board.moves(), size));
    say!("{position}\n  Moves: {moves}", "{position}\n  Jogadas: {moves}")
}

/// The cause and the indented detail, each in English and in Portuguese.
fn worded(fault: &Fault) -> ([&'static str; 2], [String; 2]) {
    (fault.cause.words(), fault.details().map(|detail| indent(&detail)))
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}
