//! Finds a position in a book: an order of its stones in which white has kept to the strategy.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::book::{Book, Meeting, Place};
use super::finisher::Finisher;
use super::placement::Placement;
use super::plan::Plan;
use super::situation::Stones;
use crate::game::{Board, Cell, Colour, DIRECTIONS, Size};
use crate::platform::memory::has_room;
use crate::position::{Point, PointSet};
use crate::simd::InstructionSet;

/// The most states that one lookup takes from other orders than the game's, however many there are.
const MOST_STATES: usize = 2000;
/// More than the finisher ever allocates.
const FINISHER_ROOM: usize = 16 << 20;

/// A position that the book covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookEntry {
    /// White is to move, and wins with this.
    Move(Cell),
    /// Black is to move, and every move has an answer.
    Covered,
}

/// Some of the stones, in an order that keeps to the strategy, with white to move.
#[derive(Clone)]
struct State {
    placement: Placement,
    /// The number of the placement that it began with.
    start: usize,
    place: Place,
    /// White's stones so far and black's, as points of the game's board.
    played: Stones,
    /// Where white must block a four, in place of its step's move.
    block: Option<Cell>,
    /// Whether this is the order in which the game was played.
    is_the_games: bool,
}

pub struct Lookup<'a> {
    book: &'a Book,
    board: &'a Board,
    /// The order in which the game was played, as far as it is known.
    order: &'a [Cell],
    stones: Stones,
    instructions: InstructionSet,
    /// Those that are yet to be followed, by urgency and then by number.
    states: BTreeMap<([usize; 3], usize), State>,
    seen: HashSet<(usize, u64, Stones)>,
    finished: HashMap<Stones, Plan>,
    /// The finisher's, and one for each state followed.
    pub nodes: u64,
}

/// It is told the nodes so far, and says whether to go on.
pub type MayGoOn<'a> = &'a mut dyn FnMut(u64) -> bool;

impl<'a> Lookup<'a> {
    /// A search of `book` for the position on `board`. `lot` chooses among the book's reflections,
    /// where the position fits several.
    pub fn new(
        book: &'a Book,
        board: &'a Board,
        order: &'a [Cell],
        lot: u64,
        instructions: InstructionSet,
    ) -> Self {
        let stones = Colour::BOTH.map(|colour| {
            board.stones().filter(|&(_, own)| own == colour).map(|(cell, _)| cell.into()).collect()
        });
        let [white, black] = stones.each_ref().map(PointSet::len);
        let (states, seen, finished) = Default::default();
        let mut lookup =
            Self { book, board, order, stones, instructions, states, seen, finished, nodes: 0 };
        if let Some(root) = book.root().filter(|_| white == black + board.to_move().index()) {
            for (start, placement) in
                Placement::all(board.size(), &book.terms, lot).into_iter().enumerate()
            {
                let (place, played) = (root.clone(), Stones::default());
                lookup.add(State {
                    placement,
                    start,
                    place,
                    played,
                    block: None,
                    is_the_games: true,
                });
            }
        }
        lookup
    }

    /// The entry, if it can be found with the finisher's help for the game's own order alone.
    pub fn in_order(&mut self, may_go_on: MayGoOn<'_>) -> Option<BookEntry> {
        self.search(|state| state.is_the_games || state.place.gap().is_none(), may_go_on)
    }

    /// Whether there are other orders, which only the finisher can tell about.
    pub fn has_more(&self) -> bool {
        !self.states.is_empty()
    }

    /// The entry, in any order.
    pub fn in_any_order(&mut self, may_go_on: MayGoOn<'_>) -> Option<BookEntry> {
        self.search(|_| true, may_go_on)
    }

    fn search(&mut self, is_due: fn(&State) -> bool, may_go_on: MayGoOn<'_>) -> Option<BookEntry> {
        while let Some(next) = self.states.first_entry().filter(|next| is_due(next.get())) {
            let mut state = next.remove();
            self.nodes += 1;
            if !state.is_the_games && !may_go_on(self.nodes) {
                return None;
            }
            if let Some(stones) = state.place.gap() {
                state.place = Place::Finished(self.finish(stones, may_go_on));
            }
            if let Some(entry) = self.follow(state) {
                return Some(entry);
            }
        }
        None
    }

