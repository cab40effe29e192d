//! The state of play, whichever way it is shown.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use gomoku::game::{Cell, Colour, GameError, Outcome, Swap2Decision, Swap2Stage};
use gomoku::records::{Record, Ruling, one_line};
use gomoku::{Engine, Level, Options};

use super::action::{Action, help};
use super::evaluation::Evaluation;
use super::opponent::Opponent;
use super::sitting::Sitting;
use super::storage::Storage;
use super::thinker::{Errand, News, RunningErrand, Thinker};
use super::words::{Stage, StatusLine, describe_decision};
use crate::convention::{self, cell_name, colour_name};
use crate::fouls;
use crate::locale::Locale;

/// What the session awaits from the thinker.
enum Pending {
    Reply,
    Advice {
        is_wanted: bool,
    },
    /// The game to move to once the opponent has joined it, and what to say then.
    Join(Box<Sitting>, String),
}

pub struct Session {
    pub(super) sitting: Sitting,
    /// The opponent's name, unless it is the engine.
    entrant: Option<String>,
    options: Options,
    /// Declared before the thinker, which waits for it to end.
    job: Option<(Pending, RunningErrand)>,
    thinker: Thinker,
    storage: Storage,
    turn_began: Instant,
    /// What the opponent did, if it has forfeited.
    forfeit: String,
    pub(super) evaluation: Option<Evaluation>,
    pub(super) hint: Option<Cell>,
    /// The answer to the last command.
    pub(super) notice: String,
}

impl Session {
    /// Waits until the opponent has joined the game.
    pub fn new(
        sitting: Sitting,
        opponent: Opponent,
        options: Options,
        storage: Storage,
    ) -> Result<Self> {
        let entrant = match &opponent {
            Opponent::Engine => None,
            Opponent::Guest(guest) => Some(guest.name.clone()),
        };
        let size = sitting.game.board.size();
        let mut session = Self {
            sitting: sitting.afresh(false),
            entrant,
            thinker: Thinker::spawn(opponent, Engine::new(size, options.clone()))?,
            options,
            job: None,
            storage,
            turn_began: Instant::now(),
            forfeit: String::new(),
            evaluation: None,
            hint: None,
            notice: String::new(),
        };
        session.move_to(sitting, String::new())?;
        while matches!(session.job, Some((Pending::Join(..), _))) {
            session.follow(Duration::MAX)?;
        }
        Ok(session)
    }

    pub fn game(&self) -> &Record {
        &self.sitting.game
    }

    pub(super) fn person(&self) -> Colour {
        self.sitting.person
    }

    pub(super) fn level(&self) -> Level {
        self.options.level()
    }

    pub(super) fn opponent_name(&self) -> String {
        self.entrant
            .clone()
            .unwrap_or_else(|| tr!("gomoku level {}", "gomoku nível {}", self.level()))
    }

    pub(super) fn is_over(&self) -> bool {
        self.game().board.outcome().is_some() || self.game().ruling.is_some()
    }

    pub(super) fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// Whether the person waits for something.
    pub(super) fn is_awaited(&self) -> bool {
        !matches!(self.job, None | Some((Pending::Advice { is_wanted: false }, _)))
    }

    pub(super) fn status(&self) -> StatusLine {
        let board = &self.game().board;
        let stage = match (&self.job, board.outcome()) {
            (Some((Pending::Join(..), _)), _) => Stage::Joining,
            (Some((Pending::Reply, _)), _) => Stage::Thinking,
            (_, Some(Outcome::Win(winner))) => self.victory(winner == self.person()),
            (_, Some(Outcome::Draw)) => {
                Stage::Drawn { is_full: board.empty_cells().next().is_none() }
            }
            _ if self.is_over() => Stage::Forfeited(self.forfeit.clone()),
            _ if !self.sitting.is_persons_turn() => Stage::Stopped,
            _ if self.sitting.is_in_swap2() => Stage::Swap2(board.moves().len()),
            _ => Stage::PersonsTurn(self.person()),
        };
        StatusLine { opponent: self.opponent_name(), stage }
    }

    fn victory(&self, is_persons: bool) -> Stage {
        if let Some(&[from, .., to]) = self.game().board.winning_line().as_deref() {
            let ends = [from, to].map(|cell| self.name_of(cell));
            return if is_persons { Stage::Won(ends) } else { Stage::Lost(ends) };
        }
        let why = fouls::explain(self.game(), convention::current()).unwrap_or_default();
        let why = Locale::current().pick(why);
        if is_persons { Stage::WonByFoul(why) } else { Stage::LostByFoul(why) }
    }

    pub(super) fn name_of(&self, cell: Cell) -> String {
        cell_name(cell, self.game().board.size())
    }

    /// A command that fails changes nothing, and says why in the notice.
    pub(super) fn obey(&mut self, action: Result<Action>) {
        self.notice.clear();
        if let Err(error) = action.and_then(|action| self.try_to_obey(action)) {
            self.notice = format!("{error:#}");
        }
    }

