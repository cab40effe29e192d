//! Sizes, cells, move lists and boards as text.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell, Colour, GameError, Size};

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

/// What the rows and the colours are called. It changes words alone: a [`Cell`] counts its row from
/// the top, and [`Colour::White`] moves first, under either.
///
/// ```
/// use gomoku::game::{Cell, Colour, Convention, Size};
///
/// let top_left = Convention::International.cell(Cell::new(0, 0), Size::new(15, 15)?);
/// assert_eq!(top_left.to_string(), "a15");
/// assert_eq!(Convention::International.colour(Colour::White).to_string(), "black");
/// # Ok::<(), gomoku::game::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    /// White moves first, and row 1 is on top.
    #[default]
    Course,
    /// Black moves first, and row 1 is at the bottom.
    International,
}

impl Convention {
    /// Both conventions.
    pub const ALL: [Self; 2] = [Self::Course, Self::International];

    /// `course` or `international`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Course => "course",
            Self::International => "international",
        }
    }

    /// The cell that prints as `cell` is called here. It also turns a name that was read into its
    /// cell. One that is off the board stays as it is.
    pub const fn cell(self, cell: Cell, size: Size) -> Cell {
        match self {
            Self::International if size.contains(cell) => {
                Cell::new(size.rows() - 1 - cell.row, cell.col)
            }
            _ => cell,
        }
    }

    /// The colour that prints as `colour` is called here. It also turns a name into its colour.
    pub const fn colour(self, colour: Colour) -> Colour {
        match self {
            Self::Course => colour,
            Self::International => colour.opponent(),
        }
    }

    /// Writes a move list such as `h8i9`.
    pub fn format_moves(self, moves: &[Cell], size: Size) -> String {
        moves.iter().map(|&cell| self.cell(cell, size).to_string()).collect()
    }

    /// Draws the board: `O` is white, `X` is black, `*` is a forbidden point, and the last move is
    /// bracketed.
    pub fn diagram(self, board: &Board) -> String {
        let size = board.size();
        let mut text = String::from("  ");
        text.extend((0..size.cols()).flat_map(|col| [' ', char::from(b'a' + col)]));
        for row in 0..size.rows() {
            text.extend(format!("\n{:2}", self.cell(Cell::new(row, 0), size).row + 1).chars());
            let mut after_last = false;
            for cell in (0..size.cols()).map(|col| Cell::new(row, col)) {
                let is_last = board.last_move() == Some(cell);
                text.push(match (is_last, after_last) {
                    (true, _) => '[',
                    (_, true) => ']',
                    _ => ' ',
                });
                text.push(match board.stone(cell) {
                    Some(colour) => self.colour(colour).symbol(),
                    None if board.outcome().is_none() && board.foul_at(cell).is_some() => '*',
                    None => '.',
                });
                after_last = is_last;
            }
            text.extend(after_last.then_some(']'));
        }
        text
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Convention::name), in either letter case.
impl FromStr for Convention {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let named = Self::ALL.into_iter().find(|own| own.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            let text = quote(text);
            GameError::BadNotation(format!(
                "{text} is not a convention: write course or international"
            ))
        })
    }
}

/// The course's [diagram](Convention::diagram), with row 1 on top.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Convention::Course.diagram(self))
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

    #[test]
    fn the_international_convention_keeps_the_picture_and_changes_its_names() {
        let board = Board::from_moves("6x5".parse().unwrap(), &parse_moves("a1e2").unwrap());
        let (board, convention) = (board.unwrap(), Convention::International);
        let drawing = convention.diagram(&board);
        assert!(drawing.starts_with("   a b c d e\n 6 X . . . .\n 5 . . . .[O]\n"), "{drawing}");
        assert_eq!(convention.format_moves(board.moves(), board.size()), "a6e5");
    }
}