    /// The finisher's strategy, or a gap if it is stopped.
    fn finish(&mut self, stones: Stones, may_go_on: MayGoOn<'_>) -> Plan {
        let before = self.nodes;
        if !self.finished.contains_key(&stones) && may_go_on(before) && has_room(FINISHER_ROOM) {
            let mut finisher = Finisher::new(&self.book.terms, self.instructions);
            let (proof, nodes) =
                finisher.finish(Colour::White, stones, &mut |it| may_go_on(before + it));
            self.nodes += nodes;
            self.finished.extend(proof.map(|proof| (stones, proof.plan)));
        }
        self.finished.get(&stones).cloned().unwrap_or_default()
    }

    fn add(&mut self, state: State) {
        if self.seen.insert((state.start, state.place.key(), state.played)) {
            let left = self.stones[1].len() - state.played[1].len();
            let is_dear = state.place.gap().is_some_and(|gap| !self.finished.contains_key(&gap));
            let urgency =
                if state.is_the_games { [0, state.start, 0] } else { [1, is_dear.into(), left] };
            self.states.insert((urgency, self.seen.len()), state);
        }
    }

    /// Plays white's next move, and adds a state for each of black's stones that could follow it.
    fn follow(&mut self, mut state: State) -> Option<BookEntry> {
        let point = self.book.move_at(&state.place)?;
        let own = state.block.or_else(|| state.placement.in_game(&self.book.terms, point));
        // Off its board white has no need to block, so it is as if it had the stone.
        let Some(own) = own.filter(|&own| !state.played[0].contains(own.into())) else {
            state.place = self.book.after(&state.place, None)?.0;
            self.add(state);
            return None;
        };
        if state.played == self.stones {
            return self.board.stone(own).is_none().then_some(BookEntry::Move(own));
        }
        self.stones[0].contains(own.into()).then_some(())?;
        let next = self.order.get(2 * state.played[0].len()..).unwrap_or_default();
        state.played[0].insert(own.into());
        if state.played == self.stones {
            return Some(BookEntry::Covered);
        }
        let fives = fives_beside(self.board.size(), own, state.played);
        // A strategy ends, whatever it goes on to say, as soon as there is a five to make.
        for reply in self.stones[1] - state.played[1] {
            let is_the_games = state.is_the_games && next.starts_with(&[own, reply.cell()]);
            let has_room = is_the_games || self.seen.len() < MOST_STATES;
            if has_room && (fives - PointSet::of(reply)).is_empty() {
                self.meet(State { is_the_games, ..state.clone() }, reply);
            }
        }
        None
    }

    fn meet(&mut self, mut state: State, reply: Point) -> Option<()> {
        state.played[1].insert(reply);
        let point = state.placement.in_book(&self.book.terms, reply.cell())?;
        let (place, meeting) = self.book.after(&state.place, Some(point))?;
        let fives =
            fives_beside(self.board.size(), reply.cell(), [state.played[1], state.played[0]]);
        state.block = fives.first().map(Point::cell).filter(|_| meeting == Meeting::BlockOrDefault);
        if let Meeting::Listed(symmetry @ 1..) = meeting {
            state.placement.turns.push(symmetry);
        }
        if state.block.is_none() {
            state.place = place;
        }
        self.add(state);
        Some(())
    }
}

/// Where a side would make five, in line with its stone on `cell`.
fn fives_beside(size: Size, cell: Cell, [own, theirs]: Stones) -> PointSet {
    let windows = DIRECTIONS.into_iter().flat_map(|direction| {
        let at = move |steps| size.step(cell, direction, steps).map(Point::from);
        (-4..=0).filter_map(move |first| (first..first + 5).map(at).collect::<Option<PointSet>>())
    });
    let holes = windows.map(|window| window - own).filter(|holes| holes.len() == 1);
    holes.fold(PointSet::EMPTY, |all, hole| all | hole) - theirs
}
