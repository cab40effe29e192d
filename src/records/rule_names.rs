//! A rule, as other programs name it.

use crate::game::Rule;

/// Words that say nothing of what wins.
const IDLE_WORDS: [&str; 5] = ["", "gomoku", "rule", "rules", "swap"];

/// The rule that SGF's `RU` or a league means, such as `4`, `Renju`, `Free-style gomoku` or
/// `Standard2`. The openings of renju's tournaments stand for renju.
pub(super) fn rule_named(text: &str) -> Option<Rule> {
    text.parse().ok().or_else(|| {
        let text = text.to_lowercase();
        let words = text.split(|c: char| !c.is_alphabetic());
        Some(match words.filter(|word| !IDLE_WORDS.contains(word)).collect::<String>().as_str() {
            "free" | "freestyle" | "fastgame" => Rule::Freestyle,
            "standard" => Rule::Standard,
            "renju" | "rif" | "sakata" | "soosyrv" | "taraguchi" | "tarannikov" | "yamaguchi" => {
                Rule::Renju
            }
            "caro" if !text.ends_with('6') => Rule::Caro,
            "caro" | "carosix" => Rule::CaroSix,
            _ => return None,
        })
    })
}
