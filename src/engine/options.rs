//! An engine's settings, and the keys by which the C interface and the environment reach them.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Error, Level};
use crate::game::Rule;
use crate::platform::environment;

const DAY_MS: u64 = 24 * 60 * 60 * 1000;
const TIME_MS: RangeInclusive<u64> = 1..=DAY_MS;
const RESERVE_MS: RangeInclusive<u64> = 0..=DAY_MS;
const THREADS: RangeInclusive<u64> = 1..=256;
const HASH_MB: RangeInclusive<u64> = 1..=65_536;
const ANY: RangeInclusive<u64> = 0..=u64::MAX;

/// An engine's settings. Each has a typed method, and a key that [`Options::set`] takes with a whole
/// number.
///
/// | Method | Key | Default |
/// |---|---|---|
/// | [`time`](Self::time) | `time_ms` | 1000 ms |
/// | [`reserve`](Self::reserve) | `reserve_ms` | 200 ms |
/// | [`threads`](Self::threads) | `threads` | 4 |
/// | [`hash_mb`](Self::hash_mb) | `hash_mb` | 96 |
/// | [`seed`](Self::seed) | `seed` | Each game draws one |
/// | [`node_limit`](Self::node_limit) | `node_limit`, where 0 is none | None |
/// | [`level`](Self::level) | `level` | 10 |
/// | [`book`](Self::book) | `book`, 0 or 1 | On |
/// | [`ponder`](Self::ponder) | `ponder`, 0 or 1 | Off |
/// | [`rule`](Self::rule) | `rule`, by Gomocup's number | Freestyle, 0 |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    time: Duration,
    reserve: Duration,
    threads: usize,
    hash_mb: usize,
    seed: u64,
    seed_is_set: bool,
    node_limit: Option<u64>,
    level: Level,
    book: bool,
    ponder: bool,
    rule: Option<Rule>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(1),
            reserve: Duration::from_millis(200),
            threads: 4,
            hash_mb: 96,
            seed: 0,
            seed_is_set: false,
            node_limit: None,
            level: Level::TOP,
            book: true,
            ponder: false,
            rule: None,
        }
    }
}

fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

impl Options {
    /// The number of [`Level::TOP`].
    pub const TOP_LEVEL: u64 = Level::TOP.number() as u64;

    /// The deadline for a move, from entry to return.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Sets [`Self::time`].
    ///
    /// # Errors
    /// [`Error::BadOption`] unless it is from 1 ms to a day.
    pub fn with_time(self, time: Duration) -> Result<Self, Error> {
        Error::check_range("time_ms", millis(time), &TIME_MS).map(|_| Self { time, ..self })
    }

    /// The part of that time left unused, for a busy machine. At most half of it is.
    pub fn reserve(&self) -> Duration {
        self.reserve
    }

    /// Sets [`Self::reserve`].
    ///
    /// # Errors
    /// [`Error::BadOption`] unless it is a day or less.
    pub fn with_reserve(self, reserve: Duration) -> Result<Self, Error> {
        Error::check_range("reserve_ms", millis(reserve), &RESERVE_MS)
            .map(|_| Self { reserve, ..self })
    }

    /// The search threads. No more are used than there are cores.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Sets [`Self::threads`].
    ///
    /// # Errors
    /// [`Error::BadOption`] unless it is from 1 to 256.
    pub fn with_threads(self, threads: usize) -> Result<Self, Error> {
        Error::check_range("threads", threads as u64, &THREADS).map(|_| Self { threads, ..self })
    }

    /// The most MiB that the transposition table takes. Short searches take less.
    pub fn hash_mb(&self) -> usize {
        self.hash_mb
    }

    /// Sets [`Self::hash_mb`].
    ///
    /// # Errors
    /// [`Error::BadOption`] unless it is from 1 to 65,536.
    pub fn with_hash_mb(self, hash_mb: usize) -> Result<Self, Error> {
        Error::check_range("hash_mb", hash_mb as u64, &HASH_MB).map(|_| Self { hash_mb, ..self })
    }

