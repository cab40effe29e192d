//! Each point's patterns, shapes and threats, and how a stone changes them.

use super::fixed_rule::FixedRule;
use super::lines::Lines;
use super::pattern::{Pattern, Tables};
use super::point::{Point, SLOTS};
use super::sight::{REACH, Sight, WIDE_REACH};
use super::threat::{Threat, ThreatCounts};
use crate::game::{Colour, Rule};
use crate::simd::Aligned;

/// What surrounds an empty point. It goes stale under a stone, and is right again once that
/// stone is taken back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Spot {
    pub patterns: [Pattern; 4],
    /// The shape in each direction, four bits each: white's in the low half, black's in the high.
    pub shapes: u32,
    threats: [u8; 2],
    /// Its own point, so that a copy of the spot is all that undoing a change needs.
    pub point: Point,
}

/// The most spots that a move changes: its own, and ten along each line.
pub const MOST_CHANGES: usize = 1 + 4 * 2 * WIDE_REACH as usize;

#[derive(Clone)]
pub struct Grid {
    pub tables: Tables,
    pub spots: [Spot; SLOTS],
    /// The spots' threats again, each colour's together, as bytes to scan.
    pub threats: [Aligned<[u8; SLOTS]>; 2],
}

impl Grid {
    /// A grid on which every point is dead.
    pub fn new(rule: Rule) -> Self {
        Self {
            tables: *Tables::of(rule),
            spots: std::array::from_fn(|index| Spot {
                point: Point::from_index(index),
                ..Spot::default()
            }),
            threats: [Aligned([Threat::Dead as u8; SLOTS]); 2],
        }
    }

    /// Follows a stone that `lines` already have. Saves the spots that change, and counts them.
    #[inline]
    pub fn cover<R: FixedRule>(
        &mut self,
        stone: Point,
        lines: &Lines,
        counts: &mut [ThreatCounts; 2],
        saved: &mut [Spot; MOST_CHANGES],
    ) -> usize {
        let mut new_counts = *counts;
        saved[0] = self.spots[stone.index()];
        self.set_threats(stone, [Threat::Dead as u8; 2], &mut new_counts);
        let mut changes = 1;
        changes = self.reread_line::<R, 0>(stone, lines, &mut new_counts, saved, changes);
        changes = self.reread_line::<R, 1>(stone, lines, &mut new_counts, saved, changes);
        changes = self.reread_line::<R, 2>(stone, lines, &mut new_counts, saved, changes);
        changes = self.reread_line::<R, 3>(stone, lines, &mut new_counts, saved, changes);
        *counts = new_counts;
        changes
    }

    #[inline]
    pub fn restore(&mut self, saved: &[Spot]) {
        for spot in saved {
            self.spots[spot.point.index()] = *spot;
            self.threats[0][spot.point.index()] = spot.threats[0];
            self.threats[1][spot.point.index()] = spot.threats[1];
        }
    }

    #[inline]
    fn reread_line<R: FixedRule, const DIRECTION: usize>(
        &mut self,
        stone: Point,
        lines: &Lines,
        counts: &mut [ThreatCounts; 2],
        saved: &mut [Spot; MOST_CHANGES],
        mut changes: usize,
    ) -> usize {
        let line = lines.view(stone, DIRECTION);
        let reach = if R::IS_FREESTYLE { REACH } else { WIDE_REACH };
        for (steps, sight) in line.empty_neighbours(reach) {
            let point = stone.step(DIRECTION, steps);
            saved[changes] = self.spots[point.index()];
            changes += 1;
            self.reread::<R>(point, DIRECTION, sight, counts);
        }
        changes
    }

    /// Takes note of what an empty `point` now sees in one direction.
    #[inline]
    pub fn reread<R: FixedRule>(
        &mut self,
        point: Point,
        direction: usize,
        sight: Sight,
        counts: &mut [ThreatCounts; 2],
    ) {
        const BOTH_HALVES: u32 = 0x000f_000f;
        let line =
            if R::IS_FREESTYLE { self.tables.narrow_line(sight) } else { self.tables.line(sight) };
        let spot = &mut self.spots[point.index()];
        let shift = 4 * direction;
        let both = (u32::from(line.shapes) * 0x1001) & BOTH_HALVES;
        let shapes = spot.shapes & !(BOTH_HALVES << shift) | both << shift;
        spot.patterns[direction] = line.pattern;
        spot.shapes = shapes;
        // In freestyle one table serves both, which saves a register.
        let second = if R::IS_FREESTYLE { Colour::White } else { Colour::Black };
        let threats = [
            self.tables.threat(shapes as u16, Colour::White) as u8,
            self.tables.threat((shapes >> 16) as u16, second) as u8,
        ];
        self.set_threats(point, threats, counts);
    }

    #[inline]
    fn set_threats(&mut self, point: Point, threats: [u8; 2], counts: &mut [ThreatCounts; 2]) {
        let old = std::mem::replace(&mut self.spots[point.index()].threats, threats);
        for colour in 0..2 {
            counts[colour].replace(old[colour], threats[colour]);
            self.threats[colour][point.index()] = threats[colour];
        }
    }
}
