//! Files of self-play games.
//!
//! Little-endian: `GMKS`, the version as 32 bits, in version 2 Gomocup's number for the rule as 32
//! bits, then the games. Freestyle's files are written as version 1. A game is its rows,
//! its columns and white's result (0 loss, 1 draw, 2 win) as a byte each, its number of turns as
//! 16 bits, and the turns. A turn is 32 bits: from the lowest, the cell played (9), the cell that
//! the search preferred (9; 511 if there was no search), and its score plus 1000 (11). Cells count
//! row by row.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gomoku::game::{Cell, Rule, Size};

const MAGIC: &[u8] = b"GMKS";
const VERSION: u32 = 2;
const NO_SEARCH: u32 = 511;

/// What the search thought of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub best: Cell,
    /// The mover's expected result, from -1000 to 1000.
    pub score: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Cell,
    pub label: Option<Label>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub rule: Rule,
    pub size: Size,
    /// -1, 0 or 1.
    pub white_result: i8,
    pub turns: Vec<Turn>,
}

impl SelfPlayGame {
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.size.rows(), self.size.cols(), (self.white_result + 1) as u8];
        bytes.extend((self.turns.len() as u16).to_le_bytes());
        for turn in &self.turns {
            let number = |cell| self.size.index(cell) as u32;
            let (best, score) = turn.label.map_or((NO_SEARCH, 0), |l| (number(l.best), l.score));
            bytes.extend(
                (number(turn.played) | best << 9 | ((score + 1000) as u32) << 18).to_le_bytes(),
            );
        }
        bytes
    }

    /// The game that `bytes` begin with and the bytes after it, or `None` if it is cut off.
    fn split(rule: Rule, bytes: &[u8]) -> Result<Option<(Self, &[u8])>> {
        let Some((&[rows, cols, result, low, high], rest)) = bytes.split_first_chunk() else {
            return Ok(None);
        };
        let size = Size::new(rows.into(), cols.into())?;
        let count = usize::from(u16::from_le_bytes([low, high]));
        ensure!(result <= 2 && count <= size.area(), "its header is damaged");
        let Some((turns, rest)) = rest.split_at_checked(4 * count) else { return Ok(None) };

        let mut taken = vec![false; size.area()];
        let turns = turns.as_chunks().0.iter().map(|&turn| {
            let turn = u32::from_le_bytes(turn);
            let (played, best, score) = (turn & 511, turn >> 9 & 511, turn >> 18);
            let free_cell = |number: u32| {
                ensure!(taken.get(number as usize) == Some(&false), "it has an illegal move");
                Ok(Cell::new((number / u32::from(cols)) as u8, (number % u32::from(cols)) as u8))
            };
            ensure!(score <= 2000, "it has a score out of range");
            let best = (best != NO_SEARCH).then(|| free_cell(best)).transpose()?;
            let label = best.map(|best| Label { best, score: score as i16 - 1000 });
            let turn = Turn { played: free_cell(played)?, label };
            taken[played as usize] = true;
            Ok(turn)
        });
        let turns = turns.collect::<Result<_>>()?;
        Ok(Some((Self { rule, size, white_result: result as i8 - 1, turns }, rest)))
    }
}

fn header(rule: Rule) -> Vec<u8> {
    match rule.gomocup_number() as u32 {
        0 => [MAGIC, &1_u32.to_le_bytes()].concat(),
        number => [MAGIC, &VERSION.to_le_bytes(), &number.to_le_bytes()].concat(),
    }
}

/// The file's rule, and the bytes after its header.
fn split_header(bytes: &[u8]) -> Result<(Rule, &[u8])> {
    let Some((version, rest)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk)
    else {
        bail!("this is not a file of self-play games");
    };
    match u32::from_le_bytes(*version) {
        1 => Ok((Rule::Freestyle, rest)),
        VERSION => {
            let (number, rest) = rest.split_first_chunk().context("its header is cut off")?;
            let rule = Rule::from_gomocup_number(u32::from_le_bytes(*number).into());
            Ok((rule.context("its header names no known rule")?, rest))
        }
        version => bail!("the file has version {version}; this release reads up to {VERSION}"),
    }
}

