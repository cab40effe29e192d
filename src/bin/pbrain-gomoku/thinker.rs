//! The engine, searching within what `INFO` allows.

use std::env;
use std::time::Instant;

use anyhow::{Context, Result};
use gomoku::game::{Board, Cell, Rule, Size};
use gomoku::{Analysis, Engine, Options, Request, Stopper};

use crate::info::{Allowance, ManagerInfo};
use crate::lines::Xy;
use crate::stones::Stones;

/// What lasts from one command to the next.
#[derive(Default)]
pub struct Thinker {
    pub info: ManagerInfo,
    game: Option<OpenGame>,
    /// Ends the searches of the command in hand.
    pub stopper: Stopper,
}

pub struct OpenGame {
    pub engine: Engine,
    /// The options before any `INFO`, with this game's seed.
    defaults: Options,
    pub stones: Stones,
}

impl Thinker {
    pub fn game(&mut self) -> Result<&mut OpenGame> {
        self.game.as_mut().context("there is no board yet: send START first")
    }

    pub fn size(&mut self) -> Result<Size> {
        Ok(self.game()?.stones.size)
    }

    pub fn start(&mut self, size: Size) -> Result<()> {
        let mut options = Options::from_env()?;
        if env::var("GOMOKU_THREADS").unwrap_or_default().trim().is_empty() {
            options = options.with_threads(1)?;
        }
        if let Some(game) = &mut self.game {
            game.engine.end_search();
        }
        warm_up(size, self.info.rule().unwrap_or_default())?;
        let engine = Engine::new(size, options);
        let (defaults, stones) = (engine.options().clone(), Stones::none(size));
        self.game = Some(OpenGame { engine, defaults, stones });
        self.info.begin_game();
        Ok(())
    }

    /// The position under the rule in force.
    pub fn board(&mut self) -> Result<Board> {
        let rule = self.info.rule()?;
        self.game()?.stones.board(rule)
    }

    /// Has `ask` put `request`, with a move's limits, to the engine on `board`.
    pub fn think<'a, T>(
        &mut self,
        board: Board,
        request: Request<'a>,
        ask: impl FnOnce(&mut Engine, &Request<'a>) -> Result<T, gomoku::Error>,
    ) -> Result<T> {
        self.think_in_parts(1, board, request, ask)
    }

    /// As [`Self::think`], for one of several searches that share a move's time.
    pub fn think_in_parts<'a, T>(
        &mut self,
        parts: u32,
        board: Board,
        request: Request<'a>,
        ask: impl FnOnce(&mut Engine, &Request<'a>) -> Result<T, gomoku::Error>,
    ) -> Result<T> {
        let started = Instant::now();
        let defaults = self.game()?.defaults.clone();
        let Allowance { options, has_clock, depth } = self.info.allowance(defaults, &board)?;
        let mut request = request.stopped_by(&self.stopper);
        if has_clock || parts > 1 {
            request = request.ending_by(started + options.thinking_time() / parts);
        }
        if let Some(plies) = depth {
            request = request.to_depth(plies);
        }
        let engine = &mut self.game()?.engine;
        for key in Options::keys() {
            let value = options.get(key)?;
            if engine.options().get(key)? != value {
                engine.set_option(key, value)?;
            }
        }
        engine.set_board(board);
        let answer = ask(engine, &request)?;
        self.info.spend(started.elapsed());
        Ok(answer)
    }

    /// Plays `cell`, after a search of `stones`, which become the game's.
    pub fn play(&mut self, mut stones: Stones, cell: Cell) -> Result<Xy> {
        let game = self.game()?;
        stones.add(cell.into(), stones.to_move)?;
        // With the option `ponder`, this makes the engine think on until the next move is due.
        game.engine.play(cell)?;
        game.stones = stones;
        Ok(cell.into())
    }
}

/// The line that comes before a move.
pub fn summary(analysis: &Analysis) -> String {
    let (Analysis { depth, nodes, verdict, .. }, score) = (analysis, analysis.best().score);
    format!("MESSAGE depth {depth} nodes {nodes} score {score} verdict {verdict}")
}

/// Builds the tables that all searches under `rule` share, while no turn's clock is running. Those of
/// a rule that comes later are built on the first move's clock, since managers do not wait for `INFO`.
fn warm_up(size: Size, rule: Rule) -> Result<()> {
    let options = Options::default().with_threads(1)?.with_hash_mb(1)?.with_node_limit(Some(1));
    Engine::new(size, options.with_rule(rule)).search()?;
    Ok(())
}