    /// What chooses among moves of equal worth. In [`Engine::options`](super::Engine::options) it is
    /// the one that the game uses, drawn or set.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Sets [`Self::seed`], for every game.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, seed_is_set: true, ..self }
    }

    /// The nodes that a move searches, in place of the clock.
    pub fn node_limit(&self) -> Option<u64> {
        self.node_limit
    }

    /// Sets [`Self::node_limit`]. A limit of 0 is none.
    #[must_use]
    pub fn with_node_limit(self, node_limit: Option<u64>) -> Self {
        Self { node_limit: node_limit.filter(|&nodes| nodes > 0), ..self }
    }

    /// How well the engine plays. A node limit below the level's own still holds.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Sets [`Self::level`].
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Whether the top level plays from the opening book.
    pub fn book(&self) -> bool {
        self.book
    }

    /// Sets [`Self::book`].
    #[must_use]
    pub fn with_book(self, book: bool) -> Self {
        Self { book, ..self }
    }

    /// Whether the engine thinks on the opponent's time. Only the top level on a clock does, so that
    /// a node limit still repeats a game.
    pub fn ponder(&self) -> bool {
        self.ponder
    }

    /// Sets [`Self::ponder`].
    #[must_use]
    pub fn with_ponder(self, ponder: bool) -> Self {
        Self { ponder, ..self }
    }

    /// The rule that games begin under. A game with stones on the board keeps its own, which
    /// [`Board::rule`](crate::game::Board::rule) gives. No variable of the environment sets it.
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    /// Sets [`Self::rule`].
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    fn with_rule_number(self, number: u64) -> Result<Self, Error> {
        let rule = number.to_string().parse::<Rule>();
        Ok(self.with_rule(rule.map_err(|error| Error::BadOption(error.to_string()))?))
    }

    /// Takes the rule of the `earlier` options, unless one is set.
    pub(super) fn inherit_rule(&mut self, earlier: &Self) {
        self.rule = self.rule.or(earlier.rule);
    }

    pub(super) fn ponders(&self) -> bool {
        self.ponder && self.level == Level::TOP && self.node_limit.is_none()
    }

    pub(super) fn hash_bytes(&self) -> u64 {
        (self.hash_mb as u64) << 20
    }

    /// How long a move may think: its deadline less the reserve.
    pub fn thinking_time(&self) -> Duration {
        self.time.saturating_sub(self.reserve.min(self.time / 2))
    }

    /// Draws the seed of a new game, unless one is set.
    pub(super) fn draw_seed(&mut self) {
        if !self.seed_is_set {
            self.seed = environment::random_seed();
        }
    }

    /// The defaults, changed by `GOMOKU_TIME_MS`, `GOMOKU_THREADS`, `GOMOKU_HASH_MB`,
    /// `GOMOKU_SEED`, `GOMOKU_LEVEL`, `GOMOKU_BOOK` and `GOMOKU_PONDER`. An empty variable counts
    /// as unset.
    ///
    /// # Errors
    /// [`Error::BadOption`], which names the variable.
    pub fn from_env() -> Result<Self, Error> {
        Self::from_variables(environment::variable)
    }

    fn from_variables(read: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        let mut options = Self::default();
        for key in &KEYS {
            let Some(variable) = key.variable else { continue };
            let Some(text) = read(variable).filter(|text| !text.trim().is_empty()) else {
                continue;
            };
            match text.trim().parse() {
                Ok(value) if key.range.contains(&value) => options.set(key.name, value)?,
                _ => return Err(Error::out_of_range(variable, format!("{text:?}"), &key.range)),
            }
        }
        Ok(options)
    }

    /// Every key.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        KEYS.iter().map(|key| key.name)
    }

    /// Sets one option by its key.
    ///
    /// # Errors
    /// [`Error::BadOption`] for an unknown key or a value out of range.
    pub fn set(&mut self, key: &str, value: u64) -> Result<(), Error> {
        let Key { name, range, set, .. } = Key::named(key)?;
        *self = set(self.clone(), Error::check_range(name, value, range)?)?;
        Ok(())
    }

    /// Reads one option by its key.
    ///
    /// # Errors
    /// [`Error::BadOption`] for an unknown key.
    pub fn get(&self, key: &str) -> Result<u64, Error> {
        Ok((Key::named(key)?.get)(self))
    }
}

/// An option as a whole number, and the environment variable that sets its default.
struct Key {
    name: &'static str,
    variable: Option<&'static str>,
    range: RangeInclusive<u64>,
    get: fn(&Options) -> u64,
    set: fn(Options, u64) -> Result<Options, Error>,
}

