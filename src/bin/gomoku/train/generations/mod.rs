//! The loop that makes the weights: self-play, training, a match against the holder, and promotion.
//!
//! Every stage keeps its place in the folder. The first shard runs them all; the others only add
//! games to the latest generation, so nothing waits for a machine that is slow or gone.

mod folder;
mod ledger;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use gomoku::game::Rule;
use gomoku::internals::eval::Weights;

use super::fit::Fitting;
use super::game_file::{SelfPlayFile, open_locked, read_games};
use super::game_pairs::GamePairs;
use super::model::Model;
use super::selfplay::SelfPlay;
use super::state_file;
use super::variant::Variant;
use super::weights_file::{read_network, read_weights};
use crate::arena::matches::Pairs;
use crate::files::write_file;
use crate::shard::Shard;
pub use folder::Candidacy;
use folder::Generation;
use ledger::Ledger;

/// The latest holder, at the top of the folder.
pub const BEST_NETWORK: &str = "best.gmkn";

/// A finished generation.
pub struct GenerationSummary {
    pub number: u32,
    pub games: u64,
    pub candidacy: Candidacy,
    pub core_hours: f64,
}

pub struct Generations<'a> {
    pub folder: &'a Path,
    pub rule: Rule,
    /// The generation to stop after.
    pub last: u32,
    /// The games of each generation, over all shards.
    pub games: u64,
    pub nodes: u64,
    /// How many generations' games a candidate is trained on.
    pub recent: u32,
    pub epochs: usize,
    pub rate: f32,
    pub match_pairs: u32,
    pub match_nodes: u64,
    pub seed: u64,
    pub shard: Shard,
    /// Is told what is going on.
    pub show: &'a dyn Fn(&str),
}

