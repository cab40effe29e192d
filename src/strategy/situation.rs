//! A prover's board: the engine's position for its own threats, and windows for the opponent's.

use std::sync::Arc;

use super::terms::Terms;
use super::windows::WindowCounts;
use crate::game::{Board, Cell, Colour, Size, Symmetry};
use crate::position::{Freestyle, Point, PointSet, Position, Threat, mix};

/// The prover's stones, then the opponent's.
pub type Stones = [PointSet; 2];

#[derive(Clone)]
pub struct Situation {
    pub terms: Arc<Terms>,
    pub prover: Colour,
    /// The smaller board of the terms. A move outside it is a pass there.
    pub position: Position<Freestyle>,
    stones: Stones,
    /// Of the stones outside the smaller board.
    outer_hash: u64,
    /// One more than the stones placed. It only grows, so that a move seldom allocates.
    tallies: Vec<WindowCounts>,
    placed: usize,
    passes: usize,
    /// The moves made so far, and their like in other effort.
    pub work: u64,
}

impl Situation {
    /// # Panics
    /// If a point has two stones, or both sides have five.
    pub fn new(terms: &Arc<Terms>, prover: Colour, stones: Stones, to_move: Colour) -> Self {
        let inside = stones.map(|stones| stones & terms.inner);
        let board = board_of(terms.least, inside, prover, to_move, &Point::cell);
        let (windows, mut tally) = (&terms.windows, WindowCounts::new(&terms.windows));
        stones[0].into_iter().for_each(|point| tally.add_provers_stone(windows.through(point)));
        stones[1].into_iter().for_each(|point| tally.add_opponents_stone(windows.through(point)));
        let outside = (0..2).flat_map(|side| {
            (stones[side] - terms.inner).into_iter().map(move |point| outer_key(point, side))
        });
        Self {
            terms: Arc::clone(terms),
            prover,
            position: Position::new(&board),
            stones,
            outer_hash: outside.fold(0, |hash, key| hash ^ key),
            tallies: vec![tally],
            placed: 0,
            passes: 0,
            work: 0,
        }
    }

    pub fn on_board(terms: &Arc<Terms>, prover: Colour, board: &Board) -> Self {
        Self::new(terms, prover, stones_on(terms, prover, board), board.to_move())
    }

    /// The position on the whole board.
    ///
    /// # Panics
    /// If both sides have five.
    pub fn board(&self) -> Board {
        let cell = |point| self.terms.cell(point);
        board_of(self.terms.size, self.stones, self.prover, self.position.to_move(), &cell)
    }

    pub fn tally(&self) -> &WindowCounts {
        &self.tallies[self.placed]
    }

    pub fn stones(&self) -> Stones {
        self.stones
    }

    pub fn empty_points(&self) -> PointSet {
        self.terms.points - self.stones[0] - self.stones[1]
    }

    pub fn hash(&self) -> u64 {
        self.position.hash() ^ self.outer_hash
    }

    /// The hash that the prover's move on `point` would give.
    pub fn hash_after(&mut self, point: Point) -> u64 {
        if self.terms.inner.contains(point) {
            return self.position.hash_after(point) ^ self.outer_hash;
        }
        self.position.pass();
        let hash = self.hash() ^ outer_key(point, 0);
        self.position.pass();
        hash
    }

    pub fn is_provers_turn(&self) -> bool {
        self.position.to_move() == self.prover
    }

    /// Plays for the side to move. `None` is a pass.
    pub fn make(&mut self, point: Option<Point>) {
        let Some(point) = point else {
            self.passes += 1;
            return self.position.pass();
        };
        self.work += 1;
        self.placed += 1;
        if self.placed == self.tallies.len() {
            self.tallies.push(self.tallies[self.placed - 1]);
        } else {
            self.tallies.copy_within(self.placed - 1..self.placed, self.placed);
        }
        let side = usize::from(!self.is_provers_turn());
        let (tally, through) = (&mut self.tallies[self.placed], self.terms.windows.through(point));
        if side == 0 {
            tally.add_provers_stone(through);
        } else {
            tally.add_opponents_stone(through);
        }
        self.stones[side].insert(point);
        if self.terms.inner.contains(point) {
            self.position.make(point);
        } else {
            self.outer_hash ^= outer_key(point, side);
            self.position.pass();
        }
    }

