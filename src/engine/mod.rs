//! The safe Rust face of the library: options, a game, a move.

mod analysis;
mod announcement;
mod background;
mod equipment;
mod error;
mod game_clock;
mod handicap;
mod knowledge;
mod level;
mod options;
mod prediction;
mod request;
mod searcher;
mod stages;
mod swap2;
#[cfg(test)]
mod tests;
mod watch;

use std::sync::Arc;

pub use analysis::{Analysis, Line};
pub use error::Error;
pub use game_clock::time_for_move;
pub use level::Level;
pub use options::Options;
pub use prediction::{Prediction, Predictor};
pub use request::{Request, Stopper};
pub use watch::Watch;

#[cfg(any(test, feature = "internals"))]
use crate::eval::Network;
use crate::game::{Board, Cell, GameError, Size, Swap2Decision};
use crate::platform::threads::on_search_thread;
use crate::search::{Graph, Params, Purpose, TranspositionTable, Verdict};
use crate::simd::InstructionSet;
use crate::strategy::Book;
use background::Background;
use knowledge::Knowledge;
use searcher::Searcher;

/// Pondering ends after this many moves' time, since the opponent may have left.
const LONGEST_PONDER: u32 = 20;

/// Builds what the rule and the size of `board` need, so that the first move's clock does not pay for it. If
/// memory is short, the search tries again and says so.
fn equipped(board: Board) -> Board {
    drop(equipment::prepare_strongest(board.rule()));
    Book::for_board(&board);
    board
}

/// Does `work` on the thread that `request` asks for.
fn run_for<T: Send>(
    request: &Request<'_>,
    mut work: impl FnMut() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    if request.on_this_thread {
        return work();
    }
    // The thread comes before the table, which can make do with the memory that is left.
    on_search_thread(work).ok_or(Error::OutOfMemory("a thread to search on"))?
}

/// One game, and what the search remembers of it.
///
/// It has one search at a time. Whatever changes its position or its options, and any new search,
/// first ends the one in the background.
pub struct Engine {
    searcher: Searcher,
    knowledge: Knowledge,
    background: Option<Background>,
    /// The line that the last search expects, if it is worth pondering on once its move is played.
    expected: Vec<Cell>,
}

impl Engine {
    /// A game on an empty board, under the options' rule. The first search allocates the table.
    pub fn new(size: Size, mut options: Options) -> Self {
        options.draw_seed();
        let searcher = Searcher {
            board: equipped(Board::under(options.rule(), size)),
            options,
            network: None,
            instructions: InstructionSet::best(),
            params: Params::DEFAULT,
        };
        Self { searcher, knowledge: Knowledge::default(), background: None, expected: Vec::new() }
    }

    /// Begins a new game with the same options, under their rule, as a new engine would.
    pub fn restart(&mut self, size: Size) {
        self.set_board(Board::under(self.options().rule(), size));
        self.knowledge = Knowledge::default();
        self.searcher.options.draw_seed();
    }

    /// The game so far.
    pub fn board(&self) -> &Board {
        &self.searcher.board
    }

    /// Replaces the position, with one of any size and rule. What the search has learnt is kept.
    /// If the rule is another than the last position's, it becomes the options' rule too.
    pub fn set_board(&mut self, board: Board) {
        self.settle();
        if board.rule() != self.board().rule() {
            self.searcher.options = self.options().clone().with_rule(board.rule());
        }
        self.searcher.board = equipped(board);
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.searcher.options
    }

    /// The memory that the search's tables take now. They grow with the searches, up to `hash_mb`
    /// and a few MiB for endings, and [`Engine::restart`] frees them. A search in the background
    /// counts as `hash_mb`.
    pub fn table_bytes(&self) -> usize {
        if self.background.is_some() {
            return self.options().hash_bytes().try_into().unwrap_or(usize::MAX);
        }
        let Knowledge { table, graph, ending_table, .. } = &self.knowledge;
        table.as_ref().map_or(0, TranspositionTable::bytes)
            + graph.as_ref().map_or(0, Graph::bytes)
            + ending_table.lock().bytes()
    }

    /// Replaces the options, for the searches that follow. Unless they set a seed, one is drawn.
    /// Unless they set a rule, it stays. A new rule takes effect as [`Engine::set_option`] says.
    pub fn set_options(&mut self, mut options: Options) {
        options.draw_seed();
        options.inherit_rule(self.options());
        self.adopt(options);
    }

    /// Sets one of the [`Options`] by its key, for the searches that follow.
    ///
    /// A new `rule` holds at once on an empty board. A game that has stones keeps its own, and the
    /// new one holds from the next [`Engine::restart`].
    ///
    /// # Errors
    /// [`Error::BadOption`] for an unknown key or a value out of range.
    pub fn set_option(&mut self, key: &str, value: u64) -> Result<(), Error> {
        let mut options = self.options().clone();
        options.set(key, value)?;
        self.adopt(options);
        Ok(())
    }

    fn adopt(&mut self, options: Options) {
        self.settle();
        if options.hash_mb() != self.options().hash_mb() {
            (self.knowledge.table, self.knowledge.graph) = (None, None);
        }
        let board = &mut self.searcher.board;
        if options.rule() != board.rule()
            && board.stones().next().is_none()
            && let Ok(empty) =
                Board::from_stones_under(options.rule(), board.size(), &[], board.to_move())
        {
            *board = equipped(empty);
        }
        self.searcher.options = options;
    }