#[rustfmt::skip]
static KEYS: [Key; 10] = [
    Key { name: "time_ms", variable: Some("GOMOKU_TIME_MS"), range: TIME_MS,
        get: |o| millis(o.time), set: |o, ms| o.with_time(Duration::from_millis(ms)) },
    Key { name: "reserve_ms", variable: None, range: RESERVE_MS,
        get: |o| millis(o.reserve), set: |o, ms| o.with_reserve(Duration::from_millis(ms)) },
    Key { name: "threads", variable: Some("GOMOKU_THREADS"), range: THREADS,
        get: |o| o.threads as u64, set: |o, threads| o.with_threads(threads as usize) },
    Key { name: "hash_mb", variable: Some("GOMOKU_HASH_MB"), range: HASH_MB,
        get: |o| o.hash_mb as u64, set: |o, mb| o.with_hash_mb(mb as usize) },
    Key { name: "seed", variable: Some("GOMOKU_SEED"), range: ANY,
        get: |o| o.seed, set: |o, seed| Ok(o.with_seed(seed)) },
    Key { name: "node_limit", variable: None, range: ANY,
        get: |o| o.node_limit.unwrap_or(0), set: |o, nodes| Ok(o.with_node_limit(Some(nodes))) },
    Key { name: "level", variable: Some("GOMOKU_LEVEL"), range: 1..=Options::TOP_LEVEL,
        get: |o| o.level.number().into(), set: |o, number| Ok(o.with_level(Level::new(number)?)) },
    Key { name: "book", variable: Some("GOMOKU_BOOK"), range: 0..=1,
        get: |o| o.book.into(), set: |o, book| Ok(o.with_book(book == 1)) },
    Key { name: "ponder", variable: Some("GOMOKU_PONDER"), range: 0..=1,
        get: |o| o.ponder.into(), set: |o, ponder| Ok(o.with_ponder(ponder == 1)) },
    Key { name: "rule", variable: None, range: ANY,
        get: |o| o.rule().gomocup_number(), set: Options::with_rule_number },
];

impl Key {
    fn named(name: &str) -> Result<&'static Self, Error> {
        KEYS.iter().find(|key| key.name == name).ok_or_else(|| {
            let keys = Options::keys().collect::<Vec<_>>().join(", ");
            Error::BadOption(format!("there is no option {name:?}: the options are {keys}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_variable(variable: &str, text: &str) -> Result<Options, Error> {
        Options::from_variables(|name| (name == variable).then(|| text.to_owned()))
    }

    #[test]
    fn variables_set_the_defaults() {
        assert_eq!(with_variable("GOMOKU_TIME_MS", " 250\r").unwrap().get("time_ms"), Ok(250));
        assert_eq!(with_variable("GOMOKU_THREADS", ""), Ok(Options::default()));
    }

    #[test]
    fn keys_and_methods_reach_the_same_options() {
        let mut by_key = Options::default();
        for (key, value) in Options::keys().zip([300, 7, 32, 2, 9, 500, 4, 0, 1, 4]) {
            by_key.set(key, value).unwrap();
            assert_eq!(by_key.get(key), Ok(value));
        }
        let typed = Options::default()
            .with_time(Duration::from_millis(300))
            .and_then(|options| options.with_reserve(Duration::from_millis(7))?.with_threads(32))
            .and_then(|options| options.with_hash_mb(2))
            .map(|options| options.with_seed(9).with_node_limit(Some(500)).with_book(false))
            .map(|options| options.with_rule(Rule::Renju));
        assert_eq!(typed.unwrap().with_ponder(true).with_level(Level::new(4).unwrap()), by_key);
        assert!(by_key.with_time(Duration::ZERO).is_err() && Level::new(11).is_err());
    }

    #[test]
    fn no_variable_sets_the_rule() {
        let options = Options::from_variables(|_| Some("1".to_owned())).unwrap();
        assert_eq!((options.threads(), options.rule()), (1, Rule::Freestyle));
    }

    #[test]
    fn an_unknown_rule_is_answered_with_the_known_ones() {
        let message = Options::default().set("rule", 2).unwrap_err().to_string();
        assert!(message.contains("renju (4)") && message.contains("caro-six (8)"), "{message}");
    }

    #[test]
    fn a_bad_variable_is_named() {
        for text in ["0", "-1", "1.5", "fast"] {
            let message = with_variable("GOMOKU_HASH_MB", text).unwrap_err().to_string();
            assert!(message.contains("GOMOKU_HASH_MB") && message.contains(text), "{message}");
        }
    }

    #[test]
    fn the_reserve_takes_at_most_half_of_the_time() {
        let mut options = Options::default();
        assert_eq!(options.thinking_time(), Duration::from_millis(800));
        options.set("time_ms", 100).unwrap();
        assert_eq!(options.thinking_time(), Duration::from_millis(50));
    }
}