    pub fn unmake(&mut self, point: Option<Point>) {
        let Some(point) = point else {
            self.passes -= 1;
            return self.position.pass();
        };
        let side = usize::from(self.is_provers_turn());
        self.placed -= 1;
        self.stones[side].remove(point);
        if self.terms.inner.contains(point) {
            self.position.unmake();
        } else {
            self.outer_hash ^= outer_key(point, side);
            self.position.pass();
        }
    }

    /// The moves and passes made.
    pub fn depth(&self) -> usize {
        self.placed + self.passes
    }

    /// Where the prover would make five.
    pub fn fives(&self) -> PointSet {
        if self.position.counts(self.prover).reach(Threat::Five) {
            self.position.points_reaching(self.prover, Threat::Five)
        } else {
            PointSet::EMPTY
        }
    }

    /// Where the opponent would make five.
    pub fn opponents_fives(&self) -> PointSet {
        self.terms.windows.points_of(self.tally().lacking_at_most(1)) & self.empty_points()
    }

    /// Where the opponent would make a four or more.
    pub fn opponents_fours(&self) -> PointSet {
        self.terms.windows.points_of(self.tally().lacking_at_most(2)) & self.empty_points()
    }

    /// If one move would give the opponent two ways to five: that point, and those two.
    pub fn opponents_open_four(&self) -> Option<PointSet> {
        let (windows, empty) = (&self.terms.windows, self.empty_points());
        let threes = self.tally().lacking_at_most(2);
        let holes = |window| windows.points(window) & empty;
        threes.iter().find_map(|window| {
            let own = holes(window);
            let crossing = own.into_iter().flat_map(|hole| (windows.through(hole) & threes).iter());
            crossing.map(holes).find(|&other| other != own).map(|other| own | other)
        })
    }

    /// The prover's moves that do not lose at once, if it has no five to make.
    pub fn sound_moves(&self) -> PointSet {
        let fives = self.opponents_fives();
        match fives.len() {
            0 => self.opponents_open_four().map_or(self.empty_points(), |defences| {
                defences | self.position.points_reaching(self.prover, Threat::Four)
            }),
            1 => fives,
            _ => PointSet::EMPTY,
        }
    }

    /// The numbers of the symmetries that leave the position as it is, less the identity.
    ///
    /// There is none after a pass: the strategy found there is reused with an opposing stone in
    /// place of the pass, and that stone may break the symmetry.
    pub fn symmetries(&self) -> Vec<u8> {
        let terms = &self.terms;
        let sets = [self.stones[0], self.stones[1], terms.inner, terms.points];
        let keeps = |&number: &u8| sets.iter().all(|&set| terms.images(number, set) == set);
        let count = if self.passes == 0 { Symmetry::all(terms.size).count() } else { 0 };
        (1..count as u8).filter(keeps).collect()
    }
}

/// The stones of a board of the terms' size.
pub fn stones_on(terms: &Terms, prover: Colour, board: &Board) -> Stones {
    [prover, prover.opponent()].map(|colour| {
        board
            .stones()
            .filter(|&(_, own)| own == colour)
            .map(|(cell, _)| terms.point(cell))
            .collect()
    })
}

fn board_of(
    size: Size,
    stones: Stones,
    prover: Colour,
    to_move: Colour,
    cell: &dyn Fn(Point) -> Cell,
) -> Board {
    let sides = stones.into_iter().zip([prover, prover.opponent()]);
    let stones =
        sides.flat_map(|(points, colour)| points.into_iter().map(move |it| (cell(it), colour)));
    Board::from_stones(size, &stones.collect::<Vec<_>>(), to_move).expect("it is a position")
}

fn outer_key(point: Point, side: usize) -> u64 {
    mix(!((2 * point.index() + side) as u64))
}
