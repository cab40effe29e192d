//! The options for the rules and the limits that entrants play under.

use std::path::PathBuf;
use std::sync::LazyLock;

use gomoku::game::Rule;

use crate::championship::EntrantLimits;
use crate::commands::rule::rule_parser;

static HEADING: LazyLock<String> = LazyLock::new(|| tr!("Rules and limits", "Regras e limites"));

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = Some(HEADING.as_str()))]
pub struct Arguments {
    #[arg(long, value_parser = rule_parser(), help = tr!(
        "What wins a game [default: freestyle]",
        "O que vence uma partida [padrão: freestyle]"
    ))]
    rule: Option<Rule>,
    #[arg(long, help = tr!(
        "Open each game with Swap2, which only Gomocup programs can play",
        "Abre cada partida com o Swap2, que só programas Gomocup sabem jogar"
    ))]
    swap2: bool,
    #[arg(long, help = tr!("The time a move [default: 1000]", "O tempo por jogada [padrão: 1000]"))]
    time_ms: Option<u64>,
    #[arg(long, help = tr!(
        "The time to start a runtime and load a player; compiling gets three times as much \
         [default: 10000]",
        "O tempo para iniciar o ambiente e carregar um jogador; a compilação tem o triplo \
         [padrão: 10000]"
    ))]
    startup_ms: Option<u64>,
    #[arg(long, help = tr!(
        "A player's memory in MiB [default: 1024]",
        "A memória de um jogador, em MiB [padrão: 1024]"
    ))]
    memory_mb: Option<u64>,
    #[arg(long, value_name = "PATH", help = tr!(
        "Let players also read and run what is here, such as a library of the course's",
        "Deixa os jogadores também lerem e executarem o que há aqui, como uma biblioteca do curso"
    ))]
    allow_read: Vec<PathBuf>,
    #[arg(long, help = tr!(
        "Stop if one of the sandbox's protections is missing",
        "Para se faltar uma das proteções da sandbox"
    ))]
    require_sandbox: bool,
}

impl From<Arguments> for EntrantLimits {
    fn from(arguments: Arguments) -> Self {
        let Arguments { rule, swap2, time_ms, startup_ms, memory_mb, allow_read, require_sandbox } =
            arguments;
        Self { rule, swap2, time_ms, startup_ms, memory_mb, allow_read, require_sandbox }
    }
}
