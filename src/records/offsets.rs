//! Moves as `x,y` offsets from the centre, such as `-2,-9, -1,-9`, in which Gomocup gives openings.

use super::error::{ErrorKind, Place, Result, excerpt};
use super::move_text::first_number;
use super::moves::play_point;
use crate::game::{Board, Cell, Convention, Size};

/// How many moves a message gives as an example.
const QUOTED_MOVES: usize = 3;

pub(super) fn is_offsets(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
        && first_number(text).is_none()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

pub(super) fn play(board: &mut Board, offsets: &str, convention: Convention) -> Result<()> {
    let size = board.size();
    let origin = (-i64::from(size.cols() / 2), -i64::from(size.rows() / 2));
    let mut words = words(offsets);
    while let Some(x) = words.next() {
        let number = board.moves().len() + 1;
        let parse = |word: &str| {
            word.parse().map_err(|_| ErrorKind::NotAnOffset(excerpt(word)).at(Place::Move(number)))
        };
        let x = parse(x)?;
        let y = words.next().ok_or(ErrorKind::HalfAnOffset(number))?;
        play_point(board, (x, parse(y)?), origin, convention)?;
    }
    Ok(())
}

/// Whether the numbers of all `lines` look more like `x,y` from a corner: none is negative, and
/// read so they lie nearer the centre.
pub(super) fn look_absolute<'a>(lines: impl Iterator<Item = &'a str>, size: Size) -> bool {
    let (mut count, mut sum) = (0, 0);
    for word in lines.flat_map(words) {
        match word.parse::<u8>() {
            Ok(number) if number < Size::MAX_SIDE => {
                (count, sum) = (count + 1, sum + u64::from(number));
            }
            _ => return false,
        }
    }
    count % 2 == 0 && 8 * sum > count * u64::from(size.rows() + size.cols())
}

/// The first moves of `line`, if its numbers are `x,y` from 0.
pub(super) fn as_absolute(line: &str, size: Size, convention: Convention) -> String {
    let numbers = words(line).filter_map(|word| word.parse().ok());
    let numbers: Vec<u8> = numbers.take(2 * QUOTED_MOVES).collect();
    let cells: Vec<_> = numbers.chunks_exact(2).map(|xy| Cell::new(xy[1], xy[0])).collect();
    convention.format_moves(&cells, size)
}
