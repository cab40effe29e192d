//! The engine as the global game and a handle both hold it.

use super::guard;
#[cfg(feature = "records")]
use super::score_sheet::ScoreSheet;
use super::status::{GOMOKU_ERROR_INTERNAL, Refusal, Result};
use crate::game::{Board, Convention, Foul, Rule, Size};
use crate::{Engine, Options};

const RULE: &str = "rule";
/// An option of handles alone, as the search and the global game name no cell.
pub(super) const BLACK_FIRST: &str = "black_first";

/// An engine that refuses all calls but a restart after a panic, which may have left it half
/// updated.
pub(super) struct GuardedEngine {
    engine: Engine,
    failed: bool,
    /// The option, if the caller has set it. The engine's own follows each file that is read, and
    /// would carry one game's rule into the next.
    pub rule: Option<Rule>,
    pub convention: Convention,
    #[cfg(feature = "records")]
    pub sheet: ScoreSheet,
}

impl GuardedEngine {
    pub fn new(size: Size, options: Options) -> Self {
        Self {
            rule: Some(options.rule()).filter(|&rule| rule != Rule::Freestyle),
            convention: Convention::Course,
            engine: Engine::new(size, options),
            failed: false,
            #[cfg(feature = "records")]
            sheet: ScoreSheet::default(),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn options(&self) -> &Options {
        self.engine.options()
    }

    pub fn table_bytes(&self) -> usize {
        self.engine.table_bytes()
    }

    /// A copy of the game so far.
    pub fn board(&mut self) -> Result<Board> {
        self.with(|engine| Ok(engine.board().clone()))
    }

    /// The foul that ended the game, on the board or by its file's word.
    pub fn foul(&mut self) -> Result<Option<Foul>> {
        self.check()?;
        let board = self.engine.board();
        #[cfg(feature = "records")]
        if let [(_, foul), others @ ..] = &self.sheet.record(board).omitted_fouls()[..]
            && others.iter().all(|(_, other)| other == foul)
        {
            return Ok(Some(*foul));
        }
        Ok(board.foul())
    }

    pub fn end_search(&mut self) {
        self.engine.end_search();
    }

    /// Forgets the file and the notes, as the board now has another game.
    #[cfg_attr(not(feature = "records"), expect(clippy::unused_self))]
    pub fn forget_notes(&mut self) {
        #[cfg(feature = "records")]
        drop(std::mem::take(&mut self.sheet));
    }

    /// Refuses a call after a panic.
    pub fn check(&self) -> Result<()> {
        let detail = "this game met an internal error: start it again";
        if self.failed { Err(Refusal::new(GOMOKU_ERROR_INTERNAL, detail)) } else { Ok(()) }
    }

    /// Lends the engine to `action`.
    pub fn with<T>(&mut self, action: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
        self.check()?;
        let result = guard::catch(|| action(&mut self.engine));
        self.failed = result.as_ref().is_err_and(|refusal| refusal.status == GOMOKU_ERROR_INTERNAL);
        result
    }

    pub fn restart(&mut self, size: Size) -> Result<()> {
        if self.failed {
            (self.engine, self.failed) = (Engine::new(size, self.options().clone()), false);
        }
        self.forget_notes();
        let rule = self.rule.unwrap_or_default();
        self.with(|engine| restart_under(engine, rule, size))
    }

    pub fn set_option(&mut self, key: &str, value: u64) -> Result<()> {
        if key == BLACK_FIRST {
            self.check()?;
            let named = usize::try_from(value).ok().and_then(|index| Convention::ALL.get(index));
            let refusal = || Refusal::bad_argument(format!("{key} must be 0 or 1, not {value}"));
            self.convention = *named.ok_or_else(refusal)?;
            return Ok(());
        }
        self.with(|engine| {
            #[cfg(debug_assertions)]
            if super::faults::inject(key) {
                return Ok(());
            }
            Ok(engine.set_option(key, value)?)
        })?;
        if key == RULE {
            self.rule = Some(self.options().rule());
        }
        Ok(())
    }

    pub fn get_option(&self, key: &str) -> Result<u64> {
        self.check()?;
        Ok(match key {
            RULE => self.rule.unwrap_or_default().gomocup_number(),
            BLACK_FIRST => (self.convention == Convention::International).into(),
            _ => self.options().get(key)?,
        })
    }
}

/// Begins a new game under `rule`, whatever the last one's was.
pub(super) fn restart_under(engine: &mut Engine, rule: Rule, size: Size) -> Result<()> {
    engine.restart(size);
    Ok(engine.set_option(RULE, rule.gomocup_number())?)
}
