//! What the threads have found: the blockades as they are written, and each game's result by its key.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use gomoku::game::Size;
use gomoku::internals::proof::{Bits, Blockade, Link, StrategyNode};
use parking_lot::Mutex;

use crate::solve::encoder::Encoder;

/// So many that threads seldom wait for one, and that growing one takes little more memory.
const TABLES: usize = 256;
/// What a result takes in a table that is about to grow.
const RESULT_BYTES: u64 = 100;

/// The result of a game with the opponent to move, and the cells that it rests on.
#[derive(Clone, Copy)]
pub enum Known<T> {
    Holds(Bits, T),
    Fails(Bits),
}

pub struct Store {
    pub nodes: Mutex<Encoder>,
    /// With the offset of the blockade.
    results: Vec<Mutex<HashMap<u64, Known<u32>>>>,
    count: AtomicU64,
}

impl Store {
    pub fn new(size: Size) -> Self {
        let results = (0..TABLES).map(|_| Mutex::default()).collect();
        Self { nodes: Mutex::new(Encoder::new(size)), results, count: AtomicU64::new(0) }
    }

    pub fn get(&self, key: u64) -> Option<Known<u32>> {
        self.results[key as usize % TABLES].lock().get(&key).copied()
    }

    pub fn keep(&self, key: u64, result: Known<u32>) {
        if self.results[key as usize % TABLES].lock().insert(key, result).is_none() {
            self.count.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Appends a blockade, and returns its offset.
    pub fn write(&self, blockade: Blockade) -> u32 {
        let link = self.nodes.lock().node(&StrategyNode::Blockade(blockade));
        let Link::Node(offset) = link else { unreachable!("a node has been written") };
        offset
    }

    /// How many games have a result.
    pub fn count(&self) -> u64 {
        self.count.load(Ordering::Relaxed)
    }

    /// About the memory that it takes while a copy of the blockades is being saved.
    pub fn bytes(&self) -> u64 {
        RESULT_BYTES * self.count() + 2 * self.written_bytes()
    }

    pub fn written_bytes(&self) -> u64 {
        self.nodes.lock().bytes.len() as u64
    }
}
