//! What the global game and a handle both wrap.

use super::guard;
use super::status::{GOMOKU_ERROR_INTERNAL, Refusal, Result};
use crate::game::{Cell, GameError, Size};
use crate::{Engine, Options, Request};

/// An engine that is not trusted after a panic, which may have left it half updated.
pub(super) struct Game {
    engine: Engine,
    failed: bool,
}

impl Game {
    pub fn new(size: Size, options: Options) -> Self {
        Self { engine: Engine::new(size, options), failed: false }
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    /// Lends the engine to `action`.
    pub fn with<T>(&mut self, action: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
        if self.failed {
            let detail = "this game met an internal error: start it again";
            return Err(Refusal::new(GOMOKU_ERROR_INTERNAL, detail));
        }
        let result = guard::catch(|| action(&mut self.engine));
        self.failed = result.as_ref().is_err_and(|refusal| refusal.status == GOMOKU_ERROR_INTERNAL);
        result
    }

    pub fn restart(&mut self, size: Size) -> Result<()> {
        if self.failed {
            *self = Self::new(size, self.engine.options().clone());
        }
        self.with(|engine| {
            engine.restart(size);
            Ok(())
        })
    }

    pub fn set_option(&mut self, key: &str, value: u64) -> Result<()> {
        self.with(|engine| {
            #[cfg(debug_assertions)]
            if super::faults::inject(key) {
                return Ok(());
            }
            Ok(engine.set_option(key, value)?)
        })
    }
}

/// Plays the caller's move. Once the game is over, that is the error, whatever the cell.
pub(super) fn play_at(engine: &mut Engine, row: i32, col: i32) -> Result<()> {
    if engine.board().outcome().is_some() {
        return Err(GameError::GameOver.into());
    }
    Ok(engine.play(engine.board().size().cell(row, col)?)?)
}

/// Finds a move and plays it.
pub(super) fn play_best(engine: &mut Engine, request: &Request<'_>) -> Result<Cell> {
    let cell = engine.search_with(request)?.best_move();
    engine.play(cell)?;
    Ok(cell)
}
