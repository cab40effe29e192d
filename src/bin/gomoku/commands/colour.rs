//! A colour as an argument.

use gomoku::game::Colour;

use crate::convention;

pub fn parse_colour(text: &str) -> Result<Colour, String> {
    match text.to_lowercase().as_str() {
        "white" | "brancas" | "branco" => Ok(convention::current().colour(Colour::White)),
        "black" | "pretas" | "preto" => Ok(convention::current().colour(Colour::Black)),
        _ => Err(tr!("give white or black", "use brancas ou pretas")),
    }
}
