//! Most patterns are rare, so a pattern's vector is trained as a sum: parts that it shares with others,
//! and a part of its own that decays toward zero.

use gomoku::game::Colour;
use gomoku::internals::eval::layout::LANES;
use gomoku::internals::position::{Pattern, Shape};

use super::matrix::add;

pub const SHAPES: usize = Shape::ALL.len();
/// What one side of a point can hold: up to four cells, and then the wall.
const SIDES: usize = 121;
/// The same, where a cell is empty or one colour's, and the other colour's stones are walls.
const OPEN_SIDES: usize = 31;
const OPEN_LINES: usize = OPEN_SIDES * (OPEN_SIDES + 1) / 2;

// The shared parts: each colour's shape, the pair of them, each side, and the line that is open to each colour.
const FIRST_PAIR: usize = 2 * SHAPES;
const FIRST_SIDE: usize = FIRST_PAIR + SHAPES * SHAPES;
const FIRST_OPEN_LINE: usize = FIRST_SIDE + SIDES;
pub const SHARED_PARTS: usize = FIRST_OPEN_LINE + 2 * OPEN_LINES;

/// How one pattern's vector is made.
pub struct PatternParts {
    pub shared: [usize; 7],
    pub recoloured: usize,
}

/// A side as far as its first black stone. Both are numbered by their cells, the nearest in the lowest
/// digit: 1 is empty, 2 white and 3 black.
fn open_to_white(side: usize) -> usize {
    match side % 3 {
        0 => 0,
        digit => digit + 2 * open_to_white(side / 3),
    }
}

fn open_line(pattern: Pattern) -> usize {
    let [a, b] = pattern.sides().map(open_to_white);
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

pub fn parts_of(pattern: Pattern) -> PatternParts {
    let [own, theirs] = Colour::BOTH.map(|colour| pattern.shape(colour) as usize);
    let [low, high] = pattern.sides();
    let shared = [
        own,
        SHAPES + theirs,
        FIRST_PAIR + own * SHAPES + theirs,
        FIRST_SIDE + low,
        FIRST_SIDE + high,
        FIRST_OPEN_LINE + open_line(pattern),
        FIRST_OPEN_LINE + OPEN_LINES + open_line(pattern.recoloured()),
    ];
    PatternParts { shared, recoloured: pattern.recoloured().index() }
}

/// Takes out of the patterns' vectors what they share, and returns that.
pub fn factor_out(own: &mut [[f32; LANES]]) -> Vec<f32> {
    let mut shared = vec![0.0; SHARED_PARTS * LANES];
    let mut users = vec![Vec::new(); SHARED_PARTS];
    for pattern in Pattern::all() {
        parts_of(pattern).shared.into_iter().for_each(|part| users[part].push(pattern.index()));
    }
    for _ in 0..20 {
        for (part, users) in shared.as_chunks_mut::<LANES>().0.iter_mut().zip(&users) {
            let mut mean = [0.0; LANES];
            for &user in users {
                add(&mut mean, &own[user]);
            }
            let mean = mean.map(|sum| sum / (users.len() + 1) as f32);
            add(part, &mean);
            for &user in users {
                add(&mut own[user], &mean.map(|lane| -lane));
            }
        }
    }
    shared
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_line_that_is_open_to_white_decides_its_shape() {
        let mut shapes = HashMap::new();
        for pattern in Pattern::all() {
            let shape = pattern.shape(Colour::White);
            assert_eq!(*shapes.entry(open_line(pattern)).or_insert(shape), shape);
        }
        assert_eq!(shapes.len(), OPEN_LINES);
    }
}
