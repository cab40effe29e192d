//! The thread that thinks, so that the game stays responsive.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use gomoku::game::{Board, Cell, Colour, Swap2Decision};
use gomoku::records::Record;
use gomoku::{Analysis, Engine, Level, Request, Stopper};

use super::opponent::Opponent;
use crate::arena::Fault;
use crate::arena::players::Move;

pub enum Errand {
    /// The opponent's move. The level is for the engine.
    Reply { board: Board, level: Level },
    /// The best move for the person, at full strength.
    Advise(Board),
    /// The engine's decision of Swap2.
    Decide { board: Board, level: Level },
    /// The best such decision for the person.
    AdviseSwap2(Board),
    /// Bring the opponent into this game, as this colour.
    Join(Record, Colour),
}

pub enum News {
    /// The work goes on, with an evaluation if it is a search.
    Progress(Option<Analysis>),
    Played(Move),
    Forfeited(Fault),
    Advice(Cell),
    Decided(Swap2Decision),
    Joined,
    Failed(anyhow::Error),
}

/// An errand that has been started. Dropping it abandons the errand.
pub struct RunningErrand {
    pub news: Receiver<News>,
    stopper: Stopper,
}

impl Drop for RunningErrand {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

struct Order {
    errand: Errand,
    news: Sender<News>,
    stopper: Stopper,
}

/// Does errands in turn. Dropping it waits for the last, so that no player outlives the game.
pub struct Thinker {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Thinker {
    pub fn spawn(mut opponent: Opponent, engine: Engine) -> Result<Self> {
        let (orders, inbox) = mpsc::channel::<Order>();
        let thread = thread::Builder::new().spawn(move || {
            // Hints come from a second engine. In one transposition table, their deep searches would
            // make a weak level stronger.
            let mut adviser = Engine::new(engine.board().size(), engine.options().clone());
            let mut engine = engine;
            for order in inbox {
                let last = order.carry_out(&mut opponent, &mut engine, &mut adviser);
                order.tell(last.unwrap_or_else(News::Failed));
            }
        });
        Ok(Self { orders: Some(orders), thread: Some(thread.context("cannot start a thread")?) })
    }

    /// If the thread has died, the job's channel is closed.
    pub fn start(&self, errand: Errand) -> RunningErrand {
        let (sender, news) = mpsc::channel();
        let stopper = Stopper::default();
        if let Some(orders) = &self.orders {
            let _ = orders.send(Order { errand, news: sender, stopper: stopper.clone() });
        }
        RunningErrand { news, stopper }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Order {
    /// Whether anyone still listens.
    fn tell(&self, news: News) -> bool {
        self.news.send(news).is_ok()
    }

    fn carry_out(
        &self,
        opponent: &mut Opponent,
        engine: &mut Engine,
        adviser: &mut Engine,
    ) -> Result<News> {
        Ok(match (&self.errand, opponent) {
            (Errand::Advise(board), _) => {
                News::Advice(self.search(adviser, board, Level::TOP, Request::to_analyse(1))?.cell)
            }
            (Errand::AdviseSwap2(board), _) => self.decide(adviser, board, Level::TOP)?,
            (Errand::Decide { board, level }, _) => self.decide(engine, board, *level)?,
            (Errand::Reply { board, level }, Opponent::Engine) => {
                News::Played(self.search(engine, board, *level, Request::to_play())?)
            }
            (Errand::Reply { board, .. }, Opponent::Guest(guest)) => match guest.play(board) {
                Ok(answer) => News::Played(answer),
                Err(failure) => News::Forfeited(failure.into_fault()?),
            },
            (Errand::Join(game, _), Opponent::Engine) => {
                engine.restart(game.board.size());
                News::Joined
            }
            (Errand::Join(game, colour), Opponent::Guest(guest)) => {
                guest.join(game, *colour, || self.tell(News::Progress(None)))?;
                News::Joined
            }
        })
    }

    fn decide(&self, engine: &mut Engine, board: &Board, level: Level) -> Result<News> {
        set_up(engine, board, level);
        Ok(News::Decided(engine.swap2_with(&Request::to_play().stopped_by(&self.stopper))?))
    }

    fn search(
        &self,
        engine: &mut Engine,
        board: &Board,
        level: Level,
        request: Request<'_>,
    ) -> Result<Move> {
        let report = |analysis: &Analysis| {
            // A weak level overlooks stones, so its evaluation would mislead.
            self.tell(News::Progress((level == Level::TOP).then(|| analysis.clone())));
        };
        set_up(engine, board, level);
        let analysis =
            engine.search_with(&request.stopped_by(&self.stopper).reporting_to(&report))?;
        report(&analysis);
        Ok(Move { cell: analysis.best_move(), time: analysis.elapsed })
    }
}

fn set_up(engine: &mut Engine, board: &Board, level: Level) {
    if engine.options().level() != level {
        engine.set_options(engine.options().clone().with_level(level));
    }
    engine.set_board(board.clone());
}
