//! A colour as an argument.

use gomoku::game::Colour;

use crate::convention;

pub fn parse_colour(text: &str) -> Result<Colour, String> {
    convention::colour_named(text)
        .ok_or_else(|| tr!("give white or black", "use brancas ou pretas"))
}
