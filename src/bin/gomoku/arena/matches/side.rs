//! A side of a match, as it is written: `engine`, a network, a simple player or a program, then
//! `:key=value,…`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gomoku::internals::eval::Network;
use gomoku::{Level, Options};

use super::waiting::Awaited;
use crate::arena::players::{
    Briefing, BuiltIn, Contender, GameTime, Program, RandomSwap2, Sparring, TimeLimit, Unpaused,
};
use crate::arena::system;

/// What the engine keeps back of each move's time. It is small because the match has a tolerance.
const RESERVE: Duration = Duration::from_millis(5);
const USUAL_TIME_MS: u64 = 300;
const DAY_MS: u64 = 86_400_000;
const STARTUP: Duration = Duration::from_secs(30);

/// The limits of a side that states none of its own.
#[derive(Clone, Copy)]
pub struct MoveLimits {
    /// None for [`USUAL_TIME_MS`], or for no limit of its own if the game has one.
    pub time_ms: Option<u64>,
    pub game_ms: Option<u64>,
    pub increment_ms: u64,
    pub node_limit: Option<u64>,
    pub tolerance: Duration,
    /// The time a move of a program that nodes limit. It only catches one that hangs.
    pub hang_ms: u64,
    /// Whether a side is paused on its opponent's turn.
    pub is_paused: bool,
    /// Whether programs are sent CRLF.
    pub wants_crlf: bool,
}

pub struct Side {
    pub name: String,
    pub contender: Box<dyn Contender>,
    /// The cores that it needs to be timed fairly: none if it is not timed.
    pub cores: usize,
}

/// The `key=value` pairs of a side, in order.
struct SideKeys<'a>(Vec<(&'a str, &'a str)>);

impl<'a> SideKeys<'a> {
    fn parse(text: &'a str) -> anyhow::Result<Self> {
        let pair = |pair: &'a str| {
            let (key, value) =
                pair.split_once('=').with_context(|| format!("{pair:?} is not key=value"))?;
            Ok((key.trim(), value.trim()))
        };
        let pairs = text.split(',').filter(|pair| !pair.trim().is_empty());
        pairs.map(pair).collect::<anyhow::Result<_>>().map(Self)
    }

    fn take(&mut self, key: &str) -> Option<&'a str> {
        self.0.extract_if(.., |pair| pair.0 == key).last().map(|pair| pair.1)
    }

    /// `options`, with each of these keys set.
    fn set_on(&self, mut options: Options) -> anyhow::Result<Options> {
        for &(key, value) in &self.0 {
            options.set(key, number(key, value)?)?;
        }
        Ok(options)
    }

    fn take_number(&mut self, key: &str) -> anyhow::Result<Option<u64>> {
        self.take(key).map(|value| number(key, value)).transpose()
    }

    /// The side's time, and whether it gives any itself.
    fn take_time(&mut self, limits: MoveLimits) -> anyhow::Result<(TimeLimit, bool)> {
        let (own_time, own_game) = (self.take_number("time_ms")?, self.take_number("game_ms")?);
        let increment_ms = self.take_number("increment_ms")?;
        let game_ms = own_game.or(limits.game_ms).filter(|&ms| ms > 0);
        ensure!(game_ms.is_some() || increment_ms.is_none(), "increment_ms needs a game_ms");
        ensure!(game_ms.max(increment_ms) <= Some(DAY_MS), "a game's time can be a day at most");
        let game = game_ms.map(|ms| GameTime {
            whole: Duration::from_millis(ms),
            increment: Duration::from_millis(increment_ms.unwrap_or(limits.increment_ms)),
        });
        let time_ms = own_time.or(limits.time_ms).or(game_ms).unwrap_or(USUAL_TIME_MS);
        let time = Duration::from_millis(time_ms);
        Ok((TimeLimit { time, tolerance: limits.tolerance, game }, own_time.or(own_game).is_some()))
    }

    fn take_switch(&mut self, key: &str, [off, on]: [&str; 2]) -> anyhow::Result<Option<bool>> {
        let value = self.take(key);
        ensure!(
            value.is_none_or(|value| [off, on].contains(&value)),
            "{key} must be {off} or {on}"
        );
        Ok(value.map(|value| value == on))
    }
}

fn number(key: &str, value: &str) -> anyhow::Result<u64> {
    value.parse().ok().with_context(|| format!("{key} must be a whole number, not {value:?}"))
}

