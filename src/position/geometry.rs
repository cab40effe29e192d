//! What surrounds each point on the largest board. Smaller boards mask these sets.

use super::point::{POINTS, Point, SLOTS, STRIDE};
use super::point_set::PointSet;

/// For each point, those within `square` in any direction or within `line` along a line.
#[expect(clippy::large_stack_arrays, reason = "it runs in the compiler")]
const fn surroundings(square: usize, line: usize) -> [PointSet; SLOTS] {
    let mut sets = [PointSet::EMPTY; SLOTS];
    let mut centre = 0;
    while centre < POINTS {
        let mut other = centre.saturating_sub(line * (STRIDE + 1));
        while other < POINTS && other <= centre + line * (STRIDE + 1) {
            let rows = (centre / STRIDE).abs_diff(other / STRIDE);
            let cols = (centre % STRIDE).abs_diff(other % STRIDE);
            let distance = if rows > cols { rows } else { cols };
            let in_line = rows == 0 || cols == 0 || rows == cols;
            if distance <= square || in_line && distance <= line {
                sets[centre].insert(Point::from_index(other));
            }
            other += 1;
        }
        centre += 1;
    }
    sets
}

static STARS: [PointSet; SLOTS] = surroundings(0, 4);
static NEIGHBOURHOODS: [PointSet; SLOTS] = surroundings(2, 3);

impl Point {
    /// This point and those that share a window with it: all that a stone here changes.
    #[inline]
    pub fn star(self) -> PointSet {
        STARS[self.index()]
    }

    /// The moves that a stone here makes worth trying.
    #[inline]
    pub fn neighbourhood(self) -> PointSet {
        NEIGHBOURHOODS[self.index()]
    }
}
