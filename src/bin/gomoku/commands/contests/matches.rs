//! `gomoku match`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use gomoku::game::{Board, Colour, Rule, Size};
use gomoku::records;

use super::match_result::{as_json, as_text, gauntlet_json, gauntlet_text, state};
use crate::arena::matches::{Match, MoveLimits, Openings, Side, Sprt, Tally};
use crate::arena::pool;
use crate::arena::referee::{RefereedGame, Rules};
use crate::championship::to_record;
use crate::commands::colour::parse_colour;
use crate::commands::progress::Progress;
use crate::commands::rule::rule_parser;
use crate::convention::{cell_name, foul_name};

const SIDES: &str = "\
A side is `engine` or a Gomocup program, and may end in `:KEY=VALUE,...`:

  engine:threads=2,time_ms=100     the engine takes any of its options, name and network
  engine:network=new.bin           the engine with the network in that file; or just new.bin
  ./pbrain-other:info.max_depth=6  a program takes name, time_ms, node_limit, threads, crlf, info.KEY
  engine:game_ms=9000              either takes its own game_ms and increment_ms
  engine:swap2=random              either can place and choose at random in Swap2

Each side has one thread unless it is given more. A side may also be one of the simple players:
scorer, attacker, blocker, two-ply, four-ply and mixer.";

#[derive(clap::Args)]
#[command(after_help = SIDES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of its own")]
pub struct Arguments {
    /// The side whose results are reported
    a: String,
    /// Its opponent. With several it is a gauntlet: A plays the same match against each
    #[arg(required = true)]
    b: Vec<String>,
    /// The board
    #[arg(long, value_name = "ROWSxCOLS", default_value = "15x15")]
    size: Size,
    /// What wins a game
    #[arg(long, value_parser = rule_parser(), default_value = "freestyle")]
    rule: Rule,
    /// The games to play against each opponent, in pairs [default: 100, or 20000 with --sprt]
    #[arg(long, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// The time a move [default: 300, or all of --game-ms]
    #[arg(long, value_parser = value_parser!(u64).range(1..=86_400_000))]
    time_ms: Option<u64>,
    /// Each side's time for a whole game
    #[arg(long, value_parser = value_parser!(u64).range(1..=86_400_000))]
    game_ms: Option<u64>,
    /// What each move adds to that time
    #[arg(long, requires = "game_ms", value_parser = value_parser!(u64).range(..=86_400_000))]
    increment_ms: Option<u64>,
    /// Limit each move by nodes, and not by time
    #[arg(long = "nodes", visible_alias = "node-limit", conflicts_with_all = ["time_ms", "game_ms"])]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    node_limit: Option<u64>,
    /// With a limit by nodes, the time after which a program's move counts as a hang, and forfeits
    #[arg(long, default_value_t = 600_000, value_parser = value_parser!(u64).range(1..=86_400_000))]
    hang_ms: u64,
    /// How late a move may come before it forfeits the game
    #[arg(long, default_value_t = 100)]
    tolerance_ms: u32,
    /// Leave each side running on the other's turn, so that it may ponder. Each then needs its own cores
    #[arg(long)]
    no_pause: bool,
    /// End the lines sent to programs with CRLF, as some for Windows need
    #[arg(long)]
    crlf: bool,
    /// The games to play at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    parallel: u16,
    /// Play the openings of this list, in order, and not new balanced ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Begin every game on the empty board, as the course does
    #[arg(long, conflicts_with = "openings")]
    empty: bool,
    /// Give A this colour in every game
    #[arg(long = "as", value_name = "COLOUR", value_parser = parse_colour)]
    colour: Option<Colour>,
    /// Let the sides open each game with Swap2, taking the first seat in turn
    #[arg(long, conflicts_with_all = ["openings", "empty", "colour"])]
    swap2: bool,
    /// Give A this seat of Swap2 in every game. The first places three stones
    #[arg(long, requires = "swap2")]
    seat: Option<Seat>,
    /// Seeds the openings and the engine [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Stop once A is shown to be nearer LOW or HIGH Elo above B, with 5% errors [default: 0,10].
    /// Write a negative bound as `--sprt=-5,5`
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_sprt)]
    #[arg(num_args = 0..=1, default_missing_value = "0,10")]
    sprt: Option<Sprt>,
    /// Add each game to this SGF file
    #[arg(long, visible_alias = "out", value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    First,
    Second,
}

/// Beyond this difference one side wins every game, so no test could tell two such apart.
const MOST_ELO: f64 = 1000.0;

