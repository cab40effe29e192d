//! A game and the person's place in it: a colour, or a seat of Swap2 until the colours are taken.

use anyhow::{Result, bail, ensure};
use gomoku::game::{Board, Colour, Swap2Stage};
use gomoku::records::Record;

/// The person's name in a saved game.
const PERSON: &str = "Human";
/// The same before any colour is taken, when the two names stand in the order of their seats.
const SEATED_PERSON: &str = "Human (Swap2 seat)";

/// The stones on the board when the second seat chooses, and when the first does.
const CHOICES: [usize; 2] = [3, 5];

#[derive(Clone)]
pub struct Sitting {
    pub game: Record,
    /// Until the colours are taken, it is the one with the index of the person's seat.
    pub person: Colour,
    swap2: Option<Swap2>,
}

#[derive(Clone, Copy)]
struct Swap2 {
    /// The person's: 0 for the first, which opens, and 1 for the second.
    seat: usize,
    /// How many stones there were when the colours were taken; 0 if that is not known.
    taken_at: Option<usize>,
}

impl Sitting {
    /// Goes on with `game`. The person has `colour`, or else the place that it was saved with, or
    /// else `seat` if the game is within Swap2's stones, or else the side to move.
    pub fn resume(game: Record, colour: Option<Colour>, seat: Option<usize>) -> Result<Self> {
        let place_of = |name| game.names.iter().position(|own| own == name);
        let colour = colour.or_else(|| Some(Colour::BOTH[place_of(PERSON)?]));
        let seat = place_of(SEATED_PERSON).or(seat);
        let is_open =
            colour.is_none() && !game.has_setup() && game.board.moves().len() <= CHOICES[1];
        let swap2 = seat.map(|seat| Swap2 { seat, taken_at: (!is_open).then_some(0) });
        let seated = seat.filter(|_| is_open).map(|seat| Colour::BOTH[seat]);
        let person = colour.or(seated).unwrap_or(game.board.to_move());
        let (times, mut game) = (game.times, Record::new(game.board));
        game.times = times;
        let sitting = Self { game, person, swap2 };
        ensure!(
            !sitting.is_in_swap2() || sitting.is_persons_turn() || sitting.stage().is_some(),
            tr!(
                "in Swap2 the engine can go on only from 0, 3 or 5 stones",
                "no Swap2, o motor só continua a partir de 0, 3 ou 5 peças"
            )
        );
        Ok(sitting)
    }

    /// A new game on the same board and under the same rule, with the same place or the other.
    pub fn afresh(&self, changes_place: bool) -> Self {
        let game = Record::new(Board::under(self.game.board.rule(), self.game.board.size()));
        let place = self.seat().unwrap_or(self.person.index()) ^ usize::from(changes_place);
        let swap2 = self.swap2.map(|_| Swap2 { seat: place, taken_at: None });
        Self { game, person: Colour::BOTH[place], swap2 }
    }

    /// The game as it is saved, from which [`Sitting::resume`] finds the person's place again.
    pub fn to_save(&self, opponent: String) -> Record {
        let mut game = self.game.clone();
        game.names[self.person.index()] =
            if self.is_in_swap2() { SEATED_PERSON } else { PERSON }.into();
        game.names[self.person.opponent().index()] = opponent;
        game
    }

    /// The person's seat, if games open with Swap2.
    pub fn seat(&self) -> Option<usize> {
        self.swap2.map(|swap2| swap2.seat)
    }

    /// Whether the colours are still to be taken.
    pub fn is_in_swap2(&self) -> bool {
        self.taken_at().is_none()
    }

    /// The decision of Swap2 that is due, unless a seat is halfway through placing its stones.
    pub fn stage(&self) -> Option<Swap2Stage> {
        Swap2Stage::of(&self.game.board).ok().filter(|_| self.is_in_swap2())
    }

    /// How many stones there were when the colours were taken.
    pub fn taken_at(&self) -> Option<usize> {
        self.swap2.map_or(Some(0), |swap2| swap2.taken_at)
    }

    pub fn is_persons_turn(&self) -> bool {
        if self.is_in_swap2() {
            self.seat() == Some(seat_to_act(self.game.board.moves().len()))
        } else {
            self.game.board.to_move() == self.person
        }
    }

    /// Ends Swap2, and leaves the person with `colour`.
    pub fn take(&mut self, colour: Colour) {
        let taken_at = Some(self.game.board.moves().len());
        (self.person, self.swap2) = (colour, self.swap2.map(|swap2| Swap2 { taken_at, ..swap2 }));
    }

    /// As it was before the person's last stone or choice of colour.
    pub fn undone(&self) -> Result<Self> {
        let mut earlier = self.clone();
        earlier.game = Record::new(self.game.board.clone());
        earlier.game.times.clone_from(&self.game.times);
        while earlier.step_back() {
            if earlier.is_persons_turn() {
                return Ok(earlier);
            }
        }
        bail!(tr!("You have no move to take back.", "Você não tem jogada para desfazer."))
    }

    /// Takes back one stone or one choice, whoever's it was, and tells if there was any.
    fn step_back(&mut self) -> bool {
        let stones = self.game.board.moves().len();
        match &mut self.swap2 {
            Some(swap2) if stones > 0 && swap2.taken_at == Some(stones) => {
                (swap2.taken_at, self.person) = (None, Colour::BOTH[swap2.seat]);
                true
            }
            _ => self.game.board.undo().is_ok(),
        }
    }
}

/// The seat that places the next stone of Swap2, or chooses, after this many `stones`.
fn seat_to_act(stones: usize) -> usize {
    usize::from((CHOICES[0]..CHOICES[1]).contains(&stones))
}
