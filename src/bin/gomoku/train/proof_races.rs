//! Races between two variants of the engine, to prove a win that self-play came upon.

use anyhow::Result;
use gomoku::Verdict;
use gomoku::game::{Board, Rule};
use gomoku::internals::position::mix;

use super::game_file::SelfPlayGame;
use super::selfplay::SelfPlay;
use super::variant::{Variant, analyse};
use crate::shard::Shard;

/// The nodes a move of the games.
const GAME_NODES: u64 = 1000;
/// A position looks won from this score on.
const PROMISING: i16 = 900;
/// Added to each time, so that a win which both see at once counts for nothing.
const LEAST_SECONDS: f64 = 0.003;
/// A search that proves nothing counts as if it had needed this many times as long.
const MISS: f64 = 2.0;

/// A series of races. The position of race `n` depends only on the network, the seed and `n`.
#[derive(Clone, Copy)]
pub struct ProofRaces {
    /// The most nodes of a search.
    pub nodes: u64,
    pub seed: u64,
}

impl ProofRaces {
    /// The logarithm of the first variant's time over the second's. Time is what counts, since
    /// alpha-beta's nodes cost several times as much as a simulation's.
    pub fn run(self, variants: [&Variant; 2], number: u64) -> Result<f64> {
        let games = SelfPlay {
            network: variants[0].network.clone(),
            rule: Rule::Freestyle,
            seed: mix(self.seed) ^ number,
            nodes: GAME_NODES,
            size: None,
            shard: Shard::WHOLE,
        };
        let mut boards = (0..).map(|count| games.play(count).map(|game| promising_position(&game)));
        let board = boards.find_map(Result::transpose).expect("the games never end")?;
        let cost = |variant: &Variant| {
            let analysis = analyse(&mut variant.engine(board.size(), self.nodes, number)?, &board)?;
            let penalty = if analysis.verdict == Verdict::Win { 1.0 } else { MISS };
            anyhow::Ok(penalty * (analysis.elapsed.as_secs_f64() + LEAST_SECONDS))
        };
        // The second search finds the processor's caches warm, so they take turns at that.
        let first = number as usize % 2;
        let ratio = (cost(variants[first])? / cost(variants[1 - first])?).ln();
        Ok(if first == 0 { ratio } else { -ratio })
    }
}

/// The position from which the winner's game looked won at each of its moves, if that was well before the end.
fn promising_position(game: &SelfPlayGame) -> Option<Board> {
    const LEAST_MOVES: usize = 4;
    let winner = [1, -1].iter().position(|&result| result == game.white_result)?;
    let turns = game.turns.iter().enumerate().skip(winner).step_by(2);
    let scores = turns.filter_map(|(ply, turn)| Some((ply, turn.label?.score)));
    let last_moves = scores.rev().take_while(|&(_, score)| score >= PROMISING);
    let (ply, _) = last_moves.filter(|&(_, score)| score < 1000).skip(LEAST_MOVES - 1).last()?;
    let moves: Vec<_> = game.turns[..ply].iter().map(|turn| turn.played).collect();
    Board::from_moves(game.size, &moves).ok()
}

#[cfg(test)]
mod tests {
    use gomoku::game::Cell;

    use super::super::game_file::{Label, Turn};
    use super::*;

    #[test]
    fn a_race_begins_where_the_winner_was_last_in_doubt_and_needs_a_long_win() {
        let stones_at_start = |blacks_scores: &[i16]| {
            let scores = blacks_scores.iter().flat_map(|&score| [-score, score]);
            let turn = |(score, ply): (_, u8)| {
                let played = Cell::new(ply / 4 * 2, ply % 4 * 2);
                Turn { played, label: Some(Label { best: played, score }) }
            };
            let (size, turns) = ("15x15".parse().unwrap(), scores.zip(0..).map(turn).collect());
            let game = SelfPlayGame { rule: Rule::Freestyle, size, white_result: -1, turns };
            promising_position(&game).map(|board| board.moves().len())
        };
        assert_eq!(stones_at_start(&[950, 200, 910, 930, 940, 950, 990, 1000]), Some(5));
        assert_eq!(stones_at_start(&[950, 200, 910, 930, 1000, 1000, 1000, 1000]), None);
    }
}
