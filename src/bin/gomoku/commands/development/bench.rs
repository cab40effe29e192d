use std::time::Duration;

use anyhow::{Context, Result};
use gomoku::game::{Board, parse_moves};
use gomoku::simd::InstructionSet;
use gomoku::{Engine, Options, Request};

/// Openings and early middle games, about even, on squares and rectangles.
const POSITIONS: [(&str, &str); 8] = [
    ("15x15", "c3d5f4"),
    ("15x15", "h2i4f3g5"),
    ("15x15", "m12l10j12k13"),
    ("15x15", "b8d7c10e9"),
    ("19x19", "c16e15b13"),
    ("11x11", "f6g7g5e7f7f8"),
    ("13x17", "b2c4e3d6"),
    ("19x8", "d10e11e9c11d11"),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Nodes a position. With one thread, the count and the signature are the same on any machine
    #[arg(long, default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search threads
    #[arg(long, default_value_t = 1)]
    threads: u64,
    /// scalar, avx2, avx512 or avx512vnni [default: the fastest that this processor has]
    #[arg(long, value_name = "SET")]
    instructions: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let instructions = match &arguments.instructions {
        None => InstructionSet::best(),
        Some(name) => {
            InstructionSet::available().find(|set| set.name() == name).with_context(|| {
                let names: Vec<_> = InstructionSet::available().map(InstructionSet::name).collect();
                format!("this processor has no {name:?}, only {}", names.join(", "))
            })?
        }
    };
    let mut options = Options::default();
    for (key, value) in
        [("node_limit", arguments.nodes), ("threads", arguments.threads), ("seed", 0), ("book", 0)]
    {
        options.set(key, value)?;
    }

    let (mut nodes, mut time, mut signature) = (0, Duration::ZERO, 0);
    for (size, moves) in POSITIONS {
        let mut engine = Engine::new(size.parse()?, options.clone());
        engine.set_instructions(instructions);
        engine.set_board(Board::from_moves(size.parse()?, &parse_moves(moves)?)?);
        let analysis = engine.search_with(&Request::to_analyse(1))?;
        let (best, score, depth) = (analysis.best_move(), analysis.best().score, analysis.depth);
        println!(
            "{size:5} {moves:16} {best:3} score {score:5}  depth {depth:2}  {:9} nodes",
            analysis.nodes
        );
        nodes += analysis.nodes;
        time += analysis.elapsed;
        // A node limit all but fixes the count, so changes of play show here.
        let cells =
            analysis.best().moves.iter().map(|cell| u64::from(cell.row) << 8 | u64::from(cell.col));
        signature = cells
            .chain([score as u64, analysis.nodes])
            .fold(signature, |all, part| gomoku::position::mix(all ^ part));
    }
    println!("instructions: {}", instructions.name());
    println!("signature: {signature:016x}");
    println!("nodes: {nodes}");
    println!("nodes a second: {:.0}", nodes as f64 / time.as_secs_f64());
    Ok(())
}