impl Generations<'_> {
    /// The first shard's work. `first` holds until it is beaten, if the folder is new. `finished` is
    /// told of each generation, those of earlier runs too.
    pub fn lead(
        &self,
        first: &Weights,
        finished: impl Fn(&GenerationSummary) -> Result<()>,
    ) -> Result<()> {
        self.create_folder()?;
        let path = self.folder.join("first-shard.lock");
        let _lock =
            open_locked(&path).with_context(|| format!("cannot lock {}", path.display()))?;
        let mut numbers: Vec<u32> =
            Generation::all(self.folder)?.iter().map(|generation| generation.number).collect();
        let latest = if let Some(latest) = numbers.pop() {
            latest
        } else {
            self.begin(1, first)?;
            1
        };
        numbers.retain(|&number| number <= self.last);
        for number in numbers.into_iter().chain(latest..=self.last) {
            let generation = self.generation(number);
            if number >= latest {
                let winner = if self.run(&generation)?.wins() {
                    generation.candidate()
                } else {
                    generation.holder()
                };
                self.begin(number + 1, &read_weights(&winner)?)?;
            }
            let (path, effort) = (generation.candidacy(), generation.effort()?);
            let candidacy = state_file::load(&path)?
                .with_context(|| format!("{} is missing", path.display()))?;
            let core_hours = effort.core_seconds / 3600.0;
            finished(&GenerationSummary { number, games: effort.games, candidacy, core_hours })?;
        }
        Ok(())
    }

    /// Another shard's work. Its games go on while the first trains, and serve the next candidates.
    pub fn follow(&self) -> Result<()> {
        self.create_folder()?;
        loop {
            match Generation::all(self.folder)?.pop() {
                Some(generation) if generation.number > self.last => return Ok(()),
                Some(generation) => {
                    let mut file = SelfPlayFile::open(&generation.games_of(self.shard), self.rule)?;
                    let ledger = &mut Ledger::open(generation.effort_of(self.shard))?;
                    let next = self.generation(generation.number + 1);
                    let wanted = || Ok(if next.has_begun() { 0 } else { self.games });
                    self.self_play(&generation, &mut file, ledger, wanted)?;
                }
                None => {
                    (self.show)("waiting for the first shard to begin");
                    std::thread::sleep(Duration::from_secs(1));
                }
            }
        }
    }

    fn create_folder(&self) -> Result<()> {
        std::fs::create_dir_all(self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))
    }

    fn generation(&self, number: u32) -> Generation {
        Generation::new(self.folder, number)
    }

    fn seed_of(&self, generation: &Generation) -> u64 {
        self.seed.wrapping_mul(1 << 20).wrapping_add(generation.number.into())
    }

    fn begin(&self, number: u32, holder: &Weights) -> Result<()> {
        let generation = self.generation(number);
        generation.create()?;
        write_file(&self.folder.join(BEST_NETWORK), holder.to_bytes())?;
        write_file(&generation.holder(), holder.to_bytes())
    }

    fn run(&self, generation: &Generation) -> Result<Candidacy> {
        let mut file = SelfPlayFile::open(&generation.games_of(self.shard), self.rule)?;
        let ledger = &mut Ledger::open(generation.effort_of(self.shard))?;
        let mut candidacy = if let Some(trained) = state_file::load(&generation.candidacy())? {
            trained
        } else {
            let wanted = || Ok(self.games.saturating_sub(generation.effort()?.games));
            self.self_play(generation, &mut file, ledger, wanted)?;
            self.train(generation, ledger)?
        };
        state_file::save(&generation.candidacy(), &candidacy)?;
        self.challenge(generation, &mut candidacy, ledger)?;
        Ok(candidacy)
    }

    /// Adds games while more are `wanted`.
    fn self_play(
        &self,
        generation: &Generation,
        file: &mut SelfPlayFile,
        ledger: &mut Ledger,
        wanted: impl Fn() -> Result<u64>,
    ) -> Result<()> {
        let network = read_network(&generation.holder())?;
        // With another number of shards, the same numbers must not give the same games again.
        let seed = self.seed_of(generation) ^ (self.shard.of as u64 - 1) << 48;
        let self_play = SelfPlay {
            network,
            rule: self.rule,
            seed,
            nodes: self.nodes,
            size: None,
            shard: self.shard,
        };
        ledger.count_games(file.games())?;
        while let more @ 1.. = wanted()? {
            let (number, games) = (generation.number, generation.effort()?.games);
            (self.show)(&format!("generation {number}: {games} of {} games", self.games));
            self_play.add_round(file, file.games() + more)?;
            ledger.count_games(file.games())?;
        }
        Ok(())
    }

    /// Training goes on from the last candidate, even a beaten one, so that no learning is lost.
    fn train(&self, generation: &Generation, ledger: &mut Ledger) -> Result<Candidacy> {
        let number = generation.number;
        let mut games = Vec::new();
        for earlier in Generation::all(self.folder)? {
            if number - earlier.number < self.recent {
                for path in earlier.game_files()? {
                    games.extend(read_games(&path)?);
                }
            }
        }
        let last_candidate = self.generation(number - 1).candidate();
        let start = if last_candidate.exists() { last_candidate } else { generation.holder() };
        let turns = games.iter().flat_map(|game| &game.turns);
        let positions = turns.filter(|turn| turn.label.is_some()).count();
        let (seed, out) = (self.seed_of(generation), &generation.candidate());
        let held_out = Fitting {
            rule: self.rule,
            games: &games,
            epochs: self.epochs,
            rate: self.rate,
            seed,
            out,
        }
        .run(
            Model::from_weights(self.rule, &read_weights(&start)?),
            |share| (self.show)(&format!("generation {number}: training, {:.0}%", 100.0 * share)),
            |_, _, _| ledger.count_time(),
        )?;
        Ok(Candidacy { positions, held_out, pairs: [0; 5] })
    }

    fn challenge(
        &self,
        generation: &Generation,
        candidacy: &mut Candidacy,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let variant = |path: &Path| read_network(path).map(Variant::new);
        let variants = [&variant(&generation.candidate())?, &variant(&generation.holder())?];
        // The openings must not be those that the candidate was trained on.
        let series =
            GamePairs { rule: self.rule, nodes: self.match_nodes, seed: !self.seed_of(generation) };
        let mut pairs = Pairs(candidacy.pairs);
        while pairs.count() < self.match_pairs {
            let (number, done) = (generation.number, pairs.count());
            (self.show)(&format!(
                "generation {number}: match, {done} of {} pairs",
                self.match_pairs
            ));
            series.play_round(variants, &mut pairs, self.match_pairs)?;
            candidacy.pairs = pairs.0;
            state_file::save(&generation.candidacy(), candidacy)?;
            ledger.count_time()?;
        }
        Ok(())
    }
}
