//! Answers Yixin-Board, in the lines that it parses.

mod extension;

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use gomoku::game::{Cell, Size, Swap2Decision};
use gomoku::{Analysis, Engine, Line, Request, Verdict};

pub use extension::Extension;

use crate::lines::{Xy, points};
use crate::stones::Stones;
use crate::swap2;
use crate::thinker::{Thinker, summary};

/// The largest table that its settings offer, as a power of two of KiB.
const MOST_HASH_BITS: u32 = 22;

pub struct Yixin {
    /// The points that the user has taken out of the brain's choice.
    blocked: Vec<Xy>,
}

impl Yixin {
    /// Tells the limits of its settings.
    pub fn greet(thinker: &mut Thinker) -> Self {
        thinker.info.is_from_yixin = true;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        tell(&format!("MESSAGE INFO MAX_THREAD_NUM {cores}"));
        tell(&format!("MESSAGE INFO MAX_HASH_SIZE {MOST_HASH_BITS}"));
        Self { blocked: Vec::new() }
    }

    pub fn obey(&mut self, extension: Extension, thinker: &mut Thinker) -> Result<String> {
        match extension {
            Extension::Start { width, height } => return start(thinker, Size::new(height, width)?),
            Extension::Board(stones) => {
                thinker.game()?.stones = Stones::of(thinker.size()?, stones)?;
            }
            Extension::ShowForbid => return forbidden(thinker),
            Extension::NBest(count) => return self.list(thinker, count),
            Extension::SearchDefend => return self.list(thinker, usize::MAX),
            Extension::Balance { moves, score } => return self.balance(thinker, moves, score),
            Extension::Swap2(stones) => return swap2_step(thinker, stones),
            Extension::Block(points) => self.blocked.extend(points),
            Extension::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Extension::UnblockAll => self.blocked.clear(),
            Extension::HashClear => {
                if let Ok(game) = thinker.game() {
                    game.engine.restart(game.stones.size);
                }
            }
            Extension::ShowHashUsage => {
                let bytes = thinker.game().map_or(0, |game| game.engine.table_bytes());
                return Ok(format!("MESSAGE the tables take {} KiB", bytes >> 10));
            }
            Extension::QueryDatabase => {
                return Ok("MESSAGE DATABASE REFRESH\nMESSAGE DATABASE DONE".to_owned());
            }
            // The thread that reads the commands has stopped the search.
            Extension::Stop | Extension::Idle => {}
            Extension::Unsupported(what) => bail!("{what} is not supported"),
        }
        Ok(String::new())
    }

    /// Moves among `stones`, and shows the search as it goes. With `lines`, it lists so many first.
    pub fn reply(
        &self,
        thinker: &mut Thinker,
        stones: Stones,
        lines: Option<usize>,
    ) -> Result<String> {
        // Of this many lines, one begins with a move that is not blocked.
        let wanted = lines.unwrap_or(1) + self.blocked.len();
        let is_plain = lines.is_none() && wanted == 1;
        let request = if is_plain { Request::to_play() } else { Request::to_analyse(wanted) };
        let show = |analysis: &Analysis| tell(&realtime(self.allowed(analysis)[0]));
        let board = stones.board(thinker.info.rule()?)?;
        let analysis = thinker.think(board, request.reporting_to(&show), Engine::search_with)?;
        let allowed = self.allowed(&analysis);
        let listed = allowed.iter().zip(1..).take(lines.unwrap_or(0));
        let mut answer: Vec<_> =
            listed.map(|(line, rank)| ranked(line, rank, stones.size)).collect();
        answer.extend([realtime(allowed[0]), summary(&analysis)]);
        answer.push(thinker.play(stones, allowed[0].moves[0])?.to_string());
        Ok(answer.join("\n"))
    }

    fn list(&self, thinker: &mut Thinker, lines: usize) -> Result<String> {
        let stones = thinker.game()?.stones.clone();
        let lines = lines.min(stones.size.area());
        self.reply(thinker, stones, Some(lines))
    }

