//! The stones as the manager gives them, and the colours that follow from their owners.

use std::mem;

use anyhow::{Context, Result, anyhow, ensure};
use gomoku::game::{Board, Cell, Colour, Rule, Size};

use crate::lines::{Owner, Xy};

/// Kept apart from the engine's board, because a manager may add or remove any stone.
#[derive(Clone)]
pub struct Stones {
    pub size: Size,
    pub to_move: Owner,
    /// They are Swap2's, and the opponent has yet to choose its colour.
    pub are_on_offer: bool,
    listed: Vec<(Cell, Owner)>,
}

impl Stones {
    pub fn none(size: Size) -> Self {
        Self { size, to_move: Owner::Brain, are_on_offer: false, listed: Vec::new() }
    }

    /// These stones, with the turn where their order, or else their numbers, put it.
    pub fn of(size: Size, points: impl IntoIterator<Item = (Xy, Owner)>) -> Result<Self> {
        let mut stones = Self::none(size);
        points.into_iter().try_for_each(|(point, owner)| stones.add(point, owner))?;
        if stones.listed.windows(2).any(|pair| pair[0].1 == pair[1].1) {
            let is_ahead = stones.lead_of(Owner::Brain) == 1;
            stones.to_move = if is_ahead { Owner::Opponent } else { Owner::Brain };
        }
        Ok(stones)
    }

    /// The game of `moves`, in which `first` began.
    pub fn of_game(size: Size, moves: impl IntoIterator<Item = Xy>, first: Owner) -> Result<Self> {
        Self::of(size, moves.into_iter().zip([first, first.other()].into_iter().cycle()))
    }

    /// Settles stones that are on offer: whoever is to move has taken black.
    pub fn settle(&mut self, mover: Owner) {
        if mem::take(&mut self.are_on_offer) && self.to_move != mover {
            self.listed.iter_mut().for_each(|stone| stone.1 = stone.1.other());
            self.to_move = mover;
        }
    }

    fn cell(&self, point: Xy) -> Result<Cell> {
        self.size.cell(point.y, point.x).map_err(|_| anyhow!("{point} is off the board"))
    }

    pub fn add(&mut self, point: Xy, owner: Owner) -> Result<()> {
        let cell = self.cell(point)?;
        ensure!(self.listed.iter().all(|stone| stone.0 != cell), "{point} is occupied");
        self.listed.push((cell, owner));
        self.to_move = owner.other();
        Ok(())
    }

    pub fn remove(&mut self, point: Xy) -> Result<()> {
        let cell = self.cell(point)?;
        let place = self.listed.iter().position(|stone| stone.0 == cell);
        self.to_move = self.listed.remove(place.with_context(|| format!("{point} is empty"))?).1;
        Ok(())
    }

    /// How many more stones `owner` has than the other.
    fn lead_of(&self, owner: Owner) -> i32 {
        self.listed.iter().map(|stone| if stone.1 == owner { 1 } else { -1 }).sum()
    }

    /// Who has white. The numbers tell, in any order, unless a side has passed or been given stones.
    fn first_player(&self) -> Owner {
        match self.lead_of(self.to_move) {
            0 => self.to_move,
            -1 => self.to_move.other(),
            _ => self.listed[0].1,
        }
    }

    fn colour(&self, owner: Owner) -> Colour {
        if owner == self.first_player() { Colour::White } else { Colour::Black }
    }

    fn coloured(&self) -> Vec<(Cell, Colour)> {
        let own = self.colour(Owner::Brain);
        let colour = |owner| if owner == Owner::Brain { own } else { own.opponent() };
        self.listed.iter().map(|&(cell, owner)| (cell, colour(owner))).collect()
    }

    /// The first player's forbidden points, even among stones that no game could reach.
    pub fn forbidden(&self, rule: Rule) -> Vec<Cell> {
        let mut grid = Grid { size: self.size, cells: vec![None; self.size.area()] };
        for (cell, colour) in self.coloured() {
            grid.cells[self.size.index(cell)] = Some(colour);
        }
        let empty = self.size.cells().filter(|&cell| grid.cells[self.size.index(cell)].is_none());
        empty.filter(|&cell| !rule.allows(&grid, cell, Colour::White)).collect()
    }

    pub fn board(&self, rule: Rule) -> Result<Board> {
        let (stones, to_move) = (self.coloured(), self.colour(self.to_move));
        // The book is quickest in a game's own order, and traps learn from the opponent's moves, so
        // the stones are read as a game if the two sides can take turns.
        let mut turns = Colour::BOTH.map(|side| stones.iter().filter(move |stone| stone.1 == side));
        let moves: Option<Vec<Cell>> =
            (0..stones.len()).map(|ply| Some(turns[ply % 2].next()?.0)).collect();
        // In another order than it was played, a game can seem to have ended, as by a foul.
        let game = moves.and_then(|moves| Board::from_moves_under(rule, self.size, &moves).ok());
        match game.filter(|game| game.outcome().is_none() && game.to_move() == to_move) {
            Some(game) => Ok(game),
            None => Ok(Board::from_stones_under(rule, self.size, &stones, to_move)?),
        }
    }
}

struct Grid {
    size: Size,
    cells: Vec<Option<Colour>>,
}

impl gomoku::game::Stones for Grid {
    fn size(&self) -> Size {
        self.size
    }

    fn stone(&self, cell: Cell) -> Option<Colour> {
        self.cells[self.size.index(cell)]
    }
}
