//! The record from which a championship resumes and all its results are made.
//!
//! It is JSON lines: the version and the event, and then one line for each finished game. A game
//! counts once its line end is written, so a line that was cut short is dropped.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::download::moodle;
use super::event::{Event, Fixture};
use super::folder::{JOURNAL, OutFolder};
use super::played::Played;
use super::skipped::Reason;
use super::text_file::{cannot_read, require_version};

/// Version 2 added who each entrant is in the course's system, and more reasons to skip one.
/// Version 3 added the rule and Swap2.
const VERSION: u32 = 3;
/// A killed process loses nothing that it wrote. This bounds what a power cut can lose.
const BETWEEN_SYNCS: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Header<E> {
    gomoku_journal: u32,
    event: E,
}

pub struct Journal {
    pub event: Event,
    pub(super) games: Vec<Played>,
}

impl Journal {
    /// The journal in `out`, if there is one.
    pub fn read(out: &Path) -> anyhow::Result<Option<Self>> {
        let path = out.join(JOURNAL);
        let journal = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(Into::into).and_then(|file| Self::parse(BufReader::new(file))),
        };
        journal.map(Some).with_context(|| cannot_read(&path))
    }

    /// The journal in `out`, which must have one.
    pub fn require(out: &Path) -> anyhow::Result<Self> {
        Self::read(out)?.with_context(|| {
            tr!(
                "{} holds no championship: it has no {JOURNAL}",
                "{} não contém um campeonato: falta {JOURNAL}",
                out.display()
            )
        })
    }

    fn parse(mut reader: impl BufRead) -> anyhow::Result<Self> {
        let mut line = Vec::new();
        reader.read_until(b'\n', &mut line)?;
        let header: Header<serde_json::Value> =
            serde_json::from_slice(&line).with_context(|| {
                tr!("it is not a championship's journal", "não é o diário de um campeonato")
            })?;
        require_version(header.gomoku_journal, VERSION)?;
        let mut event: Event = serde_json::from_value(header.event)
            .with_context(|| tr!("line 1 is damaged", "a linha 1 está danificada"))?;
        event.players.sort_by(|a, b| a.name.cmp(&b.name));
        if header.gomoku_journal == 1 {
            recognise_students(&mut event);
        }
        event.label_players();

        let mut unplayed: HashSet<Fixture> = event.schedule().collect();
        let mut games = Vec::new();
        for number in 2.. {
            line.clear();
            reader.read_until(b'\n', &mut line)?;
            if !line.ends_with(b"\n") {
                break;
            }
            if line.trim_ascii().is_empty() {
                continue;
            }
            let mut parse = || {
                let played: Played = serde_json::from_slice(&line)?;
                played.to_game(event.rule.0)?;
                let fixture = &played.fixture;
                ensure!(
                    unplayed.remove(fixture),
                    tr!(
                        "the game is a duplicate, or not in the schedule",
                        "a partida é repetida, ou não está na tabela"
                    )
                );
                Ok(played)
            };
            games.push(parse().with_context(|| {
                tr!(
                    "line {number} is damaged; delete it, and run the championship again",
                    "a linha {number} está danificada; apague-a e rode o campeonato de novo"
                )
            })?);
        }
        Ok(Self { event, games })
    }

    pub fn require_whole_event(&self) -> anyhow::Result<()> {
        let Some(shard) = self.event.shard else { return Ok(()) };
        bail!(tr!(
            "this is only shard {shard}: join the shards with `gomoku merge`",
            "esta é só a parte {shard}: junte as partes com `gomoku merge`"
        ))
    }

    /// Only a journal that has every game can be graded.
    pub fn require_finished(&self) -> anyhow::Result<()> {
        self.require_whole_event()?;
        // Each game here is one of the schedule's, and is here once.
        let unplayed = self.event.count_games() - self.games.len() as u64;
        ensure!(
            unplayed == 0,
            tr!(
                "{unplayed} games are still to play: run `gomoku championship` again",
                "ainda faltam {unplayed} partidas: rode `gomoku championship` de novo"
            )
        );
        Ok(())
    }

    pub fn games_played(&self) -> usize {
        self.games.len()
    }

    /// Forgets the games of those who were taken out of the event. The file keeps them.
    pub fn drop_games_of_the_excluded(&mut self) {
        let is_playing = |name: &&str| self.event.place(name).is_some();
        self.games.retain(|game| game.fixture.names().iter().all(is_playing));
    }

    /// The games still to play, in order.
    pub fn unplayed(&self) -> Vec<Fixture> {
        let played: HashSet<_> = self.games.iter().map(|game| &game.fixture).collect();
        self.event.schedule().filter(|fixture| !played.contains(fixture)).collect()
    }

    /// Writes the whole journal as the file `name`, in place of any that is there.
    pub(super) fn save_as(&self, out: &OutFolder, name: &str) -> anyhow::Result<()> {
        out.replace(name, |file| {
            file.write_all(&to_line(&Header { gomoku_journal: VERSION, event: &self.event })?)?;
            self.games.iter().try_for_each(|game| Ok(file.write_all(&to_line(game)?)?))
        })
    }

    /// Saves the journal, and opens it for more games.
    pub(super) fn open(&self, out: &OutFolder) -> anyhow::Result<Appender> {
        self.save_as(out, JOURNAL)?;
        let file = File::options().append(true).open(out.path().join(JOURNAL))?;
        Ok(Appender { file, last_sync: Instant::now(), is_torn: false })
    }
}

