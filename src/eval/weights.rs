//! The stored form of a network.
//!
//! Little-endian: `GMKN`, the version as 32 bits, and then one view, or from version 2 one or two. A view
//! is a signed byte for each lane of each pattern, from version 4 the same for what a diagonal line adds
//! to them, and then 16 bits for each parameter in the order of the layout. Version 1 ends before the
//! windows' parameters, version 2 before the spreads', and version 3 after them.

use std::array::from_fn;
use std::fmt;

use super::layout::{
    LANES, PARAMETERS, PATTERN_LIMIT, POINT_PARAMETERS, SPREAD_PARAMETERS, STACK_END,
    WINDOW_PARAMETERS, additions,
};
use crate::game::Colour;
use crate::position::PATTERNS;

const MAGIC: &[u8] = b"GMKN";
const HEADER_BYTES: usize = MAGIC.len() + 4;
/// The parameters and the most views of each version, from 1.
const VERSIONS: [(usize, usize); 4] =
    [(POINT_PARAMETERS, 1), (WINDOW_PARAMETERS, 2), (SPREAD_PARAMETERS, 2), (PARAMETERS, 2)];

/// The numbers by which one colour sees the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// Each pattern's lanes, with that colour's stones read as white's.
    pub patterns: Vec<[i8; LANES]>,
    /// What a diagonal line adds to those. It is empty before version 4.
    pub diagonals: Vec<[i8; LANES]>,
    /// Everything else, for when that colour is to move.
    pub parameters: Vec<i16>,
}

impl View {
    const fn rows(parameters: usize) -> usize {
        if parameters == PARAMETERS { 2 * PATTERNS } else { PATTERNS }
    }

    const fn bytes(parameters: usize) -> usize {
        Self::rows(parameters) * LANES + 2 * parameters
    }

    fn from_bytes(bytes: &[u8], parameters: usize) -> Result<Self, BadWeights> {
        let (rows, parameters) = bytes.split_at(Self::rows(parameters) * LANES);
        let (patterns, diagonals) = rows.split_at(PATTERNS * LANES);
        let signed =
            |rows: &[u8]| rows.as_chunks().0.iter().map(|row| row.map(u8::cast_signed)).collect();
        let view = Self {
            patterns: signed(patterns),
            diagonals: signed(diagonals),
            parameters: parameters.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect(),
        };
        let is_in_range = |lane: &i8| (-PATTERN_LIMIT..=PATTERN_LIMIT).contains(lane);
        let mut rows = (0..PATTERNS).flat_map(|index| [view.patterns[index], view.diagonal(index)]);
        if !rows.all(|row| row.iter().all(is_in_range)) {
            let why = "the network is damaged: a pattern's weight is out of range";
            return Err(BadWeights(why.into()));
        }
        Ok(view)
    }

    /// The lanes of the pattern with that index, on a diagonal line.
    pub fn diagonal(&self, pattern: usize) -> [i8; LANES] {
        let added = self.diagonals.get(pattern).unwrap_or(&[0; LANES]);
        from_fn(|lane| self.patterns[pattern][lane].saturating_add(added[lane]))
    }

    /// The parameters up to the first stack's end, with the layers of `stack` in place of its own.
    /// Before version 4 there is no other stack.
    pub(super) fn of_stack(&self, stack: usize) -> Option<Vec<i16>> {
        let mut parameters = self.parameters[..self.parameters.len().min(STACK_END)].to_vec();
        for (place, added) in additions(stack) {
            let added = self.parameters.get(added)?;
            parameters[place] = parameters[place].saturating_add(*added);
        }
        Some(parameters)
    }
}

/// A network's numbers, as stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// One for both colours, or white's and black's if they play by different rules.
    pub views: Vec<View>,
}

/// Why some bytes are not a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadWeights(String);

impl fmt::Display for BadWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadWeights {}

impl Weights {
    /// The size of the largest stored network.
    pub const MOST_BYTES: usize = HEADER_BYTES + 2 * View::bytes(PARAMETERS);

