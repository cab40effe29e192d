//! `gomoku play`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gomoku::game::{Colour, Convention, Rule};
use gomoku::records::Record;

use super::search::{LevelArgument, SearchArguments};
use crate::championship::EntrantLimits;
use crate::commands::colour::parse_colour;
use crate::commands::source::GameSource;
use crate::convention::{self, colour_name, move_list};
use crate::play::{self, Opponent, Session, Sitting, Storage};

#[derive(clap::Args)]
#[command(mut_arg("words", |arg| arg.help(tr!(
    "A game to go on with: a file, or moves such as h8i9",
    "Uma partida a continuar: um arquivo, ou jogadas como h8i9"
))))]
pub struct Arguments {
    #[command(flatten)]
    source: GameSource,

    #[arg(long, alias = "color", value_parser = parse_colour, help = tr!(
        "Your colour: {}, which moves first, or {} [default: the side to move]",
        "Sua cor: {}, que jogam primeiro, ou {} [padrão: a de quem tem a vez]",
        colour_name(Colour::White), colour_name(Colour::Black)
    ))]
    colour: Option<Colour>,

    #[arg(long, value_name = "SEAT", num_args = 0..=1, default_missing_value = "first",
        ignore_case = true, conflicts_with_all = ["colour", "opponent"], help = tr!(
        "Open with Swap2, in the seat that places three stones (first) or the one that answers",
        "Abre com Swap2, no lugar de quem coloca três peças (first) ou no de quem responde"
    ))]
    swap2: Option<Seat>,

    #[arg(long, value_name = "PLAYER", conflicts_with = "level", help = tr!(
        "Play a championship entrant, a file or a folder, in place of the engine",
        "Joga contra um jogador do campeonato, arquivo ou pasta, no lugar do motor"
    ))]
    opponent: Option<PathBuf>,

    #[arg(long, value_name = "PATH", requires = "opponent", help = tr!(
        "Let the entrant also read and run what is here, such as a library of the course's",
        "Deixa o jogador também ler e executar o que há aqui, como uma biblioteca do curso"
    ))]
    allow_read: Vec<PathBuf>,

    #[command(flatten)]
    level: LevelArgument,

    #[arg(long, help = tr!(
        "Read moves a line at a time, even on a terminal",
        "Lê as jogadas linha a linha, mesmo em um terminal"
    ))]
    plain: bool,

    #[command(flatten)]
    search: SearchArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    #[value(alias = "1", alias = "primeiro")]
    First,
    #[value(alias = "2", alias = "segundo")]
    Second,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let options = self.level.apply(self.search.options()?)?;
        let seat = self.swap2.map(|seat| seat as usize);
        let sitting = Sitting::resume(self.source.load()?, self.colour, seat)?;
        let opponent = match &self.opponent {
            Some(path) => {
                let (time_ms, allow_read) = (self.search.time_ms, self.allow_read);
                let workshop = EntrantLimits { time_ms, allow_read, ..EntrantLimits::default() }
                    .open_workshop(&[])?;
                for gap in workshop.gaps() {
                    let [english, portuguese] = crate::arena::gap_words(gap);
                    eprintln!("{}", tr!("warning: {english}", "aviso: {portuguese}"));
                }
                Opponent::build(&workshop, path)?
            }
            None => Opponent::Engine,
        };
        let storage = Storage::new(self.source.given.rule);
        let mut session = Session::new(sitting, opponent, options, storage)?;
        let mut signal = None;
        if self.plain || !has_screen() {
            play::lines::run(&mut session, io::stdin().lock(), io::stdout())?;
        } else {
            signal = play::screen::run(&mut session)?;
        }
        let parting = print_moves(session.game());
        match signal {
            Some(signal) => Ok(ExitCode::from(128 + signal as u8)),
            None => Ok(parting.map(|()| ExitCode::SUCCESS)?),
        }
    }
}

fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Leaves the game in the terminal, so that quitting loses nothing.
fn print_moves(game: &Record) -> io::Result<()> {
    if game.board.moves().is_empty() || game.has_setup() {
        return Ok(());
    }
    let (size, rule, convention) = (game.board.size(), game.board.rule(), convention::current());
    let words = [
        (rule != Rule::Freestyle).then(|| format!("--rule {rule}")),
        (convention != Convention::Course).then(|| format!("--convention {convention}")),
        Some(format!("--size {size} {}", move_list(game.board.moves(), size))),
    ];
    let arguments = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let purpose = tr!("To review this game", "Para analisar esta partida");
    writeln!(io::stdout(), "{purpose}: gomoku review {arguments}")
}
