//! A match between two sides: pairs of games from one opening, with the colours exchanged.

mod openings;
mod side;
mod statistics;
mod tally;
mod waiting;

use std::ops::ControlFlow;

use gomoku::game::{Board, Colour};

pub use openings::Openings;
pub use side::{MoveLimits, Side};
pub use statistics::{Decision, Elo, Pairs, Sprt, Z_95};
pub use tally::Tally;
use tally::side_with;

use super::referee::{self, RefereedGame, Rules};
use super::{Cause, pool};

/// A match whose first games, so many, are all forfeited would measure nothing, and is stopped.
const HOPELESS_FORFEITS: u32 = 4;

pub struct Match {
    pub sides: [Side; 2],
    pub parallel: usize,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    pub rules: Rules,
    /// The first side's colour in the two games of a pair. Under Swap2, white is the first seat.
    pub colours: [Colour; 2],
}

impl Match {
    /// Plays a pair from each of `openings`, and shows each to `observe`.
    pub fn play(
        &self,
        openings: impl Iterator<Item = anyhow::Result<Board>> + Send,
        mut observe: impl FnMut(&[RefereedGame; 2], &Tally) -> anyhow::Result<()>,
    ) -> anyhow::Result<Tally> {
        let mut tally = Tally::default();
        let play_pair = |(opening, number): (anyhow::Result<Board>, u64)| {
            let opening = opening?;
            let game = |game_in_pair: usize| {
                let seated = Colour::BOTH
                    .map(|colour| &self.sides[side_with(colour, self.colours[game_in_pair])]);
                let seed = self.seed.wrapping_add(2 * number + game_in_pair as u64);
                let contenders = seated.map(|side| &*side.contender);
                referee::play(contenders, opening.clone(), self.rules.swap2, seed)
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
            self.check_any_finished(&pair, &tally)?;
            Ok(tally.decision.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
        })?;
        Ok(tally)
    }

    /// White's name and black's in `game`, where the first side was `seated` so.
    pub fn names(&self, game: &RefereedGame, seated: Colour) -> [&str; 2] {
        Colour::BOTH.map(|colour| &*self.sides[side_with(colour, game.colour_of(seated))].name)
    }

    fn check_any_finished(&self, pair: &[RefereedGame; 2], tally: &Tally) -> anyhow::Result<()> {
        if tally.games < HOPELESS_FORFEITS || tally.wins + tally.draws + tally.losses > 0 {
            return Ok(());
        }
        let mut causes = Vec::new();
        for (game, seated) in pair.iter().zip(self.colours) {
            for (name, fault) in self.names(game, seated).into_iter().zip(&game.faults) {
                causes.extend(fault.as_ref().map(|fault| format!("{name} {fault}")));
            }
        }
        causes.dedup();
        anyhow::bail!(
            "the first {} games were all forfeited, so the match is stopped: {}",
            tally.games,
            causes.join("; ")
        )
    }

    /// A side that starts neither game of the first pair would forfeit the whole match.
    fn check_both_start(&self, pair: &[RefereedGame; 2]) -> anyhow::Result<()> {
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
