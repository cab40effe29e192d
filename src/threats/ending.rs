//! Exact play once few cells matter. In freestyle the board is reduced to its live windows.

use super::ending_table::EndingTable;
use super::windows::{can_be_blocked, completing_cells, promising_cells};
use crate::game::Colour;
use crate::position::{FixedRule, Point, Position, mix};

/// The caller's budget ran out before the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// What an exhaustive search of one position can be asked. Each question fails if the budget runs
/// out.
#[expect(clippy::missing_errors_doc, reason = "it is said once, above")]
pub trait Ending {
    /// A move that wins by force, if there is one.
    fn winning_move(&mut self) -> Result<Option<Point>, Exhausted>;

    /// A move after which the opponent cannot win, if there is one. The mover must have no five to
    /// make. Moves are tried in the search's own order, so one that it found before comes at once.
    fn safe_move(&mut self) -> Result<Option<Point>, Exhausted>;

    /// Whether the opponent wins by force after `point`, which must be allowed and not make five.
    fn loses(&mut self, point: Point) -> Result<bool, Exhausted>;
}

/// The live windows of both sides, each as the bits of the cells that it still needs.
struct LiveWindows {
    /// The mover's, then the opponent's.
    all: Vec<u64>,
    movers: usize,
}

impl LiveWindows {
    fn sides(&self) -> (&[u64], &[u64]) {
        self.all.split_at(self.movers)
    }

    fn after(&self, cell: u32) -> Self {
        let (own, theirs) = self.sides();
        let mut all = Vec::with_capacity(self.all.len());
        all.extend(theirs.iter().filter(|&window| window >> cell & 1 == 0));
        let movers = all.len();
        all.extend(own.iter().map(|window| window & !(1 << cell)));
        Self { all, movers }
    }

    /// Stones that touch no live window leave no trace, so many positions share a hash.
    fn hash(&self, mover_attacks: bool) -> u64 {
        let sum = |windows: &[u64]| windows.iter().fold(0, |sum: u64, &w| sum.wrapping_add(mix(w)));
        let (own, theirs) = self.sides();
        mix(sum(own) ^ u64::from(mover_attacks)).wrapping_add(sum(theirs))
    }
}

/// An exhaustive search of one position of freestyle.
pub struct EndingSolver<'a, F> {
    points: Vec<Point>,
    root: LiveWindows,
    recursion: Recursion<'a, F>,
}

struct Recursion<'a, F> {
    table: &'a mut EndingTable,
    nodes: u64,
    scratch: Vec<u64>,
    may_go_on: F,
}

impl<'a, F: FnMut() -> bool> EndingSolver<'a, F> {
    /// Prepares the search, unless more than 64 points are useful. `may_go_on` is asked at each
    /// node.
    pub fn new(
        position: &Position<impl FixedRule>,
        table: &'a mut EndingTable,
        may_go_on: F,
    ) -> Option<Self> {
        debug_assert!(position.rule().is_monotone(), "filling a window may not win");
        let useful = position.useful_points();
        if useful.len() > 64 {
            return None;
        }
        let points = table.number(useful);
        let live = |colour: Colour| {
            let (enemy, points) = (position.stones(colour.opponent()), &points);
            let windows = position.size().windows().map(|window| window.map(Point::from));
            windows.filter(move |window| !window.iter().any(|&p| enemy.contains(p))).map(|window| {
                let needed = window.iter().filter(|&&p| useful.contains(p));
                needed.filter_map(|p| points.binary_search(p).ok()).map(|bit| 1 << bit).sum()
            })
        };
        let mut all: Vec<u64> = live(position.to_move()).collect();
        let movers = all.len();
        all.extend(live(position.to_move().opponent()));
        let recursion = Recursion { table, nodes: 0, scratch: Vec::new(), may_go_on };
        Some(Self { points, root: LiveWindows { all, movers }, recursion })
    }
}

impl<F: FnMut() -> bool> Ending for EndingSolver<'_, F> {
    fn winning_move(&mut self) -> Result<Option<Point>, Exhausted> {
        let fives = completing_cells(self.root.sides().0);
        if fives != 0 {
            return Ok(Some(self.points[fives.trailing_zeros() as usize]));
        }
        if self.recursion.attacker_wins(&self.root, true)? {
            for cell in promising_cells(&self.root.all) {
                if self.recursion.attacker_wins(&self.root.after(cell), false)? {
                    return Ok(Some(self.points[cell as usize]));
                }
            }
        }
        Ok(None)
    }

    fn safe_move(&mut self) -> Result<Option<Point>, Exhausted> {
        for cell in promising_cells(&self.root.all) {
            if !self.recursion.attacker_wins(&self.root.after(cell), true)? {
                return Ok(Some(self.points[cell as usize]));
            }
        }
        Ok(None)
    }

    fn loses(&mut self, point: Point) -> Result<bool, Exhausted> {
        let after = if let Ok(cell) = self.points.binary_search(&point) {
            self.root.after(cell as u32)
        } else {
            let (own, theirs) = self.root.sides();
            LiveWindows { all: [theirs, own].concat(), movers: theirs.len() }
        };
        self.recursion.attacker_wins(&after, true)
    }
}

impl<F: FnMut() -> bool> Recursion<'_, F> {
    /// Whether one side, the attacker, can force five in line. A draw is enough for the other.
    fn attacker_wins(
        &mut self,
        windows: &LiveWindows,
        mover_attacks: bool,
    ) -> Result<bool, Exhausted> {
        if !(self.may_go_on)() {
            return Err(Exhausted);
        }
        self.nodes += 1;
        let (own, theirs) = windows.sides();
        if completing_cells(own) != 0 {
            return Ok(mover_attacks);
        }
        match completing_cells(theirs) {
            0 => {}
            block if block.is_power_of_two() => {
                return self.attacker_wins(&windows.after(block.trailing_zeros()), !mover_attacks);
            }
            _ => return Ok(!mover_attacks),
        }
        let attacks = if mover_attacks { own } else { theirs };
        if can_be_blocked(attacks, mover_attacks, &mut self.scratch) {
            return Ok(false);
        }
        let hash = windows.hash(mover_attacks);
        if let Some(wins) = self.table.probe(hash) {
            return Ok(wins);
        }
        let (mut wins, nodes_before) = (!mover_attacks, self.nodes);
        for cell in promising_cells(&windows.all) {
            if self.attacker_wins(&windows.after(cell), !mover_attacks)? == mover_attacks {
                wins = mover_attacks;
                break;
            }
        }
        self.table.store(hash, wins, self.nodes - nodes_before);
        Ok(wins)
    }
}
