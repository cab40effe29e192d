//! What the rule marks on a game's board, packed for `marks.js`, so that no page has to judge.

use std::collections::BTreeMap;

use gomoku::game::{Board, Cell, Colour, Foul, Rule};

/// The forbidden points at each move of the game, and the line that won it. It holds only letters,
/// digits and `=`, and is empty under freestyle.
///
/// A cell is its column's letter and its row's. In `12hhTijF16hhN=cdgd`, from the 12th move on the
/// first player would make a double three on `hh` and a double four on `ij`. From the 16th, `hh` is
/// no longer forbidden. `O` is an overline. The five runs from `cd` to `gd`.
pub fn rule_marks(game: &Board) -> String {
    let mut packed = String::new();
    if game.rule() == Rule::Freestyle {
        return packed;
    }
    if game.rule().restricts(Colour::White) {
        pack_forbidden_points(game, &mut packed);
    }
    if let Some([first, .., last]) = game.winning_line().as_deref() {
        packed.push('=');
        packed.extend([*first, *last].into_iter().flat_map(letters));
    }
    packed
}

fn pack_forbidden_points(game: &Board, packed: &mut String) {
    let mut board = game.clone();
    let mut positions = vec![forbidden_points(&board)];
    while board.undo().is_ok() {
        positions.push(forbidden_points(&board));
    }
    let mut before = BTreeMap::new();
    for (moves, now) in positions.into_iter().rev().enumerate() {
        if now == before {
            continue;
        }
        *packed += &moves.to_string();
        let changed = now.iter().filter(|&(cell, foul)| before.get(cell) != Some(foul));
        let freed = before.keys().filter(|&cell| !now.contains_key(cell));
        for (cell, foul) in changed.chain(freed.map(|cell| (cell, &'N'))) {
            packed.extend(cell.iter().chain([foul]));
        }
        before = now;
    }
}

fn forbidden_points(board: &Board) -> BTreeMap<[char; 2], char> {
    let letter = |foul| match foul {
        Foul::Overline => 'O',
        Foul::DoubleFour => 'F',
        Foul::DoubleThree => 'T',
    };
    let point = |cell| Some((letters(cell), letter(board.foul_at(cell)?)));
    board.forbidden_cells().filter_map(point).collect()
}

fn letters(cell: Cell) -> [char; 2] {
    [cell.col, cell.row].map(|index| char::from(b'a' + index))
}

#[cfg(test)]
mod tests {
    use gomoku::game::parse_moves;

    use super::*;

    fn marks(rule: Rule, moves: &str) -> String {
        let (size, moves) = ("15x15".parse().unwrap(), parse_moves(moves).unwrap());
        rule_marks(&Board::from_moves_under(rule, size, &moves).unwrap())
    }

    #[test]
    fn a_forbidden_point_is_told_when_it_comes_and_when_it_goes() {
        let double_three = "f8a1g8a3h6a5h7a7";
        assert_eq!(marks(Rule::Renju, &format!("{double_three}o1a9o3e8")), "7hhT12hhN");
        assert_eq!(marks(Rule::Renju, &format!("{double_three}h8")), "7hhT9hhN");
        assert_eq!(marks(Rule::Standard, double_three), "");
    }

    #[test]
    fn the_winning_line_is_the_five_beside_a_longer_line() {
        let game = "a1o1b1o3c1o5e1o7f1o9d2o11d3o13d4o15d5m1d1";
        assert_eq!(marks(Rule::Standard, game), "=dade");
        assert_eq!(marks(Rule::Freestyle, game), "");
    }
}
