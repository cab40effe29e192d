//! The safe Rust face of the library: options, a game, a move.

mod analysis;
mod error;
mod level;
mod options;
mod request;
#[cfg(test)]
mod tests;
mod thought;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Instant;

pub use analysis::{Analysis, Line};
pub use error::Error;
pub use options::Options;
pub use request::{Request, Stopper};

use crate::book::Book;
use crate::eval::Network;
use crate::game::{Board, Cell, GameError, Size};
use crate::position::{Point, Position};
use crate::search::{Budget, Limits, Report, Search, Table, on_search_thread};
use crate::simd::InstructionSet;
use level::Level;
use thought::Thought;

/// One game, and what the search remembers of it.
pub struct Engine {
    board: Board,
    options: Options,
    network: Arc<Network>,
    instructions: InstructionSet,
    table: Option<Table>,
}

impl Engine {
    /// A game on an empty board. The table is allocated by the first search.
    pub fn new(size: Size, options: Options) -> Self {
        let mut engine = Self {
            board: Board::new(size),
            options,
            network: Network::embedded(),
            instructions: InstructionSet::best(),
            table: None,
        };
        engine.restart(size);
        engine
    }

    /// Begins a new game with the same options, as a new engine would.
    pub fn restart(&mut self, size: Size) {
        self.board = Board::new(size);
        self.table = None;
        if !self.options.seed_is_set {
            self.options.seed = RandomState::new().hash_one(Instant::now());
        }
    }

    /// The game so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Replaces the position, with one of any size. What the search has learnt is kept.
    pub fn set_board(&mut self, board: Board) {
        self.board = board;
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Sets one of the [`Options`], for the searches that follow.
    ///
    /// # Errors
    /// [`Error::BadOption`] for an unknown key or a value out of range.
    pub fn set_option(&mut self, key: &str, value: u64) -> Result<(), Error> {
        let hash_mb = self.options.hash_mb;
        self.options.set(key, value)?;
        if self.options.hash_mb != hash_mb {
            self.table = None;
        }
        Ok(())
    }

    /// Plays `cell` for the side to move.
    ///
    /// # Errors
    /// The game is over, or the cell is off the board or occupied.
    pub fn play(&mut self, cell: Cell) -> Result<(), Error> {
        Ok(self.board.play(cell)?)
    }

    /// Takes back the last move, and returns it.
    ///
    /// # Errors
    /// No move has been played.
    pub fn undo(&mut self) -> Result<Cell, Error> {
        Ok(self.board.undo()?)
    }

    /// Finds a move for the side to move, without playing it.
    ///
    /// # Errors
    /// As [`Engine::search_with`].
    pub fn search(&mut self) -> Result<Analysis, Error> {
        self.search_with(&Request::to_play())
    }

    /// Searches as `request` says, without playing. The work is done on threads that live for
    /// this call alone, so the caller's stack may be small.
    ///
    /// # Errors
    /// The game is over, or the system gave no memory or no thread.
    pub fn search_with(&mut self, request: &Request<'_>) -> Result<Analysis, Error> {
        if self.board.outcome().is_some() {
            return Err(GameError::GameOver.into());
        }
        if request.on_this_thread {
            return self.think(request);
        }
        // The thread comes before the table, which can make do with the memory that is left.
        on_search_thread(|| self.think(request))
            .ok_or(Error::OutOfMemory("a thread to search on"))?
    }

    fn think(&mut self, request: &Request<'_>) -> Result<Analysis, Error> {
        let level = Level::numbered(self.options.level);
        let budget = match (level, self.options.node_limit) {
            (Some(level), 0) => Budget::Nodes(level.nodes),
            (Some(level), nodes) => Budget::Nodes(level.nodes.min(nodes)),
            (None, 0) => Budget::Time(self.options.thinking_time()),
            (None, nodes) => Budget::Nodes(nodes),
        };
        let limits = Limits::new(budget, request.started, &request.stopper.0)
            .with_deadline(request.deadline);
        let view = level.and_then(|level| level.partial_view(&self.board, self.options.seed));
        let table = if let Some(table) = &mut self.table {
            table
        } else {
            let mebibytes = usize::try_from(self.options.hash_mb).unwrap_or(usize::MAX);
            let table = Table::new(mebibytes).ok_or(Error::OutOfMemory("memory for the table"))?;
            table.use_huge_pages(|| limits.has_time_to_prepare());
            self.table.insert(table)
        };
        table.begin_search();

        let analysis = |report: &Report| {
            let analysis = Analysis::new(report, request.started.elapsed());
            if view.is_some() { analysis.into_guess() } else { analysis }
        };
        let search = Search {
            position: &Position::new(view.as_ref().unwrap_or(&self.board)),
            legal: self.board.empty_cells().map(Point::from).collect(),
            network: &self.network,
            instructions: self.instructions,
            table,
            limits: &limits,
            threads: if level.is_some() { 1 } else { self.options.threads as usize },
            max_depth: level.map(|level| level.depth),
            // A search kept shallow on purpose must not see to the end.
            solves_endings: level.is_none(),
            seed: self.options.seed,
            lines: request.lines,
            purpose: request.purpose,
            progress: &|report| {
                if let Some(progress) = request.progress {
                    progress(&analysis(&report()));
                }
            },
        };
        let book =
            Book::for_size(self.board.size()).filter(|_| level.is_none() && self.options.book == 1);
        let entry = book
            .and_then(|book| Some((book.look_up(&self.board, self.options.seed)?, book.is_proved)));
        Ok(analysis(&Thought { search, board: &self.board, nodes: 0 }.decide(entry)))
    }

    /// Plays with other weights than the embedded ones.
    #[doc(hidden)]
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.network = network;
        self.table = None;
    }

    /// Computes with another instruction set than the fastest. The results are the same.
    #[doc(hidden)]
    pub fn set_instructions(&mut self, instructions: InstructionSet) {
        self.instructions = instructions;
    }
}
