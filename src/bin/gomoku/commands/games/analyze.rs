//! `gomoku analyze`

use std::io::{self, Write};

use anyhow::Result;
use gomoku::game::{Board, Outcome};
use gomoku::records::Record;
use gomoku::{Analysis, Engine, Line, Request, Verdict};
use serde::Serialize;

use super::search::{LevelArgument, SearchArguments};
use crate::commands::source::PositionSource;
use crate::convention::{self, cell_name, colour_name, stone_symbol};
use crate::fouls;
use crate::locale::Locale;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: PositionSource,

    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=400), help = tr!(
        "How many of the best moves to give, each with its line [default: 3 for a file, else 1]",
        "Quantas das melhores jogadas dar, cada uma com sua sequência [padrão: 3 para um arquivo, senão 1]"
    ))]
    lines: Option<u16>,

    #[arg(long, help = tr!(
        "Print one JSON object in place of the board",
        "Imprime um objeto JSON no lugar do tabuleiro"
    ))]
    json: bool,

    #[command(flatten)]
    level: LevelArgument,

    #[command(flatten)]
    search: SearchArguments,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let options = self.level.apply(self.search.options()?)?;
        let game = self.source.game.load()?;
        let board = self.source.position_in(&game)?;
        let ending = describe_ending(&game).filter(|_| board == game.board);
        let mut engine = Engine::new(board.size(), options);
        engine.set_board(board);
        let lines = self.lines.unwrap_or(if self.source.game.file().is_some() { 3 } else { 1 });
        let analysis = engine.search_with(&Request::to_analyse(lines.into()))?;
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(
                out,
                "{}",
                serde_json::to_string(&AnalysisJson::new(engine.board(), &analysis))?
            )?;
            ending.inspect(|ending| eprintln!("{ending}"));
        } else {
            draw(&mut out, engine.board(), &analysis)?;
            ending.map_or(Ok(()), |ending| writeln!(out, "\n{ending}"))?;
        }
        Ok(())
    }
}

/// The result of a game that ended off the board, which the analysis may well not agree with.
fn describe_ending(game: &Record) -> Option<String> {
    let Outcome::Win(winner) = game.outcome()? else {
        return Some(tr!("The game was drawn here.", "A partida terminou aqui, empatada."));
    };
    let foul = fouls::explain(game, convention::current());
    let why = foul.map(|foul| format!(": {}", Locale::current().pick(foul))).unwrap_or_default();
    let loser = colour_name(winner.opponent());
    Some(tr!(
        "The game ended here, and {loser} lost{why}.",
        "A partida terminou aqui, e as {loser} perderam{why}."
    ))
}

fn draw(out: &mut impl Write, board: &Board, analysis: &Analysis) -> io::Result<()> {
    let (side, stone) = (colour_name(board.to_move()), stone_symbol(board.to_move()));
    let verdict = match analysis.verdict {
        Verdict::Win => tr!(", and can force a win", ", e podem forçar a vitória"),
        Verdict::Loss => {
            tr!(", and loses against the best play", ", e perdem contra o melhor jogo")
        }
        Verdict::Draw => tr!(", and the best play draws", ", e o melhor jogo empata"),
        Verdict::Unknown => String::new(),
    };
    let number = board.moves().len() + 1;
    let turn = tr!(
        "Move {number}: {side} ({stone}) to play{verdict}.",
        "Jogada {number}: as {side} ({stone}) jogam{verdict}."
    );
    let columns = tr!("move  score  verdict  line", "casa  valor  desfecho  sequência");
    writeln!(out, "{}\n", convention::current().diagram(board))?;
    writeln!(out, "{}", tr!("Rule: {}.", "Regra: {}.", board.rule()))?;
    if let Some(legend) = fouls::legend(board, convention::current()) {
        writeln!(out, "{}", Locale::current().pick(legend))?;
    }
    writeln!(out, "{turn}\n\n{columns}")?;
    for line in &analysis.lines {
        let moves: Vec<_> = line.moves.iter().map(|&cell| cell_name(cell, board.size())).collect();
        let (english, portuguese) = (line.verdict, verdict_in_portuguese(line.verdict));
        let verdict = tr!("{english:7}", "{portuguese:8}");
        writeln!(out, "{:4}  {:+5}  {verdict}  {}", moves[0], line.score, moves.join(" "))?;
    }
    let (depth, nodes, millis) = (analysis.depth, analysis.nodes, analysis.elapsed.as_millis());
    let effort = tr!("depth {depth}, {nodes} nodes", "profundidade {depth}, {nodes} nós");
    writeln!(out, "\n{effort}, {millis} ms")
}

fn verdict_in_portuguese(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "vitória",
        Verdict::Loss => "derrota",
        Verdict::Draw => "empate",
        Verdict::Unknown => "incerto",
    }
}

#[derive(Serialize)]
struct AnalysisJson {
    #[serde(flatten)]
    best: LineJson,
    nodes: u64,
    millis: u64,
    depth: u32,
    lines: Vec<LineJson>,
    rule: &'static str,
    forbidden: Vec<[u8; 2]>,
}

#[derive(Serialize)]
struct LineJson {
    r#move: [u8; 2],
    verdict: String,
    score: i32,
    line: Vec<[u8; 2]>,
}

impl AnalysisJson {
    fn new(board: &Board, analysis: &Analysis) -> Self {
        Self {
            best: LineJson { verdict: analysis.verdict.to_string(), ..analysis.best().into() },
            nodes: analysis.nodes,
            millis: analysis.elapsed.as_millis() as u64,
            depth: analysis.depth,
            lines: analysis.lines.iter().map(LineJson::from).collect(),
            rule: board.rule().name(),
            forbidden: board.forbidden_cells().map(|cell| [cell.row, cell.col]).collect(),
        }
    }
}

impl From<&Line> for LineJson {
    fn from(line: &Line) -> Self {
        let moves: Vec<_> = line.moves.iter().map(|cell| [cell.row, cell.col]).collect();
        Self { r#move: moves[0], verdict: line.verdict.to_string(), score: line.score, line: moves }
    }
}