    /// Takes in the thinker's next news, waiting up to `patience`, and tells if there was any.
    pub(super) fn hear(&mut self, patience: Duration) -> bool {
        self.follow(patience).unwrap_or_else(|error| {
            self.notice = format!("{error:#}");
            true
        })
    }

    fn try_to_obey(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Play(cell) => self.play(cell)?,
            Action::PlayNamed(name) => {
                self.play(convention::current().cell(name, self.game().board.size()))?;
            }
            Action::Take(colour) => self.take(colour)?,
            Action::Undo => self.undo()?,
            Action::Hint => self.ask_for_hint()?,
            Action::New => self.move_to(self.sitting.afresh(false), String::new())?,
            Action::Swap => self.move_to(self.sitting.afresh(true), String::new())?,
            Action::Level(level) => {
                ensure!(
                    self.entrant.is_none(),
                    tr!("Only the engine has levels.", "Só o motor tem níveis.")
                );
                let level = Level::new(level)
                    .map_err(|error| anyhow!(tr!("{error}", "O nível vai de 1 a 10.")))?;
                self.options = self.options.clone().with_level(level);
            }
            Action::Save(path) => {
                let opponent = self
                    .entrant
                    .clone()
                    .unwrap_or_else(|| format!("gomoku level {}", self.level()));
                self.notice = self.storage.save(&self.sitting.to_save(opponent), &path)?;
            }
            Action::Load(path) => {
                let (game, notice) = self.storage.load(&path)?;
                self.move_to(Sitting::resume(game, None, self.sitting.seat())?, notice)?;
            }
            Action::Help => self.notice = help(),
            // The caller ends the session.
            Action::Quit => {}
        }
        Ok(())
    }

    fn check_turn(&self) -> Result<()> {
        ensure!(
            !self.is_over(),
            tr!(
                "The game is over: undo, or start a new one.",
                "A partida acabou: desfaça, ou comece uma nova."
            )
        );
        let is_joining = matches!(self.job, Some((Pending::Join(..), _)));
        ensure!(
            self.sitting.is_persons_turn() && !is_joining,
            tr!("It is not your turn.", "Não é a sua vez.")
        );
        Ok(())
    }

    fn play(&mut self, cell: Cell) -> Result<()> {
        self.check_turn()?;
        ensure!(
            self.sitting.stage() != Some(Swap2Stage::AfterFive),
            tr!("Take a colour first.", "Escolha antes uma cor.")
        );
        let board = &self.game().board;
        if let Some(foul) = board.foul_at(cell).filter(|_| board.rule().restricts(board.to_move()))
        {
            let cause = fouls::causes(&[(cell, foul)], board.size(), convention::current());
            let (cause, colour) = (Locale::current().pick(cause), colour_name(board.to_move()));
            bail!(tr!(
                "{cause}, which is forbidden to {colour}: play elsewhere.",
                "{cause}, o que é proibido às {colour}: jogue em outra casa."
            ));
        }
        let name = self.name_of(cell);
        self.record(cell, self.turn_began.elapsed()).map_err(|error| match error {
            GameError::Occupied(_) => anyhow!(tr!("{name} is occupied.", "{name} está ocupada.")),
            GameError::OffBoard { size, .. } => {
                anyhow!(tr!("That is off the {size} board.", "Isso fica fora do tabuleiro {size}."))
            }
            other => other.into(),
        })
    }

    fn take(&mut self, colour: Colour) -> Result<()> {
        self.check_turn()?;
        ensure!(
            self.sitting.stage().is_some_and(|stage| stage.admits(Swap2Decision::TakeFirst)),
            tr!(
                "A colour is taken only in Swap2, after three stones or five.",
                "Só se escolhe a cor no Swap2, depois de três peças ou de cinco."
            )
        );
        self.sitting.take(colour);
        self.begin_turn();
        Ok(())
    }

    /// Carries out the engine's decision of Swap2.
    fn accept(&mut self, decision: Swap2Decision) -> Result<()> {
        if let Some(colour) = decision.colour() {
            self.sitting.take(colour.opponent());
        }
        decision.apply(&mut self.sitting.game.board)?;
        let choice = describe_decision(decision, self.game().board.size());
        self.notice = tr!("{} chose to {choice}.", "{} decidiu {choice}.", self.opponent_name());
        self.begin_turn();
        Ok(())
    }

    fn ask_for_hint(&mut self) -> Result<()> {
        self.check_turn()?;
        if !self.sitting.is_in_swap2() {
            self.advise(true);
            return Ok(());
        }
        ensure!(
            self.sitting.stage().is_some(),
            tr!(
                "A hint is for all of your stones at once: undo those that you placed.",
                "A dica vale para todas as suas peças de uma vez: desfaça as que colocou."
            )
        );
        let errand = Errand::AdviseSwap2(self.game().board.clone());
        self.start(Pending::Advice { is_wanted: true }, errand);
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let earlier = self.sitting.undone()?;
        let was_choice = earlier.is_in_swap2()
            && self.sitting.taken_at() == Some(earlier.game.board.moves().len());
        let notice = match self.game().board.moves().get(earlier.game.board.moves().len()) {
            Some(&cell) if !was_choice => {
                tr!("You took back {}.", "Você desfez {}.", self.name_of(cell))
            }
            _ => tr!("You took back your choice.", "Você desfez a sua escolha."),
        };
        self.move_to(earlier, notice)
    }

    fn move_to(&mut self, sitting: Sitting, notice: String) -> Result<()> {
        ensure!(
            self.entrant.is_none() || sitting.seat().is_none(),
            tr!("only the engine plays Swap2", "só o motor joga Swap2")
        );
        // An entrant cannot be interrupted, and must stay in step in case it cannot follow.
        let is_occupied = matches!(self.job, Some((Pending::Reply | Pending::Join(..), _)));
        ensure!(
            self.entrant.is_none() || !is_occupied,
            tr!("Wait for {}.", "Espere {}.", self.opponent_name())
        );
        let errand = Errand::Join(sitting.game.clone(), sitting.person.opponent());
        self.start(Pending::Join(Box::new(sitting), notice), errand);
        if self.entrant.is_none() {
            // The engine joins at once, and keys that were typed ahead must find the new game.
            self.follow(Duration::MAX)?;
        }
        Ok(())
    }

    fn record(&mut self, cell: Cell, time: Duration) -> Result<(), GameError> {
        let game = &mut self.sitting.game;
        game.board.play(cell)?;
        game.times.resize(game.board.moves().len() - 1, None);
        game.times.push(Some(time));
        self.begin_turn();
        Ok(())
    }

    fn begin_turn(&mut self) {
        (self.job, self.hint, self.turn_began) = (None, None, Instant::now());
        let board = self.game().board.clone();
        if self.is_over() {
            self.evaluation = None;
        } else if self.sitting.is_in_swap2() {
            if !self.sitting.is_persons_turn() {
                self.start(Pending::Reply, Errand::Decide { board, level: self.level() });
            }
        } else if board.to_move() != self.person() {
            self.start(Pending::Reply, Errand::Reply { board, level: self.level() });
        } else if self.entrant.is_some() || self.level() < Level::TOP {
            // Such an opponent gives no evaluation, so the adviser does.
            self.evaluation = None;
            self.advise(false);
        }
    }

    fn advise(&mut self, is_wanted: bool) {
        self.start(Pending::Advice { is_wanted }, Errand::Advise(self.game().board.clone()));
    }

    fn start(&mut self, awaited: Pending, errand: Errand) {
        self.job = Some((awaited, self.thinker.start(errand)));
    }

    fn follow(&mut self, patience: Duration) -> Result<bool> {
        let news = match self.job.as_ref().map(|(_, job)| job.news.recv_timeout(patience)) {
            None | Some(Err(RecvTimeoutError::Timeout)) => return Ok(false),
            Some(Err(RecvTimeoutError::Disconnected)) => {
                News::Failed(anyhow!(tr!("The search died.", "A busca falhou.")))
            }
            Some(Ok(news)) => news,
        };
        let is_last = !matches!(news, News::Progress(_));
        match (news, self.job.take_if(|_| is_last).map(|(awaited, _)| awaited)) {
            (News::Progress(Some(analysis)), _) => {
                let is_own = self.game().board.to_move() == self.person();
                self.evaluation = Some(Evaluation::new(&analysis, is_own));
            }
            (News::Played(answer), _) => self.record(answer.cell, answer.time)?,
            (News::Forfeited(fault), _) => {
                self.sitting.game.ruling = Some(Ruling::Forfeit(self.person().opponent()));
                self.sitting.game.comment = format!("{} {fault}", self.opponent_name());
                self.forfeit = one_line(&fault.told());
                self.begin_turn();
            }
            (News::Advice(cell), Some(Pending::Advice { is_wanted: true })) => {
                self.hint = Some(cell);
                self.notice = tr!("Hint: {}.", "Dica: {}.", self.name_of(cell));
            }
            (News::Decided(decision), Some(Pending::Reply)) => self.accept(decision)?,
            (News::Decided(decision), _) => {
                self.hint = decision.cells().first().copied();
                let choice = describe_decision(decision, self.game().board.size());
                self.notice = tr!("Hint: {choice}.", "Dica: {choice}.");
            }
            (News::Joined, Some(Pending::Join(sitting, notice))) => {
                (self.sitting, self.notice, self.evaluation) = (*sitting, notice, None);
                self.begin_turn();
            }
            (News::Failed(error), _) => return Err(error),
            _ => {}
        }
        Ok(true)
    }
}
