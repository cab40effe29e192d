//! Each point's patterns, shapes and threats, and how a stone changes them.

use std::slice::IterMut;
use std::sync::Arc;

use super::fixed_rule::FixedRule;
use super::lines::Lines;
use super::pattern::{LineInfo, Pattern, Tables};
use super::point::{Point, SLOTS};
use super::shape::Grade;
use super::sight::{REACH, Sight, WIDE_REACH};
use super::threat::{ThreatCounts, ThreatPair};
use super::walls::Walls;
use crate::game::Rule;
use crate::simd::Aligned;

/// What surrounds an empty point. It goes stale under a stone, and is right again once that
/// stone is taken back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Spot {
    pub patterns: [Pattern; 4],
    /// The grade in each direction: white's in the low half, black's in the high.
    pub grades: u32,
    threats: ThreatPair,
    /// Its own point, so that a copy of the spot is all that undoing a change needs.
    pub point: Point,
}

/// The most spots that a move changes: its own, and ten along each line.
pub const MOST_CHANGES: usize = 1 + 4 * 2 * WIDE_REACH as usize;

#[derive(Clone)]
pub struct Grid {
    pub tables: Tables,
    walls: Option<Arc<Walls>>,
    pub spots: [Spot; SLOTS],
    /// The spots' threats again, to scan.
    pub threats: Aligned<[ThreatPair; SLOTS]>,
}

impl Grid {
    /// A grid on which every point is dead.
    pub fn new(rule: Rule, walls: Option<Arc<Walls>>) -> Self {
        Self {
            tables: *Tables::of(rule),
            walls,
            spots: std::array::from_fn(|index| Spot {
                point: Point::from_index(index),
                ..Spot::default()
            }),
            threats: Aligned([ThreatPair::default(); SLOTS]),
        }
    }

    #[inline]
    pub fn walls<R: FixedRule>(&self) -> Option<&Walls> {
        if R::MAY_HAVE_WALLS { self.walls.as_deref() } else { None }
    }

    /// Follows a stone that `lines` already have. Saves the spots that change, and counts them.
    // Inlined, its loops run short of registers.
    #[inline(never)]
    pub fn cover<R: FixedRule>(
        &mut self,
        stone: Point,
        lines: &Lines,
        counts: &mut [ThreatCounts; 2],
        saved: &mut [Spot; MOST_CHANGES],
    ) -> usize {
        let mut new_counts = *counts;
        saved[0] = self.spots[stone.index()];
        self.set_threats(stone, ThreatPair::default(), &mut new_counts);
        let free = &mut saved[1..].iter_mut();
        self.reread_line::<R, 0>(stone, lines, &mut new_counts, free);
        self.reread_line::<R, 1>(stone, lines, &mut new_counts, free);
        self.reread_line::<R, 2>(stone, lines, &mut new_counts, free);
        self.reread_line::<R, 3>(stone, lines, &mut new_counts, free);
        *counts = new_counts;
        MOST_CHANGES - free.len()
    }

    #[inline]
    pub fn restore(&mut self, saved: &[Spot]) {
        for spot in saved {
            let index = spot.point.index();
            self.threats[index] = spot.threats;
            self.spots[index].clone_from(spot);
        }
    }

    #[inline]
    fn reread_line<R: FixedRule, const DIRECTION: usize>(
        &mut self,
        stone: Point,
        lines: &Lines,
        counts: &mut [ThreatCounts; 2],
        free: &mut IterMut<'_, Spot>,
    ) {
        let line = lines.view(stone, DIRECTION);
        let reach = if R::IS_FREESTYLE { REACH } else { WIDE_REACH };
        for ((steps, sight), saved) in line.empty_neighbours(reach).zip(free) {
            let point = stone.step(DIRECTION, steps);
            *saved = self.spots[point.index()];
            self.reread::<R>(point, DIRECTION, sight, counts);
        }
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
        let line = match self.walls::<R>() {
            Some(walls) => walls.line(&self.tables, point, direction, sight),
            None if R::IS_FREESTYLE => self.tables.narrow_line(sight),
            None => self.tables.line(sight),
        };
        let spot = &mut self.spots[point.index()];
        let shift = Grade::BITS * direction;
        let grades = spot.grades & !(LineInfo::GRADES << shift) | line.grades() << shift;
        spot.patterns[direction] = line.pattern();
        spot.grades = grades;
        self.set_threats(point, self.tables.threats(grades), counts);
    }

    #[inline]
    fn set_threats(&mut self, point: Point, threats: ThreatPair, counts: &mut [ThreatCounts; 2]) {
        let old = std::mem::replace(&mut self.spots[point.index()].threats, threats);
        ThreatCounts::replace(counts, old, threats);
        self.threats[point.index()] = threats;
    }
}
