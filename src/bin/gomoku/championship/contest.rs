//! A championship being run: opened or resumed, built, and played.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use gomoku::game::Colour;

use super::doubts::Doubts;
use super::event::{Event, Fixture};
use super::folder::{GameFile, JOURNAL, OutFolder};
use super::journal::Journal;
use super::machine::check_machine;
use super::outputs::Scoreboard;
use super::played::Played;
use super::registrant::Registrant;
use super::resume::Changes;
use super::roster::Roster;
use super::settings::Settings;
use super::setup;
use super::standings::Standings;
use crate::arena::entrant::{Language, Workshop};
use crate::arena::players::Contender;
use crate::arena::pool::{self, Workers};
use crate::arena::printable;
use crate::arena::referee::RefereedGame;
use crate::convention;
use crate::shard::Shard;

/// What becomes of finished games that no longer stand.
pub enum Resumption<'a> {
    /// They are an error.
    Strict,
    AcceptChanges,
    /// Every game of `name` is played again, with the content of `replacement` if there is one. No
    /// one else may have changed.
    Appeal {
        name: &'a str,
        replacement: Option<&'a Path>,
    },
}

pub struct Contest {
    pub out: OutFolder,
    pub journal: Journal,
    /// What the instructor should know before the games, and moves no grade.
    pub notes: Vec<String>,
    pub parallel: usize,
    /// Where the grades that these games made void are kept.
    pub old_grades: Option<PathBuf>,
    workshop: Arc<Workshop>,
    language: Option<Language>,
    unbuilt: Vec<Registrant>,
    contenders: HashMap<String, Box<dyn Contender>>,
    /// The journal that was there, if some of its games no longer stand, and those games.
    superseded: Option<(Journal, HashSet<Fixture>)>,
}

impl Contest {
    /// Reads the submissions, and takes over the games of the `earlier` journal. It writes nothing.
    pub fn open(
        settings: &Settings,
        shard: Option<Shard>,
        out: OutFolder,
        earlier: Option<Journal>,
        resumption: &Resumption<'_>,
    ) -> anyhow::Result<Self> {
        let entrants = &settings.entrants;
        let others = entrants.players.values().filter_map(|player| player.path.as_deref());
        let hidden = others.chain(entrants.download.as_deref()).chain([out.path()]);
        let workshop =
            settings.limits.open_workshop(&hidden.map(Path::to_owned).collect::<Vec<_>>())?;
        let before = earlier.as_ref().map(|journal| &journal.event);
        let mut roster = Roster::gather(entrants, &workshop, &out, before)?;
        if let Resumption::Appeal { name, replacement } = *resumption {
            replacement.map(|folder| roster.replace(name, folder)).transpose()?;
            roster.keep_only(|other| {
                other == name || before.is_some_and(|event| event.place(other).is_some())
            });
        } else {
            roster.exclude(&settings.grading.excluded)?;
        }
        roster.finish()?;
        let event = setup::event(settings, &roster, &workshop, shard)?;
        let Roster { registrants, mut notes, .. } = roster;
        let parallel = setup::parallel(settings, &mut notes)?;
        notes.extend(setup::rule_note(event.rule.0, event.players.iter().map(|one| one.language)));
        let mut contest = Self {
            out,
            journal: Journal { event, games: Vec::new() },
            notes,
            parallel,
            old_grades: None,
            workshop,
            language: entrants.language,
            unbuilt: registrants,
            contenders: HashMap::new(),
            superseded: None,
        };
        earlier.map(|earlier| contest.resume(earlier, resumption)).transpose()?;
        Ok(contest)
    }

    fn resume(&mut self, mut earlier: Journal, resumption: &Resumption<'_>) -> anyhow::Result<()> {
        let Changes { phrases, mut void } = Changes::since(&earlier, &self.journal.event);
        let (changes, out, count) = (phrases.join("; "), self.out.path().display(), void.len());
        match *resumption {
            Resumption::Strict => ensure!(
                void.is_empty(),
                tr!(
                    "since the games in {out} were played, {changes}.\nThat voids {count} finished \
                     games. Add --accept-changes to drop those and keep the rest, or give another \
                     --out.",
                    "desde as partidas em {out}, {changes}.\nIsso anula {count} partidas já \
                     jogadas. Use --accept-changes para descartá-las e manter as demais, ou dê \
                     outro --out."
                )
            ),
            Resumption::AcceptChanges => {}
            Resumption::Appeal { name, .. } => {
                let is_theirs = |fixture: &Fixture| fixture.names().contains(&name);
                ensure!(
                    void.iter().all(is_theirs),
                    tr!(
                        "an appeal keeps everyone else's games, but since those were played, \
                         {changes}. Name the download as it was with --download.",
                        "um recurso mantém as partidas dos demais, mas desde elas {changes}. \
                         Indique o download como era com --download."
                    )
                );
                void.extend(
                    earlier.games.iter().map(|game| game.fixture.clone()).filter(is_theirs),
                );
                for player in &mut self.journal.event.players {
                    let Some(place) = earlier.event.place(&player.name) else { continue };
                    player.benchmark = earlier.event.players[place].benchmark;
                    player.student.clone_from(&earlier.event.players[place].student);
                }
                self.journal.event.label_players();
            }
        }
        self.notes.extend(
            (!changes.is_empty()).then(|| {
                tr!("since the last run, {changes}", "desde a última execução, {changes}")
            }),
        );
        let gaps = &mut self.journal.event.gaps;
        gaps.extend(earlier.event.gaps.iter().cloned());
        gaps.sort();
        gaps.dedup();
        if void.is_empty() {
            self.journal.games = std::mem::take(&mut earlier.games);
        } else {
            let standing = earlier.games.iter().filter(|game| !void.contains(&game.fixture));
            self.journal.games = standing.cloned().collect();
            self.superseded = Some((earlier, void));
        }
        Ok(())
    }

