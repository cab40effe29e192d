use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use gomoku::game::Rule;
use gomoku::internals::simd::InstructionSet;

use crate::bench::{Bench, POSITIONS};
use crate::train::chosen_network;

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
    /// Search with this network [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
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
    let network = chosen_network(arguments.network.as_deref(), Rule::Freestyle)?;
    let mut bench = Bench::new(arguments.nodes, arguments.threads, instructions, network)?;
    let mut out = io::stdout().lock();
    for (size, moves) in POSITIONS {
        let analysis = bench.search(size, moves)?;
        let (best, score, depth) = (analysis.best_move(), analysis.best().score, analysis.depth);
        writeln!(
            out,
            "{size:5} {moves:16} {best:3} score {score:5}  depth {depth:2}  {:9} nodes",
            analysis.nodes
        )?;
    }
    let Bench { signature, nodes, time, .. } = bench;
    writeln!(out, "instructions: {}", instructions.name())?;
    writeln!(out, "signature: {signature:016x}\nnodes: {nodes}")?;
    Ok(writeln!(out, "nodes a second: {:.0}", nodes as f64 / time.as_secs_f64())?)
}
