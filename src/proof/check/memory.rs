//! The zones in which nodes are known to hold, so that a shared node is not checked again each time.

use std::collections::HashMap;

use super::field::Field;
use super::zone::{KeptZone, Zone};

/// A node's zone is kept if it took this many steps to find.
const WORTH_KEEPING: u64 = 3;
const ZONES_A_NODE: usize = 8;
/// The cheap zones are forgotten when there are this many, which bounds the memory.
const MOST_ZONES: usize = 200_000;

#[derive(Default)]
pub struct Memory {
    /// By a node's offset: the most steps that it took, and its zones.
    nodes: HashMap<u32, (u64, Vec<KeptZone>)>,
    zones: usize,
}

impl Memory {
    pub fn zone_of(&self, offset: u32, field: &Field) -> Option<Zone> {
        self.nodes.get(&offset)?.1.iter().rev().find_map(|kept| kept.carried_to(field))
    }

    pub fn keep(&mut self, offset: u32, zone: &Zone, field: &Field, steps: u64) {
        if steps < WORTH_KEEPING {
            return;
        }
        if self.zones >= MOST_ZONES {
            self.forget();
        }
        let (most, zones) = self.nodes.entry(offset).or_default();
        *most = steps.max(*most);
        if zones.len() == ZONES_A_NODE {
            // The first cost the most, so it stays.
            zones.remove(1);
        } else {
            self.zones += 1;
        }
        zones.push(zone.kept_for(field));
    }

    fn forget(&mut self) {
        let mut least = WORTH_KEEPING;
        while self.zones > MOST_ZONES / 2 {
            least *= 2;
            self.nodes.retain(|_, (steps, _)| *steps >= least);
            self.zones = self.nodes.values().map(|(_, zones)| zones.len()).sum();
        }
    }
}
