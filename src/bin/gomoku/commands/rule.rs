//! A rule as an argument.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gomoku::game::Rule;

/// The help lists the rules' names, and Gomocup's numbers are taken too.
pub fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    let value = |rule: &Rule| {
        PossibleValue::new(rule.name()).alias(&*rule.gomocup_number().to_string().leak())
    };
    PossibleValuesParser::new(Rule::ALL.iter().map(value)).try_map(|name| name.parse::<Rule>())
}

/// For a command that reads games.
#[derive(clap::Args)]
pub struct GivenRule {
    #[arg(long, ignore_case = true, value_parser = rule_parser(), help = tr!(
        "The rule, unless the file states it [default: freestyle, or the format's usual one]",
        "A regra, se o arquivo não a informar [padrão: freestyle, ou a usual do formato]"
    ))]
    pub rule: Option<Rule>,
}