    /// What shows in the submissions before they are built. `event` is as it is graded.
    pub fn doubts(&self, event: &Event) -> Doubts {
        Doubts::of(event, &self.unbuilt, self.language)
    }

    /// Spares building the entrants that have no game left to play.
    pub fn leave_out_the_finished(&mut self) {
        let unplayed = self.journal.unplayed();
        let playing: HashSet<_> = unplayed.iter().flat_map(Fixture::names).collect();
        self.unbuilt.retain(|registrant| playing.contains(registrant.name.as_str()));
    }

    pub fn count_unbuilt(&self) -> usize {
        self.unbuilt.len()
    }

    /// Checks the machine and builds the entrants, showing `observe` each one's label. Returns the
    /// doubts that building raised.
    pub fn build(&mut self, mut observe: impl FnMut(&str)) -> anyhow::Result<Vec<String>> {
        let (workshop, event) = (&self.workshop, &self.journal.event);
        check_machine(workshop, setup::languages(&self.unbuilt, event)?)?;
        let movers = self
            .journal
            .games
            .iter()
            .flat_map(|game| game.fixture.names().into_iter().take(game.micros.len()));
        let have_moved: HashSet<_> = movers.collect();
        let build = |registrant: Registrant| {
            let name = registrant.name.clone();
            let label = event.label_of(&name);
            let built = registrant.build(workshop, label, have_moved.contains(name.as_str()));
            let built = built.with_context(|| {
                tr!("cannot prepare {label}", "não foi possível preparar {label}")
            })?;
            Ok((name, built))
        };
        let (registrants, mut all_doubts) = (std::mem::take(&mut self.unbuilt), Vec::new());
        pool::run(
            Workers::Free(self.parallel),
            registrants.into_iter(),
            build,
            |(name, (contender, doubts))| {
                observe(event.label_of(&name));
                all_doubts.extend(doubts);
                self.contenders.insert(name, contender);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        all_doubts.sort();
        Ok(all_doubts)
    }

    /// Plays the games that are left, and shows `observe` the standings after each.
    pub fn play(&mut self, mut observe: impl FnMut(&Event, &Standings)) -> anyhow::Result<()> {
        let unplayed = self.journal.unplayed();
        if !unplayed.is_empty() || self.superseded.is_some() {
            self.old_grades = self.out.withdraw_results()?;
        }
        if let Some((earlier, void)) = self.superseded.take() {
            earlier.save_as(&self.out, &self.out.name_for_earlier(JOURNAL))?;
            self.out.remove_games(&void)?;
        }
        let mut appender = self.journal.open(&self.out)?;
        let mut standings = Standings::of(&self.journal);
        let mut scoreboard = Scoreboard::default();
        scoreboard.update(&self.journal, &standings, &self.out);

        let play = |fixture: Fixture| {
            let contenders = fixture.names().map(|name| &*self.contenders[name]);
            let rules = self.workshop.conditions().rules;
            let game = self.workshop.referee(contenders, rules, fixture.board.0, rand::random())?;
            Ok((fixture, game))
        };
        let collect = |(fixture, game): (Fixture, RefereedGame)| {
            let log = log_of(&self.journal.event, &fixture, &game);
            let logged = if log.is_empty() {
                Ok(())
            } else {
                self.out.write(GameFile::Log, &fixture, log.as_bytes())
            };
            let played = Played::new(fixture, game, !log.is_empty() && logged.is_ok());
            appender.append(&played)?;
            standings.add(&self.journal.event, &played);
            self.journal.games.push(played);
            observe(&self.journal.event, &standings);
            scoreboard.update(&self.journal, &standings, &self.out);
            logged.map(ControlFlow::Continue)
        };
        pool::run(Workers::Pinned(self.parallel), unplayed.into_iter(), play, collect)
            .and_then(|()| appender.sync())
            .with_context(|| {
                tr!(
                    "the championship stopped, and the same command will resume it",
                    "o campeonato parou, e o mesmo comando o retoma"
                )
            })
    }
}

/// What the two players printed; empty if nothing.
fn log_of(event: &Event, fixture: &Fixture, game: &RefereedGame) -> String {
    let section = |colour: Colour| {
        let label = event.label_of(fixture.names()[game.colour_of(colour).index()]);
        let text = game.logs[colour.index()].text();
        if text.trim().is_empty() {
            String::new()
        } else {
            format!(
                "== {label} ({}) ==\n{}\n",
                convention::current().colour(colour),
                printable(text.trim_end())
            )
        }
    };
    Colour::BOTH.map(section).concat()
}