    /// Plays `cell` for the side to move. If that is the move which the engine has just found, and
    /// [`Options::ponder`] is on, it goes on thinking in the background.
    ///
    /// # Errors
    /// The game is over, or the cell is off the board or occupied.
    pub fn play(&mut self, cell: Cell) -> Result<(), Error> {
        self.searcher.board.play(cell)?;
        let expected = std::mem::take(&mut self.expected);
        self.settle();
        if expected.first() == Some(&cell) {
            self.ponder(expected.get(1).copied());
        }
        Ok(())
    }

    /// Takes back the last move, and returns it.
    ///
    /// # Errors
    /// No move has been played.
    pub fn undo(&mut self) -> Result<Cell, Error> {
        let cell = self.searcher.board.undo()?;
        self.settle();
        Ok(cell)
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
        self.prepare_to_search()?;
        let analysis = run_for(request, || self.searcher.think(&mut self.knowledge, request))?;
        let is_open = analysis.best().verdict == Verdict::Unknown;
        if self.options().ponders() && request.purpose == Purpose::Move && is_open {
            self.expected.clone_from(&analysis.best().moves);
        }
        Ok(analysis)
    }

    /// Makes the decision of Swap2 that is due on the board, for whichever seat has it, without
    /// playing it: [`Swap2Decision::cells`] are the moves to play.
    ///
    /// # Errors
    /// As [`Engine::swap2_with`].
    pub fn swap2(&mut self) -> Result<Swap2Decision, Error> {
        self.swap2_with(&Request::to_play())
    }

    /// [`Engine::swap2`], by the clock, the deadline and the stopper of `request`. It takes one
    /// move's time or nodes, and the seed varies the stones that it places.
    ///
    /// ```
    /// # use gomoku::{Engine, Options, game::{Rule, Swap2Decision}};
    /// let options = Options::default().with_rule(Rule::Standard).with_node_limit(Some(5_000));
    /// let mut engine = Engine::new("15x15".parse()?, options);
    /// let opening = engine.swap2()?;
    /// assert!(matches!(opening, Swap2Decision::Open(_)));
    /// opening.cells().iter().try_for_each(|&cell| engine.play(cell))?;
    /// # Ok::<(), gomoku::Error>(())
    /// ```
    ///
    /// # Errors
    /// The position is not one after 0, 3 or 5 moves, or the system gave no memory or no thread.
    pub fn swap2_with(&mut self, request: &Request<'_>) -> Result<Swap2Decision, Error> {
        self.prepare_to_search()?;
        run_for(request, || swap2::decide(&self.searcher, &mut self.knowledge, request))
    }

    /// Begins a search as `request` says, and returns at once.
    ///
    /// ```
    /// # use gomoku::{Engine, Options, Request};
    /// let mut engine = Engine::new("15x15".parse()?, Options::default());
    /// engine.play("h8".parse()?)?;
    /// let watch = engine.start_search(Request::to_analyse(3).endless())?;
    /// while watch.latest()?.is_none_or(|analysis| analysis.depth < 4) {
    ///     watch.wait_for(std::time::Duration::from_millis(10));
    /// }
    /// watch.stop();
    /// assert_eq!(watch.wait()?.lines.len(), 3);
    /// # Ok::<(), gomoku::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Engine::search_with`].
    pub fn start_search(&mut self, request: Request<'static>) -> Result<Watch, Error> {
        self.prepare_to_search()?;
        let background =
            Background::start(self.searcher.clone(), &mut self.knowledge, request, true)?;
        Ok(Watch(Arc::clone(&self.background.insert(background).bulletin)))
    }

    /// Ends the search in the background, watched or pondering, and waits for its threads.
    pub fn end_search(&mut self) {
        if let Some(mut background) = self.background.take() {
            self.knowledge = background.end().unwrap_or_default();
        }
    }

    fn settle(&mut self) {
        self.end_search();
        self.expected.clear();
    }

    fn prepare_to_search(&mut self) -> Result<(), Error> {
        if self.board().outcome().is_some() {
            return Err(GameError::GameOver.into());
        }
        self.settle();
        Ok(())
    }

    /// Fills the table for the position after `reply`, or else for every reply.
    fn ponder(&mut self, reply: Option<Cell>) {
        let mut searcher = self.searcher.clone();
        if reply.is_some_and(|reply| searcher.board.play(reply).is_err())
            || searcher.board.outcome().is_some()
        {
            return;
        }
        let request = Request::to_analyse(1).endless();
        let deadline = request.started + self.options().time() * LONGEST_PONDER;
        let request = request.ending_by(deadline);
        // With no thread to spare, the engine plays on without pondering.
        self.background = Background::start(searcher, &mut self.knowledge, request, false).ok();
    }

    /// Plays with other weights than the embedded ones.
    #[cfg(any(test, feature = "internals"))]
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.settle();
        self.searcher.network = Some(network);
        self.knowledge = Knowledge::default();
    }

    /// Searches with other margins and reductions than the tuned ones.
    #[cfg(feature = "internals")]
    pub fn set_params(&mut self, params: Params) {
        self.searcher.params = params;
    }

    /// Computes with another instruction set than the fastest. The results are the same.
    #[cfg(any(test, feature = "internals"))]
    pub fn set_instructions(&mut self, instructions: InstructionSet) {
        self.searcher.instructions = instructions;
    }
}