/// The whole games in `bytes`, and how many bytes they reach. A cut-off last game is what a killed
/// run leaves, and is not an error.
fn parse(bytes: &[u8]) -> Result<(Vec<SelfPlayGame>, usize)> {
    let (rule, mut rest) = split_header(bytes)?;
    let mut games = Vec::new();
    while let Some((game, after)) =
        SelfPlayGame::split(rule, rest).with_context(|| format!("game {}", games.len() + 1))?
    {
        games.push(game);
        rest = after;
    }
    Ok((games, bytes.len() - rest.len()))
}

pub fn read_games(path: &Path) -> Result<Vec<SelfPlayGame>> {
    let read = || -> Result<_> {
        let bytes = std::fs::read(path)?;
        // Another run may have made the file, and not yet written its header.
        Ok(if bytes.is_empty() { Vec::new() } else { parse(&bytes)?.0 })
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Opens or creates a file that no other run may open so.
pub fn open_locked(path: &Path) -> Result<File> {
    // Windows cannot shorten a file that is opened to append.
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    match crate::arena::system::try_lock(&file) {
        Err(TryLockError::WouldBlock) => bail!("another run is using it"),
        locked => locked?,
    }
    Ok(file)
}

/// A file that games are added to, by one run at a time.
pub struct SelfPlayFile {
    file: File,
    games: u64,
}

impl SelfPlayFile {
    /// Opens or creates the file, for games under `rule`.
    pub fn open(path: &Path, rule: Rule) -> Result<Self> {
        let open = || {
            let mut file = open_locked(path)?;
            let mut bytes = Vec::new();
            if file.read_to_end(&mut bytes)? == 0 {
                bytes = header(rule);
                file.write_all(&bytes)?;
            }
            let held = split_header(&bytes)?.0;
            ensure!(held == rule, "its games are of {held}, not {rule}");
            let (games, whole_bytes) = parse(&bytes)?;
            file.set_len(whole_bytes as u64)?;
            file.seek(SeekFrom::End(0))?;
            anyhow::Ok(Self { file, games: games.len() as u64 })
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    /// The games in it.
    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn add(&mut self, game: &SelfPlayGame) -> Result<()> {
        self.file.write_all(&game.to_bytes()).context("cannot save a game")?;
        self.games += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game() -> SelfPlayGame {
        let label = Some(Label { best: Cell::new(19, 6), score: -1000 });
        let turns = vec![
            Turn { played: Cell::new(3, 4), label: None },
            Turn { played: Cell::new(0, 0), label },
        ];
        SelfPlayGame { rule: Rule::Renju, size: "20x7".parse().unwrap(), white_result: -1, turns }
    }

    #[test]
    fn a_killed_run_loses_only_its_last_game() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let mut file = SelfPlayFile::open(&path, Rule::Renju).unwrap();
        file.add(&game()).unwrap();
        file.file.write_all(&game().to_bytes()[..7]).unwrap();
        assert!(SelfPlayFile::open(&path, Rule::Renju).is_err(), "the file is in use");
        // A child that another test has just forked may hold the file too.
        #[cfg(unix)]
        file.file.unlock().unwrap();
        drop(file);

        let mut file = SelfPlayFile::open(&path, Rule::Renju).unwrap();
        assert_eq!(file.games(), 1);
        file.add(&game()).unwrap();
        assert_eq!(read_games(&path).unwrap(), [game(), game()]);
    }

    #[test]
    fn a_file_of_version_1_is_freestyle_and_takes_no_other_games() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        std::fs::write(&path, [b"GMKS\x01\0\0\0", &game().to_bytes()[..]].concat()).unwrap();
        assert_eq!(read_games(&path).unwrap(), [SelfPlayGame { rule: Rule::Freestyle, ..game() }]);
        let refusal = SelfPlayFile::open(&path, Rule::Caro).err().unwrap();
        assert!(format!("{refusal:#}").ends_with("its games are of freestyle, not caro"));
    }

    #[test]
    fn a_damaged_game_is_named() {
        let mut twice = game();
        twice.turns[1].played = twice.turns[0].played;
        let bytes = [header(Rule::Renju), game().to_bytes(), twice.to_bytes()].concat();
        assert_eq!(format!("{:#}", parse(&bytes).unwrap_err()), "game 2: it has an illegal move");
    }
}
