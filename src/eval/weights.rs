//! The stored form of a network.
//!
//! Version 1, little-endian: `GMKN`, the version as 32 bits, a signed byte for each lane of each
//! pattern as white sees it, then 16 bits for each parameter in the order of the layout.

use std::fmt;

use super::layout::{LANES, PARAMETERS, PATTERN_LIMIT};
use crate::position::PATTERNS;

const MAGIC: &[u8] = b"GMKN";
const VERSION: u32 = 1;

/// A network's numbers, as stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Each pattern's vector, as white sees it.
    pub patterns: Vec<[i8; LANES]>,
    /// Everything else.
    pub parameters: Vec<i16>,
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
    /// The size of a stored network.
    pub const BYTES: usize = MAGIC.len() + 4 + PATTERNS * LANES + 2 * PARAMETERS;

    /// The weights that ship in the library.
    ///
    /// # Panics
    /// If the embedded file is damaged, which the tests rule out.
    pub fn embedded() -> Self {
        Self::from_bytes(include_bytes!("network.bin")).expect("the embedded network is whole")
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
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return refuse(format!(
                "the network has version {version}; this release reads {VERSION}"
            ));
        }
        if bytes.len() != Self::BYTES {
            return refuse(format!("the network has {} bytes, not {}", bytes.len(), Self::BYTES));
        }
        let (patterns, parameters) = body.split_at(PATTERNS * LANES);
        if patterns.iter().any(|&byte| !(-PATTERN_LIMIT..=PATTERN_LIMIT).contains(&(byte as i8))) {
            return refuse("the network is damaged: a pattern's weight is out of range".into());
        }
        Ok(Self {
            patterns: patterns.as_chunks().0.iter().map(|row| row.map(|byte| byte as i8)).collect(),
            parameters: parameters.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect(),
        })
    }

    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
        bytes.extend(self.patterns.as_flattened().iter().map(|&weight| weight as u8));
        bytes.extend(self.parameters.iter().flat_map(|parameter| parameter.to_le_bytes()));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_survive_storage() {
        let weights = Weights::embedded();
        assert_eq!(Weights::from_bytes(&weights.to_bytes()), Ok(weights));
    }

    #[test]
    fn damage_is_named() {
        let complaint = |damage: fn(&mut Vec<u8>)| {
            let mut bytes = Weights::embedded().to_bytes();
            damage(&mut bytes);
            Weights::from_bytes(&bytes).unwrap_err().to_string()
        };
        assert!(complaint(|bytes| bytes[0] = 0).contains("not a gomoku network"));
        assert!(complaint(|bytes| bytes[4] = 9).contains("version 9"));
        assert!(complaint(|bytes| bytes.truncate(100)).contains("100 bytes"));
        assert!(complaint(|bytes| bytes[8] = 127).contains("out of range"));
    }
}
