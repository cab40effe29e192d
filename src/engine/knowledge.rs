//! What the engine carries from one search to the next.

use parking_lot::Mutex;

use super::Error;
use super::announcement::Announcement;
use crate::position::PointSet;
use crate::search::{Graph, Limits, TranspositionTable};
use crate::strategy::MoveOrder;
use crate::threats::EndingTable;

/// The table's bytes for each node of one search: room for the searches of several moves.
const BYTES_A_NODE: u64 = 128;
const LEAST_TABLE_BYTES: u64 = 128 << 10;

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
    /// of engines, so they are no larger than its searches can fill. Half is kept for the graph, which a
    /// search that `goes_best_first` does without if the system refuses it.
    pub fn begin_search(
        &mut self,
        nodes: u64,
        most_bytes: u64,
        goes_best_first: bool,
        limits: &Limits<'_>,
    ) -> Result<(), Error> {
        let most_bytes = most_bytes / 2;
        let needed = nodes.saturating_mul(BYTES_A_NODE).clamp(LEAST_TABLE_BYTES, most_bytes);
        let bytes =
            usize::try_from(needed.next_power_of_two().min(most_bytes)).unwrap_or(usize::MAX);
        if self.table.is_none() || bytes > self.asked_bytes {
            self.asked_bytes = bytes;
            self.grow(bytes, limits);
        }
        let table = self.table.as_ref().ok_or(Error::OutOfMemory("memory for the table"))?;
        table.begin_search();
        let bytes = table.bytes().min(Graph::MOST_BYTES);
        if goes_best_first && self.graph.as_ref().is_none_or(|graph| graph.bytes() < bytes) {
            self.graph = None;
            self.graph =
                Graph::new(bytes).inspect(|it| it.use_huge_pages(|| limits.has_time_to_prepare()));
        }
        Ok(())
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
