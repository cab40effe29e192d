//! A forfeit as the pages tell it.

use std::borrow::Borrow;

use gomoku::game::{Cell, Convention, Size};
use serde::Serialize;

use crate::arena::Fault;

/// The letters `a` to `z`.
const LETTERED_COLUMNS: u8 = 26;

/// Each text is in English and in Portuguese.
#[derive(Clone, Serialize)]
pub struct ForfeitText {
    /// What the player did, to follow its name.
    pub words: [&'static str; 2],
    /// It may be empty. An illegal move is given both as the program and as the board count.
    pub details: [String; 2],
    /// The row and column of an illegal move.
    pub cell: Option<(i64, i64)>,
}

impl From<&Fault> for ForfeitText {
    fn from(fault: &Fault) -> Self {
        let cell = fault.cell();
        let details =
            cell.map_or_else(|| fault.details(), |place| both_notations(place, |cell| cell));
        Self { words: fault.cause.words(), details, cell }
    }
}

impl ForfeitText {
    /// The details under each convention, for [`super::either`].
    pub fn details_on(&self, size: impl Borrow<Size>) -> [[String; 2]; 2] {
        Convention::ALL.map(|convention| match self.cell {
            Some(place) => both_notations(place, |cell| convention.cell(cell, *size.borrow())),
            None => self.details.clone(),
        })
    }
}

fn both_notations((row, col): (i64, i64), name: impl Fn(Cell) -> Cell) -> [String; 2] {
    let cell = u8::try_from(row).ok().zip(u8::try_from(col).ok());
    let lettered = cell.filter(|&(_, col)| col < LETTERED_COLUMNS);
    let name = lettered.map(|(row, col)| format!(" = {}", name(Cell::new(row, col))));
    let name = name.unwrap_or_default();
    [
        format!("({row}, {col}){name}: row {row} and column {col}, counted from 0"),
        format!("({row}, {col}){name}: linha {row} e coluna {col}, contando de 0"),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_illegal_move_gets_the_boards_name_where_it_has_one() {
        let details = |place| {
            let text =
                ForfeitText { words: [""; 2], details: Default::default(), cell: Some(place) };
            text.details_on(Size::new(7, 7).unwrap())
        };
        assert!(details((2, 4))[0][0].starts_with("(2, 4) = e3: row 2 and column 4"));
        assert!(details((2, 4))[1][0].starts_with("(2, 4) = e5: row 2 and column 4"));
        assert!(details((-1, 4))[0][0].starts_with("(-1, 4): row -1"));
        assert!(details((0, 99))[0][1].starts_with("(0, 99): linha 0"));
    }
}
