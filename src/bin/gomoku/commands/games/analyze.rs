//! `gomoku analyze`

use std::io::{self, Write};

use anyhow::Result;
use gomoku::game::{Board, Cell};
use gomoku::{Analysis, Engine, Line, Request, Verdict};
use serde::Serialize;

use super::search::{LevelArgument, SearchArguments};
use crate::commands::source::PositionSource;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: PositionSource,

    /// How many of the best moves to give, each with its line [default: 3 for a file, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=400))]
    lines: Option<u16>,

    /// Print one JSON object in place of the board
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    level: LevelArgument,

    #[command(flatten)]
    search: SearchArguments,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let options = self.level.apply(self.search.options()?)?;
        let board = self.source.load()?;
        let mut engine = Engine::new(board.size(), options);
        engine.set_board(board);
        let lines = self.lines.unwrap_or(if self.source.game.file().is_some() { 3 } else { 1 });
        let analysis = engine.search_with(&Request::to_analyse(lines.into()))?;
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&AnalysisJson::from(&analysis))?)?;
        } else {
            draw(&mut out, engine.board(), &analysis)?;
        }
        Ok(())
    }
}

fn draw(out: &mut impl Write, board: &Board, analysis: &Analysis) -> io::Result<()> {
    let side = board.to_move();
    let stone = side.symbol();
    let verdict = match analysis.verdict {
        Verdict::Win => ", and can force a win",
        Verdict::Loss => ", and loses against the best play",
        Verdict::Draw => ", and the best play draws",
        Verdict::Unknown => "",
    };
    writeln!(
        out,
        "{board}\n\nMove {}: {side} ({stone}) to play{verdict}.\n",
        board.moves().len() + 1
    )?;
    writeln!(out, "move  score  verdict  line")?;
    for line in &analysis.lines {
        let moves: Vec<_> = line.moves.iter().map(Cell::to_string).collect();
        writeln!(
            out,
            "{:4}  {:+5}  {:7}  {}",
            moves[0],
            line.score,
            line.verdict,
            moves.join(" ")
        )?;
    }
    let (depth, nodes, millis) = (analysis.depth, analysis.nodes, analysis.elapsed.as_millis());
    writeln!(out, "\ndepth {depth}, {nodes} nodes, {millis} ms")
}

#[derive(Serialize)]
struct AnalysisJson {
    #[serde(flatten)]
    best: LineJson,
    nodes: u64,
    millis: u64,
    depth: u32,
    lines: Vec<LineJson>,
}

#[derive(Serialize)]
struct LineJson {
    r#move: [u8; 2],
    verdict: String,
    score: i32,
    line: Vec<[u8; 2]>,
}

impl From<&Analysis> for AnalysisJson {
    fn from(analysis: &Analysis) -> Self {
        Self {
            best: LineJson { verdict: analysis.verdict.to_string(), ..analysis.best().into() },
            nodes: analysis.nodes,
            millis: analysis.elapsed.as_millis() as u64,
            depth: analysis.depth,
            lines: analysis.lines.iter().map(LineJson::from).collect(),
        }
    }
}

impl From<&Line> for LineJson {
    fn from(line: &Line) -> Self {
        let moves: Vec<_> = line.moves.iter().map(|cell| [cell.row, cell.col]).collect();
        Self { r#move: moves[0], verdict: line.verdict.to_string(), score: line.score, line: moves }
    }
}
