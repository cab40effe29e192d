//! Each player's wins, draws and losses.

use std::cmp::Reverse;

use gomoku::game::Colour;

use super::event::Event;
use super::journal::Journal;
use super::played::{Ending, Played};

pub const WIN_POINTS: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    /// Forfeits among them.
    pub losses: u32,
    pub forfeits: u32,
}

impl Score {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> u32 {
        WIN_POINTS * self.wins + self.draws
    }

    /// The share of its games that it forfeited.
    pub fn pji(self) -> f64 {
        f64::from(self.forfeits) / f64::from(self.games().max(1))
    }

    pub(super) fn add(&mut self, game: &Played, colour: Colour) {
        match game.result {
            Ending::Draw => self.draws += 1,
            ending if ending.is_win_for(colour) => self.wins += 1,
            _ => self.losses += 1,
        }
        self.forfeits += u32::from(game.faults[colour.index()].is_some());
    }
}

/// One player's side of a game. Players are given by their places in the event.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub player: usize,
    pub opponent: usize,
    pub colour: Colour,
    /// A game against a benchmark counts only for benchmarks.
    pub counts: bool,
}

impl Appearance {
    pub fn both(event: &Event, game: &Played) -> [Self; 2] {
        let places = game.names().map(|name| event.place(name).expect("games are of the event"));
        Colour::BOTH.map(|colour| {
            let (player, opponent) = (places[colour.index()], places[colour.opponent().index()]);
            let counts = event.players[player].benchmark || !event.players[opponent].benchmark;
            Self { player, opponent, colour, counts }
        })
    }
}

/// The scores that count, in the order of the event's players.
pub struct Standings(pub Vec<Score>);

impl Standings {
    pub fn of(journal: &Journal) -> Self {
        let mut standings = Self(vec![Score::default(); journal.event.players.len()]);
        journal.games.iter().for_each(|game| standings.add(&journal.event, game));
        standings
    }

    pub(super) fn add(&mut self, event: &Event, game: &Played) {
        for side in Appearance::both(event, game).iter().filter(|side| side.counts) {
            self.0[side.player].add(game, side.colour);
        }
    }

    /// The players' places, the most points first and the benchmarks last.
    pub fn order(&self, event: &Event) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.0.len()).collect();
        order.sort_by_key(|&place| {
            (event.players[place].benchmark, Reverse(self.0[place].points()))
        });
        order
    }

    /// From 1, and shared by equals. A benchmark has none.
    pub fn rank(&self, event: &Event, place: usize) -> Option<usize> {
        let rivals = self.0.iter().zip(&event.players).filter(|(_, player)| !player.benchmark);
        let ahead = rivals.filter(|(score, _)| score.points() > self.0[place].points()).count();
        (!event.players[place].benchmark).then_some(ahead + 1)
    }
}
