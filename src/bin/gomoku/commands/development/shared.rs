//! What the training commands have in common.

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use gomoku::game::Rule;

use crate::arena::matches::{Elo, Pairs};
use crate::commands::rule::rule_parser;

#[derive(clap::Args)]
pub struct RuleOfPlay {
    /// The rule of the games
    #[arg(long, default_value_t = Rule::Freestyle, value_parser = rule_parser())]
    pub rule: Rule,
}

pub fn nodes_a_move() -> RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=1_000_000_000)
}

pub fn learning_rate(text: &str) -> Result<f32> {
    let rate = text.parse()?;
    ensure!(rate > 0.0 && rate < 1.0, "it must be between 0 and 1");
    Ok(rate)
}

/// The first side's Elo, with its 95% margin.
pub fn elo_text(pairs: Pairs) -> String {
    match pairs.elo() {
        Some(Elo { difference, margin: Some(margin) }) => format!("{difference:+.0} ± {margin:.0}"),
        Some(Elo { difference, margin: None }) => format!("{difference:+.0} ± ?"),
        None => "?".to_owned(),
    }
}