/// Version 1 has only the names of files, in which Moodle's students can still be told.
fn recognise_students(event: &mut Event) {
    for player in &mut event.players {
        player.student = moodle::student(&player.name);
    }
    let submissions = event.skipped.iter_mut();
    for skipped in
        submissions.filter(|one| matches!(one.reason, Reason::NoPlayer | Reason::Excluded))
    {
        // A student's online text has a folder of its own, beside the one that plays.
        let student = moodle::student(&skipped.path);
        if student.is_none() || event.players.iter().all(|player| player.student != student) {
            (skipped.name, skipped.student) = (Some(skipped.path.clone()), student);
        }
    }
}

fn cannot_write() -> String {
    tr!("cannot write the journal", "não foi possível gravar o diário")
}

fn to_line(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

pub(super) struct Appender {
    file: File,
    last_sync: Instant,
    /// A write failed, so the file may end in part of a line, which nothing may follow.
    is_torn: bool,
}

impl Appender {
    pub fn append(&mut self, game: &Played) -> anyhow::Result<()> {
        ensure!(!self.is_torn, cannot_write());
        let written = self.file.write_all(&to_line(game)?);
        self.is_torn = written.is_err();
        written.with_context(cannot_write)?;
        if self.last_sync.elapsed() >= BETWEEN_SYNCS { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> anyhow::Result<()> {
        self.last_sync = Instant::now();
        self.file.sync_data().with_context(cannot_write)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the first version wrote it. Later versions must still read this.
    const FIRST_VERSION: &str = r#"{"gomoku_journal":1,"event":{"title":"t","boards":["5x5"],"rounds":1,"time_ms":1000,"memory_mb":1024,"shard":null,"players":[{"name":"a","language":"c","fingerprint":"0","benchmark":false},{"name":"é","language":"lisp","fingerprint":"1","benchmark":false}],"skipped":[{"path":"x.pdf","reason":"no_player"}],"gaps":[]}}
{"round":1,"board":"5x5","white":"a","black":"é","result":"white_wins","moves":"a1a2b1b2c1c2d1d2e1","micros":[1,2,3,4,5,6,7,8,9],"faults":[null,null],"has_log":false}
{"round":1,"board":"5x5","white":"é","black":"a","result":"white_wins","moves":"a1","micros":[1],"faults":[null,{"cause":"occupied","detail":"(0, 0)","before_play":false}],"has_log":true}
"#;

    #[test]
    fn a_journal_cut_anywhere_keeps_its_whole_games() {
        let bytes = FIRST_VERSION.as_bytes();
        for length in FIRST_VERSION.find('\n').unwrap() + 1..=bytes.len() {
            let whole_games = bytes[..length].split(|&byte| byte == b'\n').count() - 2;
            let journal = Journal::parse(&bytes[..length]).unwrap();
            assert_eq!(
                (journal.games.len(), journal.unplayed().len()),
                (whole_games, 2 - whole_games)
            );
        }
    }

    #[test]
    fn the_rule_is_freestyle_unless_the_journal_names_one() {
        for version in ["journal\":1", "journal\":2"] {
            let old = Journal::parse(FIRST_VERSION.replace("journal\":1", version).as_bytes());
            let Journal { event, games } = old.unwrap();
            assert_eq!((event.rule.0.name(), event.swap2, games.len()), ("freestyle", false, 2));
        }
        // White's last move makes six, which wins in freestyle and loses in renju.
        let six = FIRST_VERSION.replace("5x5", "7x7").replace("9]", "9,10,11]");
        let six = six.replace("a1a2b1b2c1c2d1d2e1", "a1a7b1b7c1c7e1e7f1g7d1");
        let renju = six.replace("\"boards\"", "\"rule\":\"renju\",\"boards\"");
        let lost = renju.replacen("white_wins", "black_wins", 1);
        let opens = [six, renju, lost].map(|text| Journal::parse(text.as_bytes()).is_ok());
        assert_eq!(opens, [true, false, true]);
    }

    #[test]
    fn damage_is_named() {
        let repeated = format!("{FIRST_VERSION}{}\n", FIRST_VERSION.lines().last().unwrap());
        for (text, message) in [
            (FIRST_VERSION.replace("d2e1", "d2e2"), "line 2 is damaged"),
            (repeated, "is a duplicate"),
            (FIRST_VERSION.replace("journal\":1", "journal\":4"), "needs a newer gomoku"),
        ] {
            let error = Journal::parse(text.as_bytes()).err().unwrap();
            assert!(format!("{error:#}").contains(message), "{error:#}");
        }
    }
}
