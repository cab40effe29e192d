//! What `INFO` has said, and what that leaves for the next move.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use gomoku::game::{Board, Rule};
use gomoku::{Options, time_for_move};

const MIB: i128 = 1 << 20;
/// The memory that the program needs beside its table.
const PROGRAM_MIB: i128 = 15;
/// The `time_left` of a match with no limit.
const UNLIMITED_MS: i128 = i32::MAX as i128;
const DAY_MS: i128 = 24 * 60 * 60 * 1000;
const MOST_THREADS: i128 = 256;
const MOST_HASH_MIB: i128 = 1 << 16;
/// Yixin-Board's number for renju. To any other manager it is a continuous game.
const YIXIN_RENJU: i128 = 2;

const MANAGER_KEYS: [&str; 8] = [
    "timeout_turn",
    "timeout_match",
    "time_left",
    "time_increment",
    "max_memory",
    "hash_size",
    "max_depth",
    "rule",
];

/// The latest value of each `INFO` key that matters. Values are checked when a move is asked for,
/// because a manager reads no answer to `INFO`.
#[derive(Default)]
pub struct ManagerInfo {
    values: BTreeMap<&'static str, String>,
    /// The thinking done since `time_left` was last given, or since the game began.
    spent: Duration,
    pub is_from_yixin: bool,
}

/// The settings for one move.
pub struct Allowance {
    pub options: Options,
    /// Whether a time limit was given. It then holds for a search that counts nodes too.
    pub has_clock: bool,
    pub depth: Option<u32>,
}

impl ManagerInfo {
    pub fn inform(&mut self, key: &str, value: &str) {
        let key = match key {
            "thread_num" => "threads",
            "max_node" => "node_limit",
            "pondering" => "ponder",
            other => other,
        };
        if let Some(key) = MANAGER_KEYS.into_iter().chain(Options::keys()).find(|&k| k == key) {
            self.values.insert(key, value.to_owned());
        }
        if key == "time_left" {
            self.spent = Duration::ZERO;
        }
    }

