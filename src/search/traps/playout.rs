//! One quick game against a modelled opponent, from turn to turn.

use std::convert::Infallible;

use super::dice::Dice;
use super::scorer::{FORESIGHTS, KINDS, SHARPNESSES, Scorer};
use super::sketch::{ENGINE, OPPONENT, Sketch};
use crate::bits::{Bits, MOST_BITS, has_two, members};
use crate::search::logarithm::{DOUBLING, exp2, log2};

/// The fours of any VCF.
const ANY: u32 = FORESIGHTS[FORESIGHTS.len() - 1];
/// How many cells an opponent tries, when it sees that they lose.
const DEFENCES_TRIED: usize = 4;
/// The engine's place in [`SHARPNESSES`].
const OWN_SHARPNESS: usize = 2;
/// With fewer windows than this, the engine does not win.
const LEAST_HOPES: u32 = 3;
const MOVES_BEFORE_JUDGING: usize = 3;
/// The promise with which the engine wins about half of its games.
const EVEN_PROMISE: u32 = 65;
/// An attack is over when the opponent has had so many free moves.
const TURNS_TO_SURVIVE: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// To win, by moves that would be safe against anyone.
    Win,
    /// To outlast an attack.
    Survive,
}

impl Goal {
    /// What the engine gives for each kind of window, where it has to move without a search.
    pub fn weights(self) -> [u32; KINDS] {
        match self {
            Self::Win => [4, 1, 4, 10, 12, 36, 16],
            Self::Survive => [1, 8, 40, 120, 4, 14, 10],
        }
    }
}

/// Factors for the scores. The greatest product falls on a cell by a power of its score.
pub struct Noise([[u32; 2 * MOST_BITS]; SHARPNESSES.len()]);

impl Noise {
    pub fn new(dice: &mut Dice) -> Self {
        // These have Gumbel's distribution.
        let logs =
            [(); _].map(|()| log2(DOUBLING as u64) - log2((1 - dice.log_of_a_fraction()) as u64));
        Self(SHARPNESSES.map(|power| logs.map(|log| exp2(12 * DOUBLING + log / power) as u32)))
    }
}

pub struct Playout<'a> {
    pub sketch: Sketch<'a>,
    pub goal: Goal,
    pub scorer: &'a Scorer,
    pub noise: &'a Noise,
    pub dice: &'a mut Dice,
    pub room: &'a mut Vec<Bits>,
    /// The opponent's free moves so far.
    pub turns: u32,
}

/// The end of a game: the chance that the engine has reached its goal, in parts of [`SUCCESS`].
pub type End = u32;
pub const SUCCESS: End = 256;

fn end(has_succeeded: bool) -> End {
    SUCCESS * u32::from(has_succeeded)
}

impl Playout<'_> {
    /// The moves that the engine may choose from.
    pub fn choices(&mut self) -> Bits {
        let threat = self.sketch.vcf(OPPONENT, ANY, self.room);
        threat.map_or(self.sketch.empty, |cells| cells | self.sketch.fours(ENGINE))
    }

    /// Plays on with no search. The engine plays far better than this, so a game for a win is cut
    /// short and judged by the windows left. Else it would spend them all on the first trick.
    pub fn finish(&mut self) -> Result<Infallible, End> {
        let moves = if self.goal == Goal::Win { MOVES_BEFORE_JUDGING } else { usize::MAX };
        for _ in 0..moves {
            let choices = self.choices();
            let cell = self.pick(ENGINE, choices, OWN_SHARPNESS);
            self.play(cell)?;
        }
        let [promise, even] = [self.sketch.promise(), EVEN_PROMISE].map(|it| u64::from(it).pow(2));
        Err((u64::from(SUCCESS) * 15 / 16 * promise / (promise + even)) as End)
    }

    fn pick(&mut self, side: usize, cells: Bits, sharpness: usize) -> usize {
        let factors = &self.noise.0[sharpness][self.dice.below(MOST_BITS)..][..MOST_BITS];
        let keyed = members(cells).map(|cell| {
            (u64::from(self.sketch.scores[cell][side] + 1) * u64::from(factors[cell])) << 8
                | cell as u64
        });
        keyed.max().map_or(0, |best| best as u8 as usize)
    }

    /// Plays the engine's move, and goes on to its next free choice.
    pub fn play(&mut self, mut cell: usize) -> Result<(), End> {
        loop {
            self.sketch.place(ENGINE, cell);
            let reply = self.reply()?;
            self.sketch.place(OPPONENT, reply);
            match self.forced_move(ENGINE)? {
                Some(block) => cell = block,
                None if self.sketch.vcf(ENGINE, ANY, self.room).is_some() => return Err(SUCCESS),
                None => break,
            }
        }
        match self.goal {
            Goal::Win if self.sketch.hopes < LEAST_HOPES => Err(0),
            Goal::Survive if self.turns >= TURNS_TO_SURVIVE => Err(SUCCESS),
            _ => Ok(()),
        }
    }

    /// The block that `side` must make, if the game goes on.
    fn forced_move(&self, side: usize) -> Result<Option<usize>, End> {
        let threats = self.sketch.fives(1 - side);
        match () {
            () if self.sketch.fives(side) != 0 => Err(end(side == ENGINE)),
            () if has_two(threats) => Err(end(side != ENGINE)),
            () if self.sketch.empty == 0 => Err(end(self.goal == Goal::Survive)),
            () => Ok(members(threats).next()),
        }
    }

    fn reply(&mut self) -> Result<usize, End> {
        if let Some(block) = self.forced_move(OPPONENT)? {
            return Ok(block);
        }
        self.turns += 1;
        let foresight = FORESIGHTS[self.scorer.foresight];
        // A trap must not rest on a move that loses.
        let sees = if self.goal == Goal::Win { ANY } else { foresight };
        if self.sketch.vcf(OPPONENT, sees, self.room).is_some() {
            return Err(0);
        }
        let Some(threat) = self.sketch.vcf(ENGINE, foresight, self.room) else {
            return Ok(self.pick(OPPONENT, self.sketch.empty, self.scorer.sharpness));
        };
        let mut cells = threat | self.sketch.fours(OPPONENT);
        for _ in 1..DEFENCES_TRIED {
            let (cell, mut after) =
                (self.pick(OPPONENT, cells, self.scorer.sharpness), self.sketch.clone());
            after.place(OPPONENT, cell);
            let threat =
                (after.fives(OPPONENT) == 0).then(|| after.vcf(ENGINE, foresight, self.room));
            match threat.flatten() {
                Some(threat) if cells & threat != 0 => cells &= threat,
                _ => return Ok(cell),
            }
        }
        Ok(self.pick(OPPONENT, cells, self.scorer.sharpness))
    }
}
