//! Our own engine, inside this process.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use gomoku::game::Board;
use gomoku::internals::eval::Network;
use gomoku::{Engine, Options, time_for_move};

use super::player::{Contender, Decided, Move, Player, Seat, Sequel};
use crate::arena::Failure;
use crate::arena::process::{Clock, GameClock, TimeLimit};

/// A setting of the engine.
pub struct BuiltIn {
    pub options: Options,
    /// Whether each game takes its seat's seed, and not the one in `options`.
    pub reseed: bool,
    /// None where nodes limit the search.
    pub limit: Option<TimeLimit>,
    /// None for the one that is embedded.
    pub network: Option<Arc<Network>>,
}

impl BuiltIn {
    /// The options of a short search that is the same on every machine.
    pub fn small(nodes: u64) -> Result<Options, gomoku::Error> {
        Ok(Options::default().with_threads(1)?.with_hash_mb(1)?.with_node_limit(Some(nodes)))
    }

    fn seat(&self, seat: &Seat) -> EnginePlayer {
        let options = self.options.clone().with_rule(seat.rule);
        let options = if self.reseed { options.with_seed(seat.seed) } else { options };
        let mut engine = Engine::new(seat.size, options);
        if let Some(network) = &self.network {
            engine.set_network(Arc::clone(network));
        }
        EnginePlayer { engine, clock: self.limit.map(GameClock::new), may_ponder: false }
    }
}

impl Contender for BuiltIn {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(self.seat(seat)))
    }
}

/// The engine, left running on its opponent's turn.
pub struct Unpaused(pub BuiltIn);

impl Contender for Unpaused {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(EnginePlayer { may_ponder: true, ..self.0.seat(seat) }))
    }
}

struct EnginePlayer {
    engine: Engine,
    clock: Option<GameClock>,
    may_ponder: bool,
}

impl EnginePlayer {
    /// What `ask` gets from the engine on `board`, on the clock, and the time that it took.
    fn think<T>(
        &mut self,
        board: &Board,
        ask: fn(&mut Engine) -> Result<T, gomoku::Error>,
    ) -> Result<(T, Duration), Failure> {
        let running = self.clock.as_ref().map(GameClock::start_move);
        let started = Instant::now();
        match Sequel::of(self.engine.board(), board) {
            Sequel::Reply(last) => self.engine.play(last).context("the engine cannot follow")?,
            _ => self.engine.set_board(board.clone()),
        }
        if let Some(GameClock { limit, left: Some(left) }) = self.clock {
            let increment = limit.game.map_or(Duration::ZERO, |game| game.increment);
            let time_ms = time_for_move(board, left, increment).min(limit.time).as_millis().max(1);
            self.engine.set_option("time_ms", time_ms as u64).context("the engine's time")?;
        }
        let answer = ask(&mut self.engine).context("the engine cannot search")?;
        let time = started.elapsed();
        running.as_ref().map(Clock::left).transpose()?;
        if let Some(clock) = &mut self.clock {
            clock.end_move(time);
        }
        Ok((answer, time))
    }
}

impl Player for EnginePlayer {
    fn decide(&mut self, board: &Board) -> Result<Decided, Failure> {
        self.think(board, Engine::swap2).map(|(decision, time)| Decided { decision, time })
    }

    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        let (analysis, time) = self.think(board, Engine::search)?;
        let cell = analysis.best_move();
        // An engine begins to ponder when its own move is played.
        if self.may_ponder {
            self.engine.play(cell).context("the engine cannot play its own move")?;
        }
        Move::judge(board, &cell.row.to_string(), &cell.col.to_string(), time)
    }
}
