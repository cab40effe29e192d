//! The blocker: draws on small empty boards, by a side that never makes a threat of its own.
//!
//! That game is far cheaper to search than the real one, and one strategy serves both sides, on
//! every board that fits in this one.

mod game;
mod store;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use anyhow::{Result, ensure};
use gomoku::game::{Board, Cell, Outcome, Size, Symmetry};
use gomoku::internals::proof::{Bits, Blockade, Certificate, Link, Method, members, windows_of};
use parking_lot::Mutex;

use super::search::{BETWEEN_LOOKS, Progress, ProofSearch, Settings, Stage, StopReason};
use super::solver::looks_won;
use super::writer::Form;
use crate::shard::Shard;
use game::Game;
use store::{Known, Store};
use worker::Worker;

/// Links count 32 bits of bytes, and the threads write on for a moment after they are told to stop.
const MOST_WRITTEN: u64 = 4_000_000_000;

pub struct Blocker {
    board: Board,
    size: Size,
    least: Size,
    shard: Shard,
    most_bytes: u64,
    /// The cells of each window.
    windows: Vec<Bits>,
    store: Store,
    /// The keys of the games that some thread is at.
    busy: Mutex<HashSet<u64>>,
    line: Mutex<Vec<Stage>>,
    /// The opponent's turns that have been searched.
    turns: AtomicU64,
    stop: AtomicBool,
    root: OnceLock<u32>,
}

impl Blocker {
    /// Unless the position, or the result to try for, is not one for it.
    pub fn new(board: &Board, settings: &Settings) -> Option<Self> {
        let size = board.size();
        let is_draw = settings.claim.map_or(!looks_won(size), |claim| claim == Outcome::Draw);
        (is_draw && board.stones().next().is_none()).then_some(())?;
        Some(Self {
            board: board.clone(),
            size,
            least: settings.least.unwrap_or(Size::SMALLEST),
            shard: settings.shard,
            most_bytes: (settings.memory_mb as u64) << 20,
            windows: windows_of(size)?,
            store: Store::new(size),
            busy: Mutex::default(),
            line: Mutex::default(),
            turns: AtomicU64::new(0),
            stop: AtomicBool::new(false),
            root: OnceLock::new(),
        })
    }

    /// Takes over the blockades of a certificate. Those of another board are of no use.
    pub fn start_from(&mut self, earlier: &Certificate<'_>) -> Result<()> {
        ensure!(earlier.board.stones().next().is_none(), "it is for another position");
        if earlier.board.size() == self.size {
            let nodes = &mut self.store.nodes.get_mut().bytes;
            let start = nodes.len() as u32;
            ensure!(
                (nodes.len() + earlier.nodes().len()) as u64 <= MOST_WRITTEN,
                "it is too large"
            );
            // Links are relative, so they hold anywhere.
            nodes.extend(earlier.nodes());
            for read in earlier.blockades() {
                let (offset, Blockade { cells, windows, .. }) = read?;
                let key = self.game(cells, |number, _| windows & 1 << number != 0).key();
                self.store.keep(key, Known::Holds(cells, start + offset));
            }
        }
        Ok(())
    }

    /// The game on `cells`, for the windows that are picked by their number and their cells.
    fn game(&self, cells: Bits, is_picked: impl Fn(usize, Bits) -> bool) -> Game {
        let windows = self.windows.iter().copied().enumerate().filter(|it| is_picked(it.0, it.1));
        Game::new(windows.map(|(number, window)| (number, window & cells)))
    }

    fn set_of(&self, cells: impl Iterator<Item = Cell>) -> Bits {
        cells.fold(0, |set, cell| set | 1 << self.size.index(cell))
    }

    /// The board as one game, or a strip as two: the moves in its halves would multiply. A window
    /// goes to the half that has most of it. On a wider board that cut costs more than it saves.
    fn games(&self) -> Vec<Game> {
        const LEAST_LENGTH: u8 = 10;
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let is_strip = rows.min(cols) == Size::MIN_SIDE && rows.max(cols) >= LEAST_LENGTH;
        let is_far = |cell: &Cell| is_strip && (cell.row.max(cell.col) >= rows.max(cols) / 2);
        let far = self.set_of(self.size.cells().filter(is_far));
        let halves = [self.set_of(self.size.cells()) & !far, far].into_iter().filter(|&it| it != 0);
        halves.map(|half| self.game(half, |_, window| (window & half).count_ones() >= 3)).collect()
    }

    /// One of each set of moves that the game's symmetries make alike.
    fn distinct_moves(&self, game: &Game) -> Bits {
        let cells: Vec<Cell> = self.size.cells().collect();
        let image =
            |it: Symmetry, set| self.set_of(members(set).map(|index| it.apply(cells[index])));
        let keeps =
            |&it: &Symmetry| game.holes.iter().all(|&set| game.holes.contains(&image(it, set)));
        let symmetries: Vec<Symmetry> = Symmetry::all(self.size).filter(keeps).collect();
        let moves = members(game.cells()).map(|index| 1 << index);
        moves.filter(|&own| symmetries.iter().all(|&it| image(it, own) >= own)).sum()
    }

    fn work_as(&self, is_shown: bool) {
        let mut worker = Worker::new(self, is_shown);
        let results: Vec<_> = self.games().iter().map(|game| worker.hold(game)).collect();
        let offset = |result| if let Some(Known::Holds(_, it)) = result { Some(it) } else { None };
        if let Some(parts) = results.into_iter().map(offset).collect() {
            let cells = self.set_of(self.size.cells());
            let windows = self.game(cells, |_, _| true).windows;
            let whole = Blockade { cells, windows, method: Method::Parts(parts) };
            self.root.get_or_init(|| self.store.write(whole));
            self.stop.store(true, Ordering::Relaxed);
        }
    }
}

impl ProofSearch for Blocker {
    fn run(&self, goes_on: &mut dyn FnMut() -> Result<bool>) -> Result<StopReason> {
        let (alive, ended) = mpsc::channel::<()>();
        let mut watch = || {
            while goes_on()? {
                if self.store.bytes() > self.most_bytes || self.store.written_bytes() > MOST_WRITTEN
                {
                    return Ok(StopReason::OutOfMemory);
                }
                if ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Disconnected) {
                    return Ok(StopReason::NoMoves);
                }
            }
            anyhow::Ok(StopReason::Asked)
        };
        let reason = thread::scope(|scope| {
            scope.spawn(move || {
                rayon::broadcast(|thread| self.work_as(thread.index() == 0));
                drop(alive);
            });
            let reason = watch();
            self.stop.store(true, Ordering::Relaxed);
            reason
        })?;
        Ok(self.root.get().map_or(reason, |_| StopReason::Solved))
    }

    fn size(&self) -> Size {
        self.size
    }

    fn work(&self) -> u64 {
        self.turns.load(Ordering::Relaxed)
    }

    fn progress(&self) -> Progress {
        Progress {
            claim: Outcome::Draw,
            positions: self.store.count(),
            line: self.line.lock().clone(),
        }
    }

    fn certificate(&self, _: Form) -> Vec<u8> {
        let roots = [self.root.get().map_or(Link::Gap, |&offset| Link::Node(offset)); 2];
        self.store.nodes.lock().certificate(&self.board, self.least, Outcome::Draw, false, roots)
    }
}
