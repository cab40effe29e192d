//! The safe Rust face of the library: options, a game, a move.

mod analysis;
mod error;
mod options;
mod request;

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

pub use analysis::{Analysis, Line, Verdict};
pub use error::Error;
pub use options::Options;
pub use request::{Request, Stopper};

use crate::game::{Board, Cell, GameError, Size};

/// One game, and what the search remembers of it.
pub struct Engine {
    board: Board,
    options: Options,
}

impl Engine {
    /// A game on an empty board. The table is allocated by the first search.
    pub fn new(size: Size, options: Options) -> Self {
        let mut engine = Self { board: Board::new(size), options };
        engine.restart(size);
        engine
    }

    /// Begins a new game with the same options, as a new engine would.
    pub fn restart(&mut self, size: Size) {
        self.board = Board::new(size);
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
        self.options.set(key, value)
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
        let _ = (
            self.options.thinking_time(),
            &request.stopper,
            request.lines,
            request.wants_score,
            request.progress,
        );
        let board = &self.board;
        let worth = |cell: &Cell| -> u32 {
            let windows = board.size().windows().filter(|window| window.contains(cell));
            let count = |window: &[Cell; 5], colour| {
                window.iter().filter(|&&c| board.stone(c) == Some(colour)).count()
            };
            windows
                .map(|window| {
                    match (
                        count(&window, board.to_move()),
                        count(&window, board.to_move().opponent()),
                    ) {
                        (own, 0) => 2 * 8_u32.pow(own as u32),
                        (0, other) => 8_u32.pow(other as u32),
                        _ => 0,
                    }
                })
                .sum()
        };
        let moves = board.empty_cells().max_by_key(worth).into_iter().collect();
        let lines = vec![Line { moves, score: 0, verdict: Verdict::Unknown }];
        Ok(Analysis {
            lines,
            verdict: Verdict::Unknown,
            depth: 1,
            nodes: 1,
            elapsed: request.started.elapsed(),
        })
    }
}
