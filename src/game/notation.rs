//! Sizes, cells, move lists and boards as text.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell, GameError, Size};

/// How much of a bad text an error quotes.
const QUOTED_CHARS: usize = 12;

fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(QUOTED_CHARS).collect::<String>())
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.rows(), self.cols()))
    }
}

/// Reads `ROWSxCOLS`, or one number for a square.
impl FromStr for Size {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(GameError::BadNotation(format!(
                "{} is not a size: write ROWSxCOLS, such as 10x7",
                quote(text)
            ))),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.col < 26 { char::from(b'a' + self.col) } else { '?' };
        f.pad(&format!("{letter}{}", u32::from(self.row) + 1))
    }
}

impl FromStr for Cell {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        match split_cell(text.trim()) {
            Some((cell, "")) => Ok(cell),
            _ => Err(GameError::BadNotation(not_a_cell(text))),
        }
    }
}

fn not_a_cell(text: &str) -> String {
    format!("{} is not a cell: write a column letter and a row from 1, such as h8", quote(text))
}

/// The cell that `text` begins with, and the rest of `text`.
fn split_cell(text: &str) -> Option<(Cell, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text[1..].split_at(digits);
    let row = number.parse::<u8>().ok()?.checked_sub(1)?;
    Some((Cell::new(row, letter.to_ascii_lowercase() - b'a'), rest))
}

/// Reads a move list such as `h8i9`, in either letter case, with or without spaces and commas.
///
/// # Errors
/// [`GameError::BadNotation`], which gives the number of the move that is not a cell.
pub fn parse_moves(text: &str) -> Result<Vec<Cell>, GameError> {
    let mut moves = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == '\u{feff}');
        if rest.is_empty() {
            return Ok(moves);
        }
        let Some((cell, after)) = split_cell(rest) else {
            let number = moves.len() + 1;
            return Err(GameError::BadNotation(format!("move {number}: {}", not_a_cell(rest))));
        };
        moves.push(cell);
        rest = after;
    }
}

/// Writes a move list such as `h8i9`.
pub fn format_moves(moves: &[Cell]) -> String {
    moves.iter().map(Cell::to_string).collect()
}

/// Draws the board with row 1 on top: `O` is white, `X` is black, and the last move is bracketed.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        f.write_str("  ")?;
        for col in 0..size.cols() {
            write!(f, " {}", char::from(b'a' + col))?;
        }
        for row in 0..size.rows() {
            write!(f, "\n{:2}", row + 1)?;
            let mut after_last = false;
            for cell in (0..size.cols()).map(|col| Cell::new(row, col)) {
                let is_last = self.last_move() == Some(cell);
                let gap = match (is_last, after_last) {
                    (true, _) => '[',
                    (_, true) => ']',
                    _ => ' ',
                };
                let stone = match self.stone(cell) {
                    Some(colour) => colour.symbol(),
                    None => '.',
                };
                write!(f, "{gap}{stone}")?;
                after_last = is_last;
            }
            if after_last {
                f.write_str("]")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letter_is_the_column_and_the_number_the_row() {
        let moves = parse_moves("a1 H8,c19").unwrap();
        assert_eq!(moves, [Cell::new(0, 0), Cell::new(7, 7), Cell::new(18, 2)]);
        assert_eq!(format_moves(&moves), "a1h8c19");
    }

    #[test]
    fn a_bad_move_is_named_by_its_number() {
        for text in ["h8i", "h8i0", "h8é9", "h8i999", "h8 9i"] {
            let message = parse_moves(text).unwrap_err().to_string();
            assert!(message.starts_with("move 2: "), "{text}: {message}");
        }
    }

    #[test]
    fn sizes_are_rows_then_columns() {
        let size: Size = "19x5".parse().unwrap();
        assert_eq!((size.rows(), size.cols()), (19, 5));
        assert_eq!("4x9".parse::<Size>(), Err(GameError::BadSize { rows: 4, cols: 9 }));
        assert!(matches!("9x".parse::<Size>(), Err(GameError::BadNotation(_))));
    }

    #[test]
    fn the_drawing_brackets_the_last_move() {
        let board = Board::from_moves("5x5".parse().unwrap(), &parse_moves("a1e2").unwrap());
        let drawing = board.unwrap().to_string();
        assert!(drawing.starts_with("   a b c d e\n 1 O . . . .\n 2 . . . .[X]\n"), "{drawing}");
    }
}
