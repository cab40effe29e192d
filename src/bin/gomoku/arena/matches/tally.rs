//! The results of a match, as they come.

use std::time::Duration;

use gomoku::game::{Colour, Outcome};

use super::statistics::{Decision, Pairs};
use crate::arena::referee::RefereedGame;

/// The results so far, for the first side. Arrays are indexed by side.
#[derive(Default)]
pub struct Tally {
    pub games: u32,
    /// Games that ended on the board.
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub forfeits: [u32; 2],
    /// The games lost by a forbidden move, which are among those that ended on the board.
    pub fouls: [u32; 2],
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

impl Tally {
    pub(super) fn add(&mut self, pair: &[RefereedGame; 2], colours: [Colour; 2]) {
        let half_points =
            [0, 1].map(|game_in_pair| self.add_game(&pair[game_in_pair], colours[game_in_pair]));
        if let [Some(first), Some(second)] = half_points {
            self.pairs.0[first + second] += 1;
        }
    }

    /// Returns the first side's half points, unless the game was forfeited.
    fn add_game(&mut self, game: &RefereedGame, seated: Colour) -> Option<usize> {
        let first = game.colour_of(seated);
        self.games += 1;
        self.fouls[side_with(Colour::White, first)] += u32::from(game.board.foul().is_some());
        for colour in Colour::BOTH {
            let side = side_with(colour, first);
            self.forfeits[side] += u32::from(game.faults[colour.index()].is_some());
            for (time, _) in game.times_of(colour) {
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