impl Side {
    /// If it is a program with no clock, `is_waiting` is told its name and the time of a long move.
    pub fn parse(
        text: &str,
        limits: MoveLimits,
        read_network: fn(&Path) -> anyhow::Result<Arc<Network>>,
        is_waiting: impl Fn(&str, Duration) + Send + Sync + 'static,
    ) -> anyhow::Result<Self> {
        // The colon of a drive, as in `C:\engines`, begins no settings.
        let mut colons = text.rmatch_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let (what, settings) = colons
            .find(|(_, rest)| !rest.starts_with(std::path::is_separator))
            .filter(|_| !Path::new(text).is_file())
            .unwrap_or((text, ""));
        let mut settings = SideKeys::parse(settings)?;
        let name = settings.take("name").unwrap_or_else(|| default_name(text, what)).to_owned();
        let threads = settings.take_number("threads")?.unwrap_or(1);
        let (limit, has_own_time) = settings.take_time(limits)?;
        let shared_nodes = limits.node_limit.filter(|_| !has_own_time);
        let nodes = settings.take_number("node_limit")?.or(shared_nodes).filter(|&nodes| nodes > 0);
        let is_random = settings.take_switch("swap2", ["own", "random"])?.unwrap_or(false);
        ensure!(settings.take("rule").is_none(), "both sides play by one rule: give --rule");

        let bare_network = Some(what).filter(|path| is_network(path));
        let (contender, is_timed): (Box<dyn Contender>, _) = if what == "engine"
            || bare_network.is_some()
        {
            let network = settings.take("network").or(bare_network);
            let network = network.map(|path| read_network(path.as_ref())).transpose()?;
            let options = Options::default()
                .with_threads(threads as usize)?
                .with_time(limit.time)?
                .with_reserve(RESERVE)?
                .with_node_limit(nodes);
            let options = settings.set_on(options)?;
            let is_timed = nodes.is_none() && options.level() == Level::TOP;
            let (reseed, limit) = (settings.take("seed").is_none(), is_timed.then_some(limit));
            let engine = BuiltIn { options, reseed, limit, network };
            (if limits.is_paused { Box::new(engine) } else { Box::new(Unpaused(engine)) }, is_timed)
        } else if let Some(sparring) = Sparring::named(what) {
            ensure!(settings.0.is_empty(), "a simple player has no setting but its name");
            (Box::new(RandomSwap2(Box::new(sparring))), false)
        } else {
            let (path, arguments) = command_line(what)?;
            let is_timed = nodes.is_none() || has_own_time;
            let hang =
                TimeLimit { time: Duration::from_millis(limits.hang_ms), game: None, ..limit };
            let briefing = Briefing {
                startup: STARTUP,
                limit: if is_timed { limit } else { hang },
                wants_crlf: settings.take_switch("crlf", ["0", "1"])?.unwrap_or(limits.wants_crlf),
                wants_fields: settings.take_switch("swap2_fields", ["0", "1"])?.unwrap_or(false),
                info: info(&settings, threads, nodes)?,
                is_paused: limits.is_paused,
            };
            let (program, name) = (Program { path, arguments, briefing }, name.clone());
            if is_timed {
                (Box::new(program), true)
            } else {
                (Box::new(Awaited(program, Arc::new(move |time| is_waiting(&name, time)))), false)
            }
        };
        let contender = if is_random { Box::new(RandomSwap2(contender)) } else { contender };
        Ok(Self { name, contender, cores: if is_timed { threads as usize } else { 0 } })
    }
}

fn is_network(path: &str) -> bool {
    let mut magic = [0; 4];
    Path::new(path).is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"GMKN"
}

/// The side as written, less a program's folder.
fn default_name<'a>(text: &'a str, what: &str) -> &'a str {
    &text[what.rfind(std::path::is_separator).map_or(0, |slash| slash + 1)..]
}

fn info(
    settings: &SideKeys<'_>,
    threads: u64,
    nodes: Option<u64>,
) -> anyhow::Result<Vec<(String, String)>> {
    let mut info = vec![("thread_num".to_owned(), threads.to_string())];
    info.extend(nodes.map(|nodes| ("max_node".to_owned(), nodes.to_string())));
    for &(key, value) in &settings.0 {
        let Some(key) = key.strip_prefix("info.") else {
            bail!(
                "a program has no setting {key:?}: it takes name, time_ms, game_ms, \
                 increment_ms, node_limit, threads, swap2, swap2_fields, crlf and info.KEY"
            );
        };
        info.push((key.to_owned(), value.to_owned()));
    }
    Ok(info)
}

/// A file, or else a program and its arguments as a shell would split them.
fn command_line(text: &str) -> anyhow::Result<(PathBuf, Vec<String>)> {
    let words = if Path::new(text).is_file() {
        Some(vec![text.to_owned()])
    } else {
        system::split_words(text)
    };
    let mut words = words.context("a quote is not closed")?.into_iter();
    let program = words.next().context("name a program, or `engine`")?;
    let path = if Path::new(&program).is_file() {
        let path = std::path::absolute(&program)?;
        which::which(&path).ok().with_context(|| format!("{} is not executable", path.display()))?
    } else {
        let path = which::which(&program).ok();
        std::path::absolute(path.with_context(|| format!("there is no program {program:?}"))?)?
    };
    Ok((path, words.collect()))
}
