//! Correction history and counter-moves: what the search has found after like moves.
//!
//! The same local fight comes up all over the graph, and the network misjudges it alike each time. So
//! a node's findings mend the value and the policy of the next that is like it.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;

use super::footprint::{Footprint, Key, KeyedWords};
use crate::position::{FixedRule, Point, Position, SLOTS};
use crate::search::params::GraphParams;

/// The last three moves, the latest first.
#[derive(Clone, Copy, Default)]
pub struct RecentMoves([Footprint; 3]);

impl RecentMoves {
    /// The same once `point` has been played in `position`.
    #[inline]
    pub fn then(self, position: &Position<impl FixedRule>, point: Point) -> Self {
        Self([Footprint::of(position, point), self.0[0], self.0[1]])
    }

    /// A key for each way to be alike: by the last move, by the last two, and by the mover's own last
    /// with the point that it answered.
    #[inline]
    fn keys(self) -> [Key; 3] {
        let [Footprint(last), Footprint(own), earlier] = self.0;
        [last.rotate_left(40), last ^ own.rotate_left(21), own.rotate_left(12) ^ earlier.place()]
            .map(Key::of)
    }
}

/// What is known under one key. The count, in 256ths, and the sum fade as more errors are added.
#[derive(Clone, Copy)]
struct Entry {
    count: i32,
    errors: i32,
    /// The index of the move that last did much better than the network expected.
    reply: usize,
}

/// The word of an entry that knows nothing. Its reply is on no board.
const NEW: u64 = (SLOTS as u64 - 1) << 32;

/// A word has, from the lowest: the key's tag in 16 bits, the count in 16, the reply in 9, and the errors.
#[derive(Clone, Copy)]
pub struct History<'a>(pub KeyedWords<'a>);

impl History<'_> {
    #[inline]
    pub fn prefetch(self, recent: RecentMoves) {
        recent.keys().into_iter().for_each(|key| self.0.prefetch(key));
    }

    #[inline]
    fn entry(self, key: Key) -> Entry {
        let word = self.0.word(key).load(Relaxed);
        let is_known = word != 0 && word as u16 == key.tag();
        let word = select_unpredictable(is_known, word, NEW);
        let (count, reply) = (((word >> 16) as u16).into(), (word >> 32) as usize % SLOTS);
        Entry { count, reply, errors: (word as i64 >> 41) as i32 }
    }

    /// How much higher than the network's value the search is likely to find the mover's result.
    #[inline]
    pub fn error(self, params: &GraphParams, recent: RecentMoves) -> i32 {
        let shares =
            [params.correction_by_last, params.correction_by_both, params.correction_by_own];
        let correction = |(key, share)| {
            let Entry { count, errors, .. } = self.entry(key);
            errors / (count + params.correction_doubt.max(1)) * share
        };
        recent.keys().into_iter().zip(shares).map(correction).sum()
    }

    /// Moves that did well in like positions, each with a bonus for its logit. Some may be on no board.
    #[inline]
    pub fn replies(self, params: &GraphParams, recent: RecentMoves) -> [(Point, i32); 3] {
        let [last, both, own] = recent.keys().map(|key| Point::from_index(self.entry(key).reply));
        [(last, params.reply_by_last), (both, params.reply_by_both), (own, params.reply_by_own)]
    }

    /// Takes note that a search found the mover's result higher by `error`, and perhaps of its move.
    #[inline]
    pub fn learn(self, recent: RecentMoves, error: i32, reply: Option<Point>) {
        const MEMORY: i32 = 32;
        for key in recent.keys() {
            let old = self.entry(key);
            let count = old.count - old.count / MEMORY + 256;
            let errors = old.errors - old.errors / MEMORY + error;
            let reply = reply.map_or(old.reply, Point::index);
            let word = (errors as u64) << 41 | (reply as u64) << 32 | (count as u64) << 16;
            self.0.word(key).store(word | u64::from(key.tag()), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::super::estimate::UNIT;
    use super::*;
    use crate::game::{Board, parse_moves};
    use crate::position::Freestyle;

    fn after(moves: &str) -> RecentMoves {
        let mut position = Position::<Freestyle>::new(&Board::new("15x15".parse().unwrap()));
        parse_moves(moves).unwrap().into_iter().fold(RecentMoves::default(), |recent, cell| {
            let recent = recent.then(&position, cell.into());
            position.make(cell.into());
            recent
        })
    }

    #[test]
    fn a_finding_carries_past_distant_stones_and_not_past_near_ones() {
        let words: Vec<_> = (0..4096).map(|_| AtomicU64::new(0)).collect();
        let (history, params) =
            (History(KeyedWords(&words)), &crate::search::Params::DEFAULT.graph);
        let reply = Point::from_index(77);
        history.learn(after("a2o14h8h9i9"), -UNIT / 2, Some(reply));

        let distant = after("a3o13h8h9i9");
        assert!((-UNIT / 2..0).contains(&history.error(params, distant)));
        assert_eq!(history.replies(params, distant).map(|(point, _)| point), [reply; 3]);
        let near = after("g9o14h8h9i9");
        assert_eq!(history.error(params, near), 0);
        assert!(history.replies(params, near).iter().all(|&(point, _)| point != reply));
    }
}