    /// Winds the match's clock back, unless `time_left` has just been given for the new game.
    pub fn begin_game(&mut self) {
        if !self.spent.is_zero() {
            self.values.remove("time_left");
            self.spent = Duration::ZERO;
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    pub fn rule(&self) -> Result<Rule> {
        match self.number("rule")?.unwrap_or(0) {
            YIXIN_RENJU if self.is_from_yixin => Ok(Rule::Renju),
            number => Ok(number.to_string().parse()?),
        }
    }

    /// The settings for a move on `board`, starting from `options`.
    pub fn allowance(&self, mut options: Options, board: &Board) -> Result<Allowance> {
        options = options.with_rule(board.rule());
        for key in Options::keys().filter(|&key| key != "rule") {
            let value = match (key, self.number(key)?) {
                (_, None) => continue,
                // Some managers say 0 threads for "no preference", and others all that they have.
                ("threads", Some(threads @ 0..)) => threads.clamp(1, MOST_THREADS),
                ("node_limit", Some(-1)) => 0,
                (_, Some(value)) => value,
            };
            options.set(key, value.try_into().map_err(|_| anyhow!("{key} cannot be {value}"))?)?;
        }
        if let Some(kib) = self.number("hash_size")? {
            options = options.with_hash_mb((kib >> 10).clamp(1, MOST_HASH_MIB) as usize)?;
        }
        if let Some(bytes) = self.number("max_memory")?.filter(|&bytes| bytes != 0) {
            let table_mib = bytes / MIB - PROGRAM_MIB;
            ensure!(table_mib >= 1, "max_memory must be {} MiB or more", PROGRAM_MIB + 1);
            let hash_mb = table_mib.min(options.hash_mb() as i128);
            options = options.with_hash_mb(hash_mb as usize)?;
        }

        let given =
            [self.number("timeout_turn")?, self.number("time_ms")?, self.share_of_match(board)?];
        let limit_ms = given.into_iter().flatten().min().map(|ms| ms.clamp(1, DAY_MS) as u64);
        let time_ms = limit_ms.unwrap_or(options.time().as_millis() as u64);
        options = options.with_time(Duration::from_millis(time_ms))?;
        if !self.values.contains_key("reserve_ms") {
            options = options.with_reserve(Duration::from_millis((10 + time_ms / 100).min(200)))?;
        }
        let depth = self.number("max_depth")?.and_then(|plies| plies.try_into().ok());
        let depth = depth.filter(|&plies| plies > 0);
        Ok(Allowance { options, has_clock: limit_ms.is_some(), depth })
    }

    fn share_of_match(&self, board: &Board) -> Result<Option<i128>> {
        let time = |ms: i128| Duration::from_millis(ms.clamp(0, UNLIMITED_MS) as u64);
        let whole = self.number("timeout_match")?.filter(|&whole| whole != 0);
        let increment = time(self.number("time_increment")?.unwrap_or(0));
        let left = self.number("time_left")?.or(whole).filter(|&left| left < UNLIMITED_MS);
        let left = left.map(|left| time(left).saturating_sub(self.spent));
        Ok(left.map(|left| time_for_move(board, left, increment).as_millis() as i128))
    }

    fn number(&self, key: &str) -> Result<Option<i128>> {
        let parse = |text: &String| {
            text.parse().map_err(|_| anyhow!("INFO {key} needs a whole number, not {text:?}"))
        };
        self.values.get(key).map(parse).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(lines: &[(&str, &str)]) -> ManagerInfo {
        let mut info = ManagerInfo::default();
        for (key, value) in lines {
            info.inform(key, value);
        }
        info
    }

    fn allowance(info: &ManagerInfo) -> Allowance {
        info.allowance(Options::default(), &Board::new("15x15".parse().unwrap())).unwrap()
    }

    fn option(info: &ManagerInfo, key: &str) -> u64 {
        allowance(info).options.get(key).unwrap()
    }

    #[test]
    fn the_tightest_clock_sets_the_time() {
        for (turn, left, time_ms) in
            [("300", "2147483647", 300), ("0", "9000", 1), ("5000", "2000", 100), ("300", "-7", 1)]
        {
            let info = told(&[("timeout_turn", turn), ("time_left", left)]);
            assert_eq!(option(&info, "time_ms"), time_ms, "{turn} and {left}");
        }
    }

    #[test]
    fn the_default_time_applies_only_without_a_clock() {
        assert_eq!(option(&told(&[("time_left", "180000")]), "time_ms"), 9000);
        assert_eq!(option(&told(&[("time_left", "2147483647")]), "time_ms"), 1000);
    }

    #[test]
    fn the_match_clock_runs_without_time_left() {
        let mut info = told(&[("timeout_match", "4000")]);
        info.spend(Duration::from_secs(3));
        assert_eq!(option(&info, "time_ms"), 50);
        info.begin_game();
        assert_eq!(option(&info, "time_ms"), 200);
    }

    #[test]
    fn an_increment_is_spent_but_never_in_advance() {
        let time_ms =
            |left| option(&told(&[("time_left", left), ("time_increment", "500")]), "time_ms");
        assert_eq!(["20000", "400"].map(time_ms), [1500, 200]);
    }

    #[test]
    fn yixins_keys_reach_the_options() {
        let info = told(&[("max_node", "-1"), ("hash_size", "8192"), ("pondering", "1")]);
        assert_eq!(["node_limit", "hash_mb", "ponder"].map(|key| option(&info, key)), [0, 8, 1]);
    }

    #[test]
    fn the_table_shrinks_to_fit_the_memory() {
        let table = |bytes: i128| {
            option(&told(&[("hash_mb", "64"), ("max_memory", &bytes.to_string())]), "hash_mb")
        };
        assert_eq!([0, 1000 * MIB, (PROGRAM_MIB + 3) * MIB].map(table), [64, 64, 3]);
    }

    #[test]
    fn a_node_limit_keeps_inside_a_time_limit_that_was_given() {
        let allowance = |lines| allowance(&told(lines));
        assert!(!allowance(&[("max_node", "9")]).has_clock);
        let timed = allowance(&[("max_node", "9"), ("timeout_turn", "300")]);
        assert!(timed.has_clock);
        assert_eq!(timed.options.thinking_time(), Duration::from_millis(287));
    }
}
