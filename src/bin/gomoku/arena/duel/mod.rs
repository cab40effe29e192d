//! A match between two sides: pairs of games from one opening, with the colours exchanged.

mod openings;
mod side;
mod statistics;

use std::ops::ControlFlow;
use std::time::Duration;

use gomoku::game::{Board, Colour, Outcome};

pub use openings::Openings;
pub use side::{MoveLimits, Side};
pub use statistics::{Decision, Elo, Pairs, Sprt};

use super::referee::{self, Game};
use super::{Cause, pool};

pub struct Match {
    pub sides: [Side; 2],
    pub parallel: usize,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    /// The first side's colour in the two games of a pair.
    pub colours: [Colour; 2],
}

/// The results so far, for the first side. Arrays are indexed by side.
#[derive(Default)]
pub struct Tally {
    pub games: u32,
    /// Games that ended on the board.
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub forfeits: [u32; 2],
    /// The pairs in which no one forfeited.
    pub pairs: Pairs,
    pub thinking: [Thinking; 2],
    /// The sequential test's first decision. Games that were under way do not undo it.
    pub decision: Option<Decision>,
}

#[derive(Clone, Copy, Default)]
pub struct Thinking {
    moves: u32,
    total: Duration,
    pub slowest: Duration,
}

impl Thinking {
    pub fn mean(self) -> Duration {
        self.total.checked_div(self.moves).unwrap_or_default()
    }
}

/// The side that has `colour`, when the first has `first`.
pub fn side_with(colour: Colour, first: Colour) -> usize {
    usize::from(colour != first)
}

impl Match {
    /// Plays a pair from each of `openings`, and shows each to `observe`.
    pub fn play(
        &self,
        openings: impl Iterator<Item = anyhow::Result<Board>> + Send,
        mut observe: impl FnMut(&[Game; 2], &Tally) -> anyhow::Result<()>,
    ) -> anyhow::Result<Tally> {
        let mut tally = Tally::default();
        let play_pair = |(opening, number): (anyhow::Result<Board>, u64)| {
            let opening = opening?;
            let game = |game_in_pair: usize| {
                let seated = Colour::BOTH
                    .map(|colour| &self.sides[side_with(colour, self.colours[game_in_pair])]);
                let seed = self.seed.wrapping_add(2 * number + game_in_pair as u64);
                referee::play(seated.map(|side| &*side.contender), opening.clone(), seed)
            };
            Ok([game(0)?, game(1)?])
        };
        pool::run(pool::Workers::Free(self.parallel), openings.zip(0..), play_pair, |pair| {
            if tally.games == 0 {
                self.check_both_start(&pair)?;
            }
            tally.add(&pair, self.colours);
            tally.decision = tally.decision.or_else(|| self.sprt?.decide(tally.pairs));
            observe(&pair, &tally)?;
            Ok(tally.decision.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
        })?;
        Ok(tally)
    }

    /// A side that starts neither game of the first pair would forfeit the whole match.
    fn check_both_start(&self, pair: &[Game; 2]) -> anyhow::Result<()> {
        for (index, side) in self.sides.iter().enumerate() {
            let fault = |game: usize| &pair[game].faults[self.colours[game].index() ^ index];
            if let (Some(first), Some(second)) = (fault(0), fault(1))
                && [first.cause, second.cause] == [Cause::Startup; 2]
            {
                anyhow::bail!("{} {first}", side.name);
            }
        }
        Ok(())
    }
}

impl Tally {
    fn add(&mut self, pair: &[Game; 2], colours: [Colour; 2]) {
        let half_points =
            [0, 1].map(|game_in_pair| self.add_game(&pair[game_in_pair], colours[game_in_pair]));
        if let [Some(first), Some(second)] = half_points {
            self.pairs.0[first + second] += 1;
        }
    }

    /// Returns the first side's half points, unless the game was forfeited.
    fn add_game(&mut self, game: &Game, first: Colour) -> Option<usize> {
        self.games += 1;
        for colour in Colour::BOTH {
            let side = side_with(colour, first);
            self.forfeits[side] += u32::from(game.faults[colour.index()].is_some());
            for time in game.times_of(colour) {
                let thinking = &mut self.thinking[side];
                thinking.moves += 1;
                thinking.total += time;
                thinking.slowest = thinking.slowest.max(time);
            }
        }
        let (count, half_points) = match game.outcome()? {
            Outcome::Win(colour) if colour == first => (&mut self.wins, 2),
            Outcome::Win(_) => (&mut self.losses, 0),
            Outcome::Draw => (&mut self.draws, 1),
        };
        *count += 1;
        Some(half_points)
    }
}
