//! How many days late each entrant was handed in.

mod dates;
mod sheet;

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};
use jiff::tz::{Offset, TimeZone};

pub use dates::DateOrder;
use dates::Written;
use sheet::{Row, Sheet};

use super::event::{Event, Reason};
use super::names::fold;
use super::text_file::read_text;
use crate::arena::entrant::Language;

const DAY_SECONDS: u64 = 24 * 60 * 60;
const LAST_SECOND: Time = Time::constant(23, 59, 59, 0);

/// A deadline as it is given: `WHEN`, or `WHOM=WHEN` for a language or a player.
#[derive(Clone)]
pub struct Deadline {
    pub whom: Option<String>,
    /// Whether `whom` is a player, even if a language has that name.
    pub is_for_player: bool,
    pub when: String,
}

impl FromStr for Deadline {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let (whom, when) =
            text.rsplit_once('=').map_or((None, text), |(whom, when)| (Some(whom), when));
        Ok(Self { whom: whom.map(str::to_owned), is_for_player: false, when: when.to_owned() })
    }
}

/// One entrant's submission against its deadline.
#[derive(Clone)]
pub struct Delivery {
    pub deadline: String,
    pub submitted: String,
    pub days_late: u32,
}

#[derive(Default)]
pub struct Lateness {
    /// In the order of the event's players; none for one with no time of submission.
    deliveries: Vec<Option<Delivery>>,
    /// What the instructor should check.
    pub notes: Vec<String>,
}

/// What bears on the grades and not on the games.
#[derive(Default)]
pub struct Grading {
    /// Of two for the same players, the later in this list holds.
    pub deadlines: Vec<Deadline>,
    pub submissions: Option<PathBuf>,
    pub dates: Option<DateOrder>,
    pub benchmarks: Vec<String>,
}

impl Grading {
    /// Marks the benchmarks in `event`, and reads its players' lateness.
    pub fn apply(&self, event: &mut Event) -> anyhow::Result<Lateness> {
        for name in &self.benchmarks {
            let place = event.find(name).context("cannot mark a benchmark")?;
            event.players[place].benchmark = true;
        }
        let Some(path) = &self.submissions else {
            ensure!(
                self.deadlines.is_empty(),
                "a deadline needs the times of submission: give --submissions FILE"
            );
            // Lateness is not remembered, so this run would drop an earlier one's penalties unseen.
            let note = "without --submissions, these grades take everyone as on time";
            return Ok(Lateness { notes: vec![note.to_owned()], ..Lateness::default() });
        };
        let deadlines = deadlines(self, event)?;
        read_text(path)
            .and_then(|text| {
                Lateness::new(&Sheet::parse(&text, event)?, event, &deadlines, self.dates)
            })
            .with_context(|| path.display().to_string())
    }
}

/// Each player's deadline: its own, or else its language's, or else everyone's.
fn deadlines(grading: &Grading, event: &Event) -> anyhow::Result<Vec<Option<Written>>> {
    let mut chosen: Vec<Option<(u8, Written)>> = vec![None; event.players.len()];
    for Deadline { whom, is_for_player, when } in &grading.deadlines {
        let written = Written::parse(when).context("the deadline")?;
        let language = Language::ALL
            .into_iter()
            .find(|language| whom.as_deref().map(fold) == Some(fold(language.name())))
            .filter(|_| !is_for_player);
        let own = whom.as_ref().filter(|_| language.is_none()).map(|name| event.find(name));
        let own = own.transpose().context("a deadline is for neither a language nor a player")?;
        let precedence = u8::from(whom.is_some()) + u8::from(own.is_some());
        for (place, (player, slot)) in event.players.iter().zip(&mut chosen).enumerate() {
            let applies = whom.is_none()
                || own == Some(place)
                || (language.is_some() && language == player.language);
            if applies && slot.as_ref().is_none_or(|(other, _)| *other <= precedence) {
                *slot = Some((precedence, written.clone()));
            }
        }
    }
    Ok(chosen.into_iter().map(|slot| Some(slot?.1)).collect())
}

impl Lateness {
    fn new(
        sheet: &Sheet,
        event: &Event,
        deadlines: &[Option<Written>],
        order: Option<DateOrder>,
    ) -> anyhow::Result<Self> {
        let mut lateness = Self { deliveries: vec![None; event.players.len()], notes: Vec::new() };
        let order = if order.is_some() { order } else { lateness.infer_order(sheet)? };
        let mut rows_seen: Vec<Option<&Row>> = vec![None; event.players.len()];
        for row in sheet.rows.iter().filter(|row| !is_blank(&row.submitted)) {
            let mut read = || {
                let Some(place) = find_player(event, &row.player)? else { return Ok(()) };
                if let Some(other) = rows_seen[place].replace(row) {
                    let is_same =
                        (&other.submitted, &other.deadline) == (&row.submitted, &row.deadline);
                    ensure!(
                        is_same,
                        "{:?} is in row {} too: keep the time that counts",
                        row.player,
                        other.number
                    );
                }
                if !event.players[place].benchmark {
                    lateness.deliveries[place] =
                        Some(Delivery::new(row, deadlines[place].as_ref(), order)?);
                }
                Ok(())
            };
            read().with_context(|| format!("row {}", row.number))?;
        }
        let absent = event
            .players
            .iter()
            .zip(&rows_seen)
            .filter(|(player, row)| !player.benchmark && row.is_none());
        let absent: Vec<_> = absent.map(|(player, _)| player.name.as_str()).collect();
        if !absent.is_empty() {
            lateness
                .notes
                .push(format!("no time of submission, so taken as on time: {}", absent.join(", ")));
        }
        Ok(lateness)
    }