    /// The view of `colour`.
    pub fn of(&self, colour: Colour) -> &View {
        &self.views[colour.index() % self.views.len()]
    }

    /// Reads a stored network.
    ///
    /// # Errors
    /// The bytes are no network, or of a later version, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadWeights> {
        let refuse = |why: String| Err(BadWeights(why));
        let Some((version, body)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk)
        else {
            return refuse("this is not a gomoku network".into());
        };
        let (version, latest) = (u32::from_le_bytes(*version) as usize, VERSIONS.len());
        let Some(&(parameters, most_views)) = VERSIONS.get(version.wrapping_sub(1)) else {
            return refuse(format!(
                "the network has version {version}; this release reads up to {latest}"
            ));
        };
        let view_bytes = View::bytes(parameters);
        let expected = body.len().div_ceil(view_bytes).clamp(1, most_views) * view_bytes;
        if body.len() != expected {
            let (found, expected) = (bytes.len(), HEADER_BYTES + expected);
            return refuse(format!("the network has {found} bytes, not {expected}"));
        }
        let views = body.chunks(view_bytes).map(|view| View::from_bytes(view, parameters));
        Ok(Self { views: views.collect::<Result<_, _>>()? })
    }

    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        let count = self.views[0].parameters.len();
        let version = VERSIONS.partition_point(|&(parameters, _)| parameters <= count) as u32;
        let mut bytes = [MAGIC, &version.to_le_bytes()].concat();
        for view in &self.views {
            let rows = view.patterns.iter().chain(&view.diagonals);
            bytes.extend(rows.flat_map(|row| row.map(i8::cast_unsigned)));
            bytes.extend(view.parameters.iter().flat_map(|parameter| parameter.to_le_bytes()));
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Embedded;

    #[test]
    fn weights_survive_storage() {
        for weights in Embedded::ALL.map(Embedded::weights) {
            assert!(Weights::from_bytes(&weights.to_bytes()) == Ok(weights));
        }
    }

    #[test]
    fn version_1_is_read_and_written_as_it_was() {
        let stored = include_bytes!("networks/levels.gmkn");
        assert_eq!(stored[..HEADER_BYTES], *b"GMKN\x01\0\0\0");
        assert!(Weights::from_bytes(stored).unwrap().to_bytes() == stored);
    }

    #[test]
    fn version_3_is_read_and_written_as_it_was() {
        let stored = include_bytes!("networks/finisher.gmkn");
        assert_eq!(stored[..HEADER_BYTES], *b"GMKN\x03\0\0\0");
        assert!(Weights::from_bytes(stored).unwrap().to_bytes() == stored);
    }

    #[test]
    fn version_2_is_version_3_without_the_spreads() {
        let mut weights = Embedded::Renju.weights();
        for view in &mut weights.views {
            view.diagonals.clear();
            view.parameters.truncate(WINDOW_PARAMETERS);
        }
        let stored = weights.to_bytes();
        assert_eq!((&stored[..HEADER_BYTES], stored.len()), (&b"GMKN\x02\0\0\0"[..], 599_756));
        assert!(Weights::from_bytes(&stored) == Ok(weights));
    }

    #[test]
    fn damage_is_named() {
        let complaint = |damage: fn(&mut Vec<u8>)| {
            let mut bytes = Embedded::Freestyle.weights().to_bytes();
            damage(&mut bytes);
            Weights::from_bytes(&bytes).unwrap_err().to_string()
        };
        assert!(complaint(|bytes| bytes[0] = 0).contains("not a gomoku network"));
        assert!(complaint(|bytes| bytes[4] = 9).contains("version 9"));
        assert!(complaint(|bytes| bytes.truncate(100)).contains("100 bytes"));
        assert!(complaint(|bytes| bytes[8] = 127).contains("out of range"));
        assert!(complaint(|bytes| bytes[8 + PATTERNS * LANES] = 127).contains("out of range"));
    }
}