    /// The lines whose move is not blocked; or all, if the search sees no other move.
    fn allowed<'a>(&self, analysis: &'a Analysis) -> Vec<&'a Line> {
        let is_free = |line: &&Line| !self.blocked.contains(&line.moves[0].into());
        let free: Vec<_> = analysis.lines.iter().filter(is_free).collect();
        if free.is_empty() { analysis.lines.iter().collect() } else { free }
    }

    /// Plays `moves` moves, each the one that leaves the first mover's score nearest to `score`.
    fn balance(&self, thinker: &mut Thinker, moves: u32, score: i32) -> Result<String> {
        let (mut stones, mut played) = (thinker.game()?.stones.clone(), Vec::new());
        for aim in [score, score.saturating_neg()].into_iter().take(moves as usize) {
            let board = stones.board(thinker.info.rule()?)?;
            let request = Request::to_analyse(stones.size.area());
            let analysis = thinker.think_in_parts(moves, board, request, Engine::search_with)?;
            let mut lines = self.allowed(&analysis);
            lines.sort_by_key(|line| line.score.abs_diff(aim));
            stones.add(lines[0].moves[0].into(), stones.to_move)?;
            played.push(lines[0].moves[0]);
        }
        thinker.game()?.stones = stones;
        Ok(points(&played))
    }
}

/// It sends this before every move, so the engine and what it has learnt are kept.
fn start(thinker: &mut Thinker, size: Size) -> Result<String> {
    match thinker.game() {
        Ok(game) if game.stones.size == size => game.stones = Stones::none(size),
        _ => thinker.start(size)?,
    }
    Ok("OK".to_owned())
}

fn forbidden(thinker: &mut Thinker) -> Result<String> {
    let digits = |cell: Cell| format!("{:02}{:02}", cell.col, cell.row);
    let rule = thinker.info.rule()?;
    let cells = thinker.game()?.stones.forbidden(rule);
    Ok(format!("FORBID {}.", cells.into_iter().map(digits).collect::<String>()))
}

fn swap2_step(thinker: &mut Thinker, stones: usize) -> Result<String> {
    // It asks for the first stones of a new game without clearing the last.
    if stones == 0 {
        thinker.game()?.stones = Stones::none(thinker.size()?);
    }
    let placed: Vec<Xy> = thinker.board()?.moves().iter().map(|&cell| cell.into()).collect();
    ensure!(placed.len() == stones, "this step of Swap2 follows {stones} moves");
    let choice = if stones == 3 { "SWAP1" } else { "SWAP2" };
    Ok(match swap2::decide(thinker, &placed)? {
        Swap2Decision::TakeFirst => format!("MESSAGE SWAP2 {choice} YES"),
        // It then asks for the move with `BOARD`.
        Swap2Decision::TakeSecond(_) => format!("MESSAGE SWAP2 {choice} NO"),
        placing => {
            let line = |(cell, number): (&Cell, usize)| {
                format!("MESSAGE SWAP2 MOVE{number} {} {}", cell.col, cell.row)
            };
            placing.cells().iter().zip(stones + 1..).map(line).collect::<Vec<_>>().join("\n")
        }
    })
}

/// What it marks on its board, and keeps for its command `bestline`.
fn realtime(line: &Line) -> String {
    let (best, moves) = (Xy::from(line.moves[0]), points(&line.moves[..line.moves.len().min(40)]));
    format!(
        "MESSAGE REALTIME BEST {best}\nMESSAGE REALTIME VAL {}\nMESSAGE REALTIME PV {moves}",
        line.score
    )
}

/// A line for its log, with the points named as its board shows them. A lost move is marked too.
fn ranked(line: &Line, rank: usize, size: Size) -> String {
    let name = |cell: &Cell| format!(" {}{}", char::from(b'A' + cell.row), size.cols() - cell.col);
    let Line { moves, score, verdict, .. } = line;
    let names: String = moves.iter().map(name).collect();
    let text = format!("MESSAGE ({rank}) score {score} verdict {verdict}:{names}");
    if *verdict == Verdict::Loss {
        format!("{text}\nMESSAGE REALTIME LOSE {}", Xy::from(moves[0]))
    } else {
        text
    }
}

/// Says `lines` at once. If no one hears them, the next answer finds that out.
fn tell(lines: &str) {
    let _ = writeln!(io::stdout(), "{lines}");
}
