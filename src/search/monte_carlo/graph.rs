//! The memory of the graph: a ring of nodes, and an index of them by hash.
//!
//! New nodes overwrite the oldest, and one that is still visited is copied ahead in time. So the graph
//! lasts from move to move and through a search of any length, and is never swept or cleared.
//!
//! A thread may rest at any moment with a node in hand. So the search goes in *phases*, between which
//! all its threads stop. A phase may write only a part of the ring, and finds no older node there.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::footprint::KeyedWords;
use super::history::History;
use super::node::Node;
use super::threat_history::ThreatHistory;
use crate::platform::memory::{Words, use_huge_pages, zeroed_words};
use crate::position::POINTS;
use crate::simd;

/// A thread takes this much of the ring at a time. No node lies across two chunks.
const CHUNK_WORDS: usize = Node::words(POINTS).next_power_of_two();
/// The phases that it takes to go round the ring.
const PHASES: usize = 8;
const BUCKET_SLOTS: usize = 4;

pub struct Graph {
    /// The two histories, the index, and the ring.
    words: Words,
    /// How many of them have been offered huge pages.
    offered: usize,
    index_start: usize,
    ring_start: usize,
    ring_words: usize,
    buckets: usize,
    /// The place of the next chunk. Places count the words ever handed out.
    head: AtomicU64,
    /// The place at which this phase ends.
    end: AtomicU64,
}

impl Graph {
    /// With fewer, a phase would have no chunk.
    const FEWEST_BYTES: usize = 128 << 10;
    /// The index keeps 32 bits of a place, which must tell all the live ones apart.
    pub const MOST_BYTES: usize = (1_usize << 30).saturating_mul(size_of::<u64>());

    /// A graph of `bytes`, or as near as it may be, if the system gives them.
    pub fn new(bytes: usize) -> Option<Self> {
        let total = bytes.clamp(Self::FEWEST_BYTES, Self::MOST_BYTES) / size_of::<u64>();
        let index_start = 2 * KeyedWords::share_of(total) / BUCKET_SLOTS * BUCKET_SLOTS;
        // The index has about two slots for each node that the ring holds.
        let ring_words = (total - index_start) / 6 * 5 / CHUNK_WORDS * CHUNK_WORDS;
        let ring_start = total - ring_words;
        let buckets = (ring_start - index_start) / BUCKET_SLOTS;
        // An empty slot of the index then names a place that is too old.
        let [head, end] = [ring_words as u64; 2].map(AtomicU64::new);
        let words = zeroed_words(total)?;
        Some(Self { words, offered: 0, index_start, ring_start, ring_words, buckets, head, end })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// Readies as much as a search of `nodes` will reach. The rest of the ring may never be needed.
    pub fn use_huge_pages(&mut self, nodes: u64, has_time: impl Fn() -> bool) {
        /// A search fills two or three.
        const WORDS_A_NODE: u64 = 4;
        let ring_words = self.ring_words as u64;
        let written = *self.head.get_mut() - ring_words;
        let reach = written.saturating_add(nodes.saturating_mul(WORDS_A_NODE)).min(ring_words);
        let fresh = self.words.get(self.offered..self.ring_start + reach as usize);
        self.offered += use_huge_pages(fresh.unwrap_or_default(), has_time);
    }

    pub(super) fn histories(&self) -> (History<'_>, ThreatHistory<'_>) {
        let words = &self.words[..self.index_start];
        let (moves, threats) = words.split_at(words.len() / 2);
        (History(KeyedWords(moves)), ThreatHistory(KeyedWords(threats)))
    }

    fn phase_chunks(&self) -> usize {
        self.ring_words / PHASES / CHUNK_WORDS
    }

    /// With more, a phase would end before some had begun.
    pub(super) fn most_threads(&self) -> usize {
        self.phase_chunks()
    }

    /// No thread may be using the graph.
    pub(super) fn begin_phase(&self) {
        let head = self.head.load(Relaxed).min(self.end.load(Relaxed));
        self.head.store(head, Relaxed);
        self.end.store(head + (self.phase_chunks() * CHUNK_WORDS) as u64, Relaxed);
    }

    /// A slot has the low half of a hash, and then that of a place.
    #[inline]
    fn bucket(&self, hash: u64) -> &[AtomicU64] {
        let bucket = (((hash >> 32) * self.buckets as u64) >> 32) as usize;
        &self.words[self.index_start + bucket * BUCKET_SLOTS..][..BUCKET_SLOTS]
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        simd::prefetch(&self.bucket(hash)[0]);
    }

    /// How far a slot's place is behind the end of the phase.
    #[inline]
    fn age(&self, slot: u64) -> usize {
        (self.end.load(Relaxed) as u32).wrapping_sub(slot as u32) as usize
    }

    #[inline]
    fn ring_from(&self, place: u64) -> &[AtomicU64] {
        &self.words[self.ring_start + (place % self.ring_words as u64) as usize..]
    }

    /// The node, and its age.
    #[inline]
    fn look_up(&self, hash: u64) -> Option<(Node<'_>, usize)> {
        // Which slot it is cannot be predicted, so none is branched on.
        let slots = self.bucket(hash).iter().map(|slot| slot.load(Acquire));
        let age = |slot: u64| {
            select_unpredictable((slot >> 32) as u32 == hash as u32, self.age(slot), usize::MAX)
        };
        let age = slots.map(age).fold(usize::MAX, usize::min);
        let place = (age <= self.ring_words).then(|| self.end.load(Relaxed) - age as u64)?;
        Some((Node::at(self.ring_from(place), hash)?, age))
    }

    #[inline]
    pub(super) fn find(&self, hash: u64) -> Option<Node<'_>> {
        self.look_up(hash).map(|(node, _)| node)
    }