fn parse_sprt(text: &str) -> Result<Sprt, String> {
    let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| !elo.is_nan());
    let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
    let (low, high) = bounds.ok_or("give two differences in Elo, such as 0,10")?;
    if low.abs().max(high.abs()) > MOST_ELO {
        Err(format!("each difference must be from -{MOST_ELO} to {MOST_ELO} Elo"))
    } else if low >= high {
        Err("the two differences must differ, with the lower first, such as 0,10".to_owned())
    } else {
        Ok(Sprt { low, high })
    }
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let progress = Progress::of_count("games", 0, (2 * self.pairs() * self.b.len()) as u64);
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let matches = self.b.iter().map(|rival| self.set_up(rival, seed, &progress));
        let matches = matches.collect::<anyhow::Result<Vec<_>>>()?;
        let listed = self.openings.as_deref().map(|path| self.listed(path)).transpose()?;
        let mut saved = self.save.as_deref().map(open_to_add).transpose()?;
        let mut play = |the_match| self.play(the_match, listed.as_deref(), &mut saved, &progress);

        let (text, status) = if let [the_match] = &matches[..] {
            let tell = if self.json { as_json } else { as_text };
            (tell(the_match, self.size, &play(the_match)?), ExitCode::SUCCESS)
        } else {
            let mut results = Vec::new();
            for the_match in &matches {
                // One rival that cannot play must not cost the matches against the others.
                match play(the_match) {
                    Ok(tally) if self.json => results.push((the_match, tally)),
                    Ok(tally) => {
                        progress.print(&format!("{}\n", as_text(the_match, self.size, &tally)))?;
                        results.push((the_match, tally));
                    }
                    Err(error) => {
                        let rival = &the_match.sides[1].name;
                        progress.note(&format!("error: no result against {rival}: {error:#}"));
                    }
                }
            }
            let text = if self.json {
                gauntlet_json(&results, self.size)
            } else {
                gauntlet_text(&results)
            };
            (text, ExitCode::from(u8::from(results.len() < matches.len())))
        };
        drop(progress);
        writeln!(std::io::stdout(), "{text}")?;
        Ok(status)
    }

    fn pairs(&self) -> usize {
        self.games.unwrap_or(if self.sprt.is_some() { 20_000 } else { 100 }).div_ceil(2) as usize
    }

    fn play(
        &self,
        the_match: &Match,
        listed: Option<&[Board]>,
        saved: &mut Option<File>,
        progress: &Progress,
    ) -> anyhow::Result<Tally> {
        let openings: Box<dyn Iterator<Item = _> + Send> = match listed {
            Some(openings) => Box::new(openings.iter().cloned().cycle().map(Ok)),
            None if self.empty || self.swap2 => {
                Box::new(std::iter::repeat(the_match.rules.empty_board(self.size)).map(Ok))
            }
            None => Box::new(Openings::new(self.rule, self.size, the_match.seed)?),
        };
        the_match.play(openings.take(self.pairs()), |pair, tally| {
            for (game, seated) in pair.iter().zip(the_match.colours) {
                let names = the_match.names(game, seated);
                note_ending(progress, game, names);
                if let Some(file) = saved {
                    let sgf = records::to_sgf(&to_record(game, names));
                    file.write_all(sgf.as_bytes()).context("cannot save a game")?;
                }
            }
            progress.advance(2, &state(the_match, tally));
            Ok(())
        })
    }

    fn listed(&self, path: &Path) -> anyhow::Result<Vec<Board>> {
        let openings = crate::game_files::read_openings(path, self.size)?;
        let is_other = |&rule: &Rule| rule != Rule::Freestyle && rule != self.rule;
        if let Some(rule) = openings.iter().map(Board::rule).find(is_other) {
            eprintln!("warning: the list is of {rule}, and the match of {}: try --rule", self.rule);
        }
        let under_rule =
            |board: &Board| Board::from_moves_under(self.rule, self.size, board.moves());
        let openings = openings.iter().map(under_rule).collect::<Result<Vec<_>, _>>()?;
        if openings.len() < self.pairs() {
            eprintln!("warning: the list repeats after {} games", 2 * openings.len());
        }
        Ok(openings)
    }

    fn set_up(&self, rival: &str, seed: u64, progress: &Progress) -> anyhow::Result<Match> {
        let Self { time_ms, game_ms, node_limit, hang_ms, rule, swap2, .. } = *self;
        let limits = MoveLimits {
            time_ms,
            game_ms,
            increment_ms: self.increment_ms.unwrap_or(0),
            node_limit,
            tolerance: Duration::from_millis(self.tolerance_ms.into()),
            hang_ms,
            is_paused: !self.no_pause,
            wants_crlf: self.crlf,
        };
        let side = |text: &str| {
            let note = progress.noter();
            let is_waiting = move |name: &str, time: Duration| {
                note(&format!(
                    "waiting for {name}: {} s on this move; it forfeits at {} s (--hang-ms)",
                    time.as_secs(),
                    hang_ms.div_ceil(1000)
                ));
            };
            Side::parse(text, limits, crate::train::read_network, is_waiting)
                .with_context(|| format!("side {text:?}"))
        };
        let mut sides = [side(&self.a)?, side(rival)?];
        if sides[0].name == sides[1].name {
            sides[0].name += " (A)";
            sides[1].name += " (B)";
        }
        let parallel = usize::from(self.parallel);
        let [a, b] = [sides[0].cores, sides[1].cores];
        let each_game = if self.no_pause { a.saturating_add(b) } else { a.max(b) };
        let needed = each_game.saturating_mul(parallel);
        if needed > pool::cores() {
            eprintln!("warning: fair timing needs {needed} cores, and there are {}", pool::cores());
        }
        let seated = self.colour.or(self.seat.map(|seat| Colour::BOTH[seat as usize]));
        let colours = seated.map_or(Colour::BOTH, |colour| [colour; 2]);
        Ok(Match { sides, parallel, seed, sprt: self.sprt, rules: Rules { rule, swap2 }, colours })
    }
}

fn open_to_add(path: &Path) -> anyhow::Result<File> {
    let file = File::options().create(true).append(true).open(path);
    file.with_context(|| format!("cannot write {}", path.display()))
}

/// Tells of a forfeit or a foul.
fn note_ending(progress: &Progress, game: &RefereedGame, names: [&str; 2]) {
    let (board, moves) = (&game.board, game.board.moves().len());
    if let Some((foul, cell)) = board.foul().zip(board.last_move()) {
        let ([foul, _], cell) = (foul_name(foul), cell_name(cell, board.size()));
        progress.note(&format!("foul at move {moves}: {} loses by {cell}, {foul}", names[0]));
    }
    for (name, fault) in names.iter().zip(&game.faults) {
        if let Some(fault) = fault {
            progress.note(&format!("forfeit after {moves} moves: {name} {fault}"));
        }
    }
}
