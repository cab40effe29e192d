//! A model of a fallible opponent: it counts stones in windows, and seldom looks further.

use crate::position::{Point, PointSet, Position, SLOTS, Threat};
use crate::threats::forced_replies;

/// What a window is worth to the opponent, by its own stones in it, and by ours.
const BUILDING: [u32; 5] = [1, 6, 36, 216, 1296];
const BLOCKING: [u32; 5] = [1, 6, 40, 400, 1296];
/// The most replies that it is expected to choose among.
pub const MOST_REPLIES: usize = 4;
/// The chance of its favourite reply, and the least of another that is worth following.
const FAVOURITE: u32 = 256;
const LEAST_CHANCE: u32 = 40;

pub struct Fallible {
    /// The windows that either side could fill at the root.
    windows: Vec<[Point; 5]>,
}

impl Fallible {
    pub fn new(position: &Position) -> Self {
        let windows = position.size().windows().map(|window| window.map(Point::from));
        Self {
            windows: windows.filter(|window| stones_in(position, window).contains(&0)).collect(),
        }
    }

    /// The replies that it is likely to make, with their relative chances. The rest have none.
    pub fn replies(&self, position: &Position) -> [Option<(Point, u32)>; MOST_REPLIES] {
        let mut worth = [0; SLOTS];
        for window in &self.windows {
            let [own, ours] = stones_in(position, window);
            let building = if ours == 0 { BUILDING[own] } else { 0 };
            let blocking = if own == 0 { BLOCKING[ours] } else { 0 };
            for point in window {
                worth[point.index()] += building + blocking;
            }
        }
        let defences = forced_replies(position).unwrap_or(PointSet::EMPTY);
        // It sees an open three. A fork that is yet to be made, it sees only sometimes.
        let sees = position.counts(position.to_move().opponent()).reach(Threat::WinningFour);
        let mut left =
            if sees && !defences.is_empty() { defences } else { position.empty_points() };
        let appeal = |point: Point| {
            (1 + worth[point.index()]) * if defences.contains(point) { 3 } else { 2 }
        };
        let mut best = None;
        [(); MOST_REPLIES].map(|()| {
            let point = left.into_iter().max_by_key(|&point| appeal(point))?;
            left.remove(point);
            let ratio = FAVOURITE * appeal(point) / *best.get_or_insert(appeal(point));
            let chance = ratio.pow(3) / FAVOURITE.pow(2);
            (chance >= LEAST_CHANCE).then_some((point, chance))
        })
    }

    /// How much the mover's live windows promise: each counts double for each stone in it.
    pub fn prospects(&self, position: &Position) -> i32 {
        let counts = self.windows.iter().map(|window| stones_in(position, window));
        counts.filter(|&[_, theirs]| theirs == 0).map(|[own, _]| 1 << own).sum()
    }
}

/// The mover's stones in `window`, and the other side's.
fn stones_in(position: &Position, window: &[Point; 5]) -> [usize; 2] {
    [position.to_move(), position.to_move().opponent()].map(|colour| {
        let stones = position.stones(colour);
        window.iter().filter(|&&point| stones.contains(point)).count()
    })
}