    /// The order that the sheet's own dates prove, or else that its semicolons imply.
    fn infer_order(&mut self, sheet: &Sheet) -> anyhow::Result<Option<DateOrder>> {
        let cells = sheet
            .rows
            .iter()
            .flat_map(|row| [(row.number, &row.submitted), (row.number, &row.deadline)]);
        let dates: Vec<_> =
            cells.filter_map(|(number, text)| Some((number, Written::parse(text).ok()?))).collect();
        let proof = |order| {
            dates.iter().find(|(_, date)| date.proves() == Some(order)).map(|(number, _)| number)
        };
        Ok(match (proof(DateOrder::DayFirst), proof(DateOrder::MonthFirst)) {
            (Some(day), Some(month)) => {
                bail!("row {day} has the day first, but row {month} has the month first")
            }
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            (None, None)
                if sheet.has_semicolons && dates.iter().any(|(_, date)| date.is_ambiguous()) =>
            {
                self.notes.push(
                    "the file has semicolons, so its dates are read day first (see --dates)"
                        .to_owned(),
                );
                Some(DateOrder::DayFirst)
            }
            (None, None) => None,
        })
    }

    pub fn delivery(&self, place: usize) -> Option<&Delivery> {
        self.deliveries.get(place)?.as_ref()
    }

    pub fn days(&self, place: usize) -> u32 {
        self.delivery(place).map_or(0, |delivery| delivery.days_late)
    }
}

fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| matches!(c, '-' | '–' | '—' | ' '))
}

/// None for a player that the settings exclude, which needs no grade.
fn find_player(event: &Event, name: &str) -> anyhow::Result<Option<usize>> {
    let is_skipped = || {
        event
            .skipped
            .iter()
            .any(|file| file.reason == Reason::Excluded && fold(&file.path) == fold(name))
    };
    event.find(name).map(Some).or_else(|error| if is_skipped() { Ok(None) } else { Err(error) })
}

impl Delivery {
    fn new(row: &Row, usual: Option<&Written>, order: Option<DateOrder>) -> anyhow::Result<Self> {
        let submitted = Written::parse(&row.submitted)?;
        let day = submitted.date(order).with_context(|| format!("{:?}", row.submitted))?;
        let deadline = if is_blank(&row.deadline) {
            usual.cloned()
        } else {
            Some(Written::parse(&row.deadline)?)
        };
        let deadline = deadline
            .with_context(|| format!("{:?} has no deadline: give --deadline", row.player))?;
        // A deadline lasts to the end of the minute, or the day, that it names.
        let last = match deadline.time {
            Some(time) if deadline.has_seconds => time,
            Some(time) => time.with().second(59).build()?,
            None => LAST_SECOND,
        };
        let due =
            deadline.date(deadline.proves().or(order)).context("its deadline")?.to_datetime(last);

        // What is left unsaid matters only if it could change the count.
        let [earliest, latest] = [Time::midnight(), LAST_SECOND]
            .map(|end| day.to_datetime(submitted.time.unwrap_or(end)));
        let shift = |from: Offset, to: Offset| latest.saturating_add(to.duration_since(from));
        let (latest, otherwise) = match (submitted.offset, deadline.offset) {
            (Some(from), Some(to)) => (shift(from, to), shift(from, to)),
            (Some(from), None) => {
                (latest, shift(from, due.to_zoned_datetime(TimeZone::system())?.offset()))
            }
            (None, _) => (latest, earliest),
        };
        let days_late = days_between(due, latest);
        if days_late != days_between(due, otherwise) {
            let lack = if submitted.offset.is_some() {
                "the deadline's time zone, such as -03:00"
            } else {
                "its time of day"
            };
            bail!("{:?} is ambiguous without {lack}", row.submitted);
        }
        let show = |moment: DateTime| moment.strftime("%F %T").to_string();
        let submitted = if submitted.time.is_some() { show(latest) } else { day.to_string() };
        Ok(Self { deadline: show(due), submitted, days_late })
    }
}

/// The days begun since `due`.
fn days_between(due: DateTime, submitted: DateTime) -> u32 {
    let late = submitted.duration_since(due).max(SignedDuration::ZERO);
    (late.as_secs() as u64).div_ceil(DAY_SECONDS) as u32
}

#[cfg(test)]
mod tests;
