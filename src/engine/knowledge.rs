//! What the engine carries from one search to the next.

use parking_lot::Mutex;

use super::Error;
use super::announcement::Announcement;
use crate::position::PointSet;
use crate::search::{Graph, Limits, TranspositionTable};
use crate::strategy::MoveOrder;
use crate::threats::EndingTable;

/// The bytes for each node of one search: room for the searches of several moves.
const BYTES_A_NODE: u64 = 128;
/// The graph search leaves only its proofs to the table, which then needs so many times less.
const TABLES_A_GRAPH: u64 = 4;
const LEAST_TABLE_BYTES: u64 = 128 << 10;

fn size(bytes: u64) -> usize {
    usize::try_from(bytes).unwrap_or(usize::MAX)
}

#[derive(Default)]
pub struct Knowledge {
    pub table: Option<TranspositionTable>,
    /// The size last asked for. The table is smaller if the system refused that.
    asked_bytes: usize,
    pub graph: Option<Graph>,
    pub ending_table: Mutex<EndingTable>,
    /// By colour, so that a search on the opponent's turn leaves one's own as it is.
    pub announcements: [Option<Announcement>; 2],
    /// The stones of the last position that it moved in, if that had no verdict, and so was in no book.
    pub unsettled: Option<PointSet>,
    /// Of the game so far, while that may be in a book.
    pub order: MoveOrder,
}

impl Knowledge {
    /// Readies the tables for a search of `nodes`, within `most_bytes` in all. A host may hold hundreds
    /// of engines, so they are no larger than its searches can fill. The table leaves room for the graph,
    /// which a search that `goes_best_first` does without if the system refuses it.
    pub fn begin_search(
        &mut self,
        nodes: u64,
        most_bytes: u64,
        goes_best_first: bool,
        limits: &Limits<'_>,
    ) -> Result<(), Error> {
        let needed = nodes.saturating_mul(BYTES_A_NODE).min(u64::MAX / 2).next_power_of_two();
        let wanted = if goes_best_first {
            needed.min(most_bytes) / TABLES_A_GRAPH
        } else {
            needed.min(most_bytes / 2)
        };
        let room = size(most_bytes) - self.graph_bytes();
        let table_bytes =
            self.ready_table(size(wanted.max(LEAST_TABLE_BYTES)).min(room), limits)?;
        if goes_best_first {
            // It goes by the table, so that it shrinks too where the system gave that less than was asked.
            let share = table_bytes.saturating_mul(TABLES_A_GRAPH as usize).min(size(needed));
            self.ready_graph(share.min(size(most_bytes) - table_bytes), nodes, limits);
        }
        Ok(())
    }

    fn graph_bytes(&self) -> usize {
        self.graph.as_ref().map_or(0, Graph::bytes)
    }

    /// Returns the bytes that the table has.
    fn ready_table(&mut self, bytes: usize, limits: &Limits<'_>) -> Result<usize, Error> {
        if self.table.is_none() || bytes > self.asked_bytes {
            self.asked_bytes = bytes;
            self.grow(bytes, limits);
        }
        let table = self.table.as_ref().ok_or(Error::OutOfMemory("memory for the table"))?;
        table.begin_search();
        Ok(table.bytes())
    }

    fn ready_graph(&mut self, bytes: usize, nodes: u64, limits: &Limits<'_>) {
        if self.graph_bytes() < bytes.min(Graph::MOST_BYTES) {
            self.graph = None;
            self.graph = Graph::new(bytes);
        }
        if let Some(graph) = &mut self.graph {
            graph.use_huge_pages(nodes, || limits.has_time_to_prepare());
        }
    }

    fn grow(&mut self, bytes: usize, limits: &Limits<'_>) {
        let held = self.table.as_ref().map_or(0, TranspositionTable::bytes);
        let Some(mut table) = TranspositionTable::new(bytes).filter(|table| table.bytes() > held)
        else {
            return;
        };
        table.use_huge_pages(|| limits.has_time_to_prepare());
        if let Some(smaller) = &self.table {
            table.inherit(smaller);
        }
        self.table = Some(table);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::platform::clock;
    use crate::search::Budget;

    const MOST: usize = 12 << 20;

    /// The bytes of the table and of the graph after each search, of so many nodes and best first or not.
    fn sizes<const N: usize>(searches: [(u64, bool); N]) -> [(usize, usize); N] {
        let (mut knowledge, stopper) = (Knowledge::default(), AtomicBool::new(false));
        searches.map(|(nodes, goes_best_first)| {
            let limits = Limits::new(Budget::Nodes(nodes), clock::now(), &stopper);
            knowledge.begin_search(nodes, MOST as u64, goes_best_first, &limits).unwrap();
            (knowledge.table.as_ref().unwrap().bytes(), knowledge.graph_bytes())
        })
    }

    #[test]
    fn the_graph_gets_the_most_and_no_order_of_searches_takes_more_than_all() {
        let (long, shared) = (u64::MAX, (MOST / 4, MOST / 4 * 3));
        let growing = sizes([(1, true), (8192, true), (long, true), (long, false), (1, true)]);
        assert_eq!(growing, [(128 << 10, 128 << 10), (256 << 10, 1 << 20), shared, shared, shared]);
        assert_eq!(sizes([(long, false), (long, true)]), [(MOST / 2, 0), (MOST / 2, MOST / 2)]);
    }
}
