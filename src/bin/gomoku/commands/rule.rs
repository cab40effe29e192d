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