    /// `node`, or the copy that another thread has made of it.
    #[inline]
    pub(super) fn latest<'a>(&'a self, node: Node<'a>) -> Node<'a> {
        if node.is_copied() { self.find(node.hash()).unwrap_or(node) } else { node }
    }
}

/// One thread's way to add nodes, for one phase.
pub struct Writer<'a> {
    pub graph: &'a Graph,
    /// What is left of its chunk, and where that is.
    room: &'a [AtomicU64],
    place: u64,
    /// Whether the phase has had no room for a node.
    pub is_out_of_room: bool,
}

impl<'a> Writer<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, room: &[], place: 0, is_out_of_room: false }
    }

    /// Adds a node with so many `edges`, which `fill` writes. It takes the place of any with its hash.
    #[inline]
    pub fn add(
        &mut self,
        edges: usize,
        fill: impl FnOnce(&'a [AtomicU64]) -> Node<'a>,
    ) -> Option<Node<'a>> {
        let (graph, count) = (self.graph, Node::words(edges));
        if self.room.len() < count {
            let place = graph.head.fetch_add(CHUNK_WORDS as u64, Relaxed);
            if place >= graph.end.load(Relaxed) {
                self.is_out_of_room = true;
                return None;
            }
            (self.room, self.place) = (&graph.ring_from(place)[..CHUNK_WORDS], place);
        }
        let (words, rest) = self.room.split_at(count);
        let node = fill(words);
        let entry = node.hash() << 32 | u64::from(self.place as u32);
        let bucket = graph.bucket(node.hash());
        let expendability = |(index, slot): (usize, &AtomicU64)| {
            let old = slot.load(Relaxed);
            let age =
                select_unpredictable(old >> 32 == entry >> 32, 1 << 32, graph.age(old) as u64);
            age * BUCKET_SLOTS as u64 + index as u64
        };
        let most = bucket.iter().enumerate().map(expendability).fold(0, u64::max);
        bucket[most as usize % BUCKET_SLOTS].store(entry, Release);
        (self.room, self.place) = (rest, self.place + count as u64);
        Some(node)
    }

    /// Finds a node, and saves it from being overwritten soon.
    #[inline]
    pub fn revisit(&mut self, hash: u64) -> Option<Node<'a>> {
        let (node, age) = self.graph.look_up(hash)?;
        if age <= self.graph.ring_words / 2 {
            return Some(node);
        }
        self.add(node.width(), |words| node.copy_to(words, node.moves())).or(Some(node))
    }
}

#[cfg(test)]
mod tests {
    use super::super::estimate::Estimate;
    use super::super::node::FirstSight;
    use super::*;
    use crate::position::mix;

    fn estimate(number: u64) -> Estimate {
        Estimate { mean: (number % 9000) as i32, ..Estimate::DRAW }
    }

    #[test]
    fn a_node_lasts_while_it_is_visited_and_no_phase_overwrites_one_that_it_can_find() {
        let graph = Graph::new(0).unwrap();
        let mut count = 0;
        for _ in 0..40 {
            graph.begin_phase();
            let found: Vec<_> = (0..count).filter_map(|n| Some((n, graph.find(mix(n))?))).collect();
            let mut writer = Writer::new(&graph);
            assert_eq!(writer.revisit(mix(0)).is_some(), count > 0);
            let leaf = |words, n| Node::leaf(words, mix(n), FirstSight::NONE, estimate(n));
            while writer.add(0, |words| leaf(words, count)).is_some() {
                count += 1;
            }
            for (number, node) in found {
                assert_eq!((node.hash(), node.estimate()), (mix(number), estimate(number)));
            }
        }
        assert!(count as usize * Node::words(0) > 3 * graph.ring_words);
        assert!(graph.find(mix(1)).is_none() && graph.find(mix(count - 1)).is_some());
    }
}
