//! Exhaustive searches that share nothing with the engine's, but the plain board.

use std::cmp::Reverse;
use std::collections::HashMap;

use gomoku::Verdict;
use gomoku::game::{Board, Cell, Colour, Outcome, Size};

/// What knows the true values of positions.
pub trait Truth {
    /// The value for the side to move, in a game that goes on.
    fn search(&mut self, board: &Board) -> Verdict;

    /// The value for the side to move.
    fn value(&mut self, board: &Board) -> Verdict {
        match board.outcome() {
            Some(Outcome::Win(winner)) if winner == board.to_move() => Verdict::Win,
            Some(Outcome::Win(_)) => Verdict::Loss,
            Some(Outcome::Draw) => Verdict::Draw,
            None => self.search(board),
        }
    }

    /// The value of playing `cell`, for the side that plays it.
    fn value_of(&mut self, board: &Board, cell: Cell) -> Verdict {
        let mut after = board.clone();
        after.play(cell).unwrap();
        match self.value(&after) {
            Verdict::Win => Verdict::Loss,
            Verdict::Loss => Verdict::Win,
            draw => draw,
        }
    }
}

/// For what follows one position with a few empty cells, under any rule. It tries every allowed cell.
pub struct Minimax {
    cells: Vec<Cell>,
    known: HashMap<u64, Verdict>,
}

impl Minimax {
    pub fn new(board: &Board) -> Self {
        Self { cells: board.empty_cells().collect(), known: HashMap::new() }
    }
}

impl Truth for Minimax {
    fn search(&mut self, board: &Board) -> Verdict {
        let digit = |cell| board.stone(cell).map_or(2, |colour| colour.index() as u64);
        let key = self.cells.iter().fold(0, |key, &cell| 3 * key + digit(cell));
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let mut best = Verdict::Loss;
        for index in 0..self.cells.len() {
            let cell = self.cells[index];
            // A foul loses, so it needs no leaving out.
            if best != Verdict::Win && board.stone(cell).is_none() {
                let value = self.value_of(board, cell);
                best = if value == Verdict::Loss { best } else { value };
            }
        }
        *self.known.entry(key).or_insert(best)
    }
}

/// For freestyle on one board of up to 64 cells.
pub struct Oracle {
    size: Size,
    windows: Vec<u64>,
    known: HashMap<(u64, u64, bool), bool>,
}

impl Truth for Oracle {
    fn search(&mut self, board: &Board) -> Verdict {
        let bits = |colour: Colour| {
            let stones = board.stones().filter(|&(_, own)| own == colour);
            stones.map(|(cell, _)| 1 << self.size.index(cell)).sum()
        };
        let (mover, other) = (bits(board.to_move()), bits(board.to_move().opponent()));
        if self.attacker_wins(mover, other, true) {
            Verdict::Win
        } else if self.attacker_wins(other, mover, false) {
            Verdict::Loss
        } else {
            Verdict::Draw
        }
    }
}

impl Oracle {
    pub fn new(size: Size) -> Self {
        let bits = |window: [Cell; 5]| window.iter().map(|&cell| 1 << size.index(cell)).sum();
        Self { size, windows: size.windows().map(bits).collect(), known: HashMap::new() }
    }

    /// The empty cells of each window that `own` could still fill.
    fn gaps(&self, own: u64, enemy: u64) -> impl Iterator<Item = u64> {
        self.windows.iter().filter(move |&&window| window & enemy == 0).map(move |w| w & !own)
    }

    fn attacker_wins(&mut self, attacker: u64, defender: u64, attacker_moves: bool) -> bool {
        let (own, enemy) = if attacker_moves { (attacker, defender) } else { (defender, attacker) };
        if self.gaps(own, enemy).any(u64::is_power_of_two) {
            return attacker_moves;
        }
        // The theorem of Erdős and Selfridge: below this sum, blocking is enough.
        let danger: u32 = self.gaps(attacker, defender).map(|gap| 32 >> gap.count_ones()).sum();
        if danger < if attacker_moves { 16 } else { 32 } {
            return false;
        }
        if let Some(&wins) = self.known.get(&(attacker, defender, attacker_moves)) {
            return wins;
        }
        let wins_for_mover = self.moves(attacker, defender, own, enemy).into_iter().any(|cell| {
            if attacker_moves {
                self.attacker_wins(attacker | cell, defender, false)
            } else {
                !self.attacker_wins(attacker, defender | cell, true)
            }
        });
        let wins = wins_for_mover == attacker_moves;
        self.known.insert((attacker, defender, attacker_moves), wins);
        wins
    }

    /// The forced block, or else every cell of a live window, the attacker's best first.
    fn moves(&self, attacker: u64, defender: u64, own: u64, enemy: u64) -> Vec<u64> {
        if let Some(block) = self.gaps(enemy, own).find(|gap| gap.is_power_of_two()) {
            return vec![block];
        }
        let live = self.gaps(own, enemy).chain(self.gaps(enemy, own)).fold(0, |all, gap| all | gap);
        let mut cells: Vec<u64> = (0..64).map(|bit| 1 << bit).filter(|c| live & c != 0).collect();
        cells.sort_by_cached_key(|cell| {
            let through = self.gaps(attacker, defender).filter(|gap| gap & cell != 0);
            Reverse(through.map(|gap| 32 >> gap.count_ones()).sum::<u32>())
        });
        cells
    }
}
