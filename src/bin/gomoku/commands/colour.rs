//! A colour as an argument.

use gomoku::game::Colour;

pub fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    let is_named = |colour: &Colour| colour.to_string().eq_ignore_ascii_case(text);
    Colour::BOTH.into_iter().find(is_named).ok_or("give white or black")
}
