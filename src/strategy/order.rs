//! The order in which a game's stones came. A host may set up each position afresh, and a book finds
//! a position far sooner in its own order.

use crate::game::{Board, Cell, Colour};

#[derive(Default)]
pub struct MoveOrder(Vec<Cell>);

impl MoveOrder {
    /// The order of the stones on `board`: that of the last board, if this one follows it by a move
    /// of each side at most, and else the board's own, which may be empty.
    pub fn follow(&mut self, board: &Board) -> &[Cell] {
        let mut left: Vec<_> = board.stones().collect();
        let mut take = |wanted: Option<Cell>, number: usize| {
            let is_it = |&(cell, colour): &(Cell, Colour)| {
                colour == Colour::BOTH[number % 2] && wanted.is_none_or(|it| it == cell)
            };
            Some(left.swap_remove(left.iter().position(is_it)?).0)
        };
        let wanted = self.0.iter().copied().map(Some).chain([None; 2]);
        let mut order: Vec<_> = wanted.zip(0..).map_while(|(it, at)| take(it, at)).collect();
        // Pondering may have guessed a move that was not played.
        if order.len() < self.0.len() {
            order.extend(take(None, order.len()));
        }
        self.0 = if left.is_empty() { order } else { board.moves().into() };
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::parse_moves;

    #[test]
    fn positions_that_follow_each_other_give_their_order() {
        let mut order = MoveOrder::default();
        let mut is_found = |moves: &str| {
            let (size, moves) = ("15x15".parse().unwrap(), parse_moves(moves).unwrap());
            let game = Board::from_moves(size, &moves).unwrap();
            let stones: Vec<_> = game.stones().collect();
            order.follow(&Board::from_stones(size, &stones, game.to_move()).unwrap()) == moves
        };
        for moves in ["h8o15", "h8o15g7a1", "h8o15g7b2", "h8o15g7b2f6", "h8o15g7b2f6c1e5"] {
            assert!(is_found(moves), "{moves}");
        }
        assert!(!is_found("h8a9b9c9d9e9"));
    }
}
