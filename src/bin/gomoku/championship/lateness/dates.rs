//! Dates and times as spreadsheets and course systems write them, in English and Portuguese.

use anyhow::{Context, bail, ensure};
use jiff::civil::{Date, Time, date};
use jiff::tz::Offset;
use jiff::{SignedDuration, ToSpan};

use crate::championship::names::fold;

const MONTHS: [&str; 12] = [
    "january janeiro",
    "february fevereiro",
    "march marco",
    "april abril",
    "may maio",
    "june junho",
    "july julho",
    "august agosto",
    "september setembro",
    "october outubro",
    "november novembro",
    "december dezembro",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
                        segunda terca quarta quinta sexta sabado domingo";
const FILLERS: [&str; 10] = ["de", "as", "at", "t", "feira", "of", "st", "nd", "rd", "th"];
/// Spreadsheets count days from 1899-12-30. These are the years 2009 to 2118.
const SERIALS: std::ops::Range<f64> = 40_000.0..80_000.0;

/// Which of two numbers before a year is the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// A moment as it was written: the order of its day and month may be open, and its time missing.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// The date if the day comes first, and if the month does. At least one exists.
    readings: [Option<Date>; 2],
    pub time: Option<Time>,
    pub has_seconds: bool,
    pub offset: Option<Offset>,
}

impl Written {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        // Typographic dashes and spaces are read as plain ones.
        let plain = text
            .trim()
            .to_lowercase()
            .replace(['‐', '‑', '–', '−'], "-")
            .replace(char::is_whitespace, " ");
        let parsed = from_serial(&plain).map_or_else(|| from_words(&plain), Ok);
        parsed.with_context(|| format!("{text:?} is not a date and time such as 2026-03-05 23:59"))
    }

    /// The order that this date proves, by having a number above 12.
    pub fn proves(&self) -> Option<DateOrder> {
        match self.readings {
            [Some(_), None] => Some(DateOrder::DayFirst),
            [None, Some(_)] => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    pub fn is_ambiguous(&self) -> bool {
        matches!(self.readings, [Some(one), Some(other)] if one != other)
    }

    pub fn date(&self, order: Option<DateOrder>) -> anyhow::Result<Date> {
        match (order.or(self.proves()), self.readings) {
            (Some(DateOrder::DayFirst), [date, _]) => {
                date.context("it is no date with the day first")
            }
            (Some(DateOrder::MonthFirst), [_, date]) => {
                date.context("it is no date with the month first")
            }
            (None, [Some(one), Some(other)]) if one != other => bail!(
                "the date is ambiguous, {one} or {other}: write it so, or give --dates day-first \
                 or --dates month-first"
            ),
            (None, [one, other]) => one.or(other).context("there is no such date"),
        }
    }
}

fn from_serial(text: &str) -> Option<Written> {
    let serial =
        text.replace(',', ".").parse().ok().filter(|serial: &f64| SERIALS.contains(serial))?;
    let day = date(1899, 12, 30).checked_add((serial as i64).days()).ok()?;
    let seconds = SignedDuration::from_secs((serial.fract() * 86_400.0).round() as i64);
    let time = (serial.fract() > 0.0).then(|| Time::midnight().saturating_add(seconds));
    let has_seconds = time.is_some_and(|time| time.second() > 0);
    Some(Written { readings: [Some(day); 2], time, has_seconds, offset: None })
}

fn from_words(text: &str) -> anyhow::Result<Written> {
    // The time begins at the digits before a colon or an `h`.
    let follows_digit =
        |&(at, _): &(usize, &str)| text[..at].ends_with(|c: char| c.is_ascii_digit());
    let time_begins = text
        .match_indices([':', 'h'])
        .find(follows_digit)
        .map(|(at, _)| text[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (date, clock) = text.split_at(time_begins.unwrap_or(text.len()));
    let mut written =
        Written { readings: readings(date)?, time: None, has_seconds: false, offset: None };
    ensure!(written.readings != [None; 2], "there is no such date");
    if !clock.is_empty() {
        let zone_begins =
            ["gmt", "utc", "z", "+", "-"].iter().filter_map(|mark| clock.find(mark)).min();
        let (clock, zone) = clock.split_at(zone_begins.unwrap_or(clock.len()));
        (written.time, written.has_seconds) =
            time(clock).map(|(time, exact)| (Some(time), exact))?;
        written.offset = if zone.is_empty() { None } else { Some(offset(zone)?) };
    }
    Ok(written)
}

fn numbers(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect()
}

fn readings(text: &str) -> anyhow::Result<[Option<Date>; 2]> {
    let abbreviates = |word: &str, names: &str| {
        word.len() >= 3 && names.split_whitespace().any(|name| name.starts_with(word))
    };
    let mut named_month = None;
    for word in text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(fold) {
        match MONTHS.iter().position(|names| abbreviates(&word, names)) {
            Some(index) => named_month = Some((index + 1).to_string()),
            None => ensure!(
                FILLERS.contains(&&*word) || abbreviates(&word, WEEKDAYS),
                "{word:?} is not understood"
            ),
        }
    }
    let make = |year: &str, month: &str, day: &str| {
        let century = match year.len() {
            2 => 2000,
            4 => 0,
            _ => return None,
        };
        Date::new(century + year.parse::<i16>().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
    };
    Ok(match (named_month, &numbers(text)[..]) {
        (Some(month), &[year, day]) if year.len() == 4 => [make(year, &month, day); 2],
        (Some(month), &[day, year]) => [make(year, &month, day); 2],
        (None, &[year, month, day]) if year.len() == 4 => [make(year, month, day); 2],
        (None, &[digits]) if digits.len() == 8 => {
            [make(&digits[..4], &digits[4..6], &digits[6..]); 2]
        }
        // No custom puts the month first with dots.
        (None, &[day, month, year]) if text.contains(&format!("{day}.{month}.")) => {
            [make(year, month, day); 2]
        }
        (None, &[one, other, year]) => [make(year, other, one), make(year, one, other)],
        _ => bail!("it needs a day, a month and a year"),
    })
}

/// The time, and whether it gives the seconds.
fn time(text: &str) -> anyhow::Result<(Time, bool)> {
    let parts = numbers(text);
    ensure!(parts.len() <= 4, "there is no such time");
    let part = |index: usize| parts.get(index).map_or(Ok(0), |digits| digits.parse::<i8>());
    let hour = part(0)?;
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).collect();
    let hour = match letters.as_str() {
        "am" if hour <= 12 => hour % 12,
        "pm" if hour <= 12 => hour % 12 + 12,
        "" | "h" | "hs" | "hrs" | "hmin" | "hm" | "hms" => hour,
        _ => bail!("{letters:?} is not understood: write a time zone as an offset, such as -03:00"),
    };
    Ok((Time::new(hour, part(1)?, part(2)?, 0)?, parts.len() > 2))
}

fn offset(text: &str) -> anyhow::Result<Offset> {
    let signed =
        ["gmt", "utc", "z"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text).trim();
    let (hours, minutes) = match numbers(signed)[..] {
        [] if signed.is_empty() => ("0", "0"),
        [both] if both.len() == 4 => both.split_at(2),
        [hours] => (hours, "0"),
        [hours, minutes] => (hours, minutes),
        _ => bail!("{text:?} is not a time zone"),
    };
    let seconds = i32::from(hours.parse::<u8>()?) * 3600 + i32::from(minutes.parse::<u8>()?) * 60;
    Ok(Offset::from_seconds(if signed.starts_with('-') { -seconds } else { seconds })?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_in_many_spellings() {
        for text in [
            "2026-03-14 15:00",
            "2026-03-14T15:00:00.250",
            "2026/3/14 15h",
            "14/03/2026 15:00:00",
            "3/14/26 3:00 PM",
            "14.03.2026 15:00",
            "14-Mar-26 15:00",
            "March 14th, 2026 at 3:00\u{202f}p.m.",
            "Saturday, 14 March 2026, 3:00 PM",
            "sábado, 14 mar. 2026, 15:00",
            "14 de MARÇO de 2026 às 15h00",
            "14/03/2026 - 15:00h",
            "46095.625",
            "46095,625",
            "2026-03-14T15:00:00-03:00",
            "2026/03/14 3:00:00 PM GMT-3",
        ] {
            let written = Written::parse(text).unwrap();
            assert_eq!(written.date(None).unwrap(), date(2026, 3, 14), "{text}");
            assert_eq!(written.time, Some(Time::constant(15, 0, 0, 0)), "{text}");
            assert_eq!(
                written.offset.is_some(),
                text.ends_with("-03:00") || text.ends_with("-3"),
                "{text}"
            );
            assert!(written.offset.is_none_or(|offset| offset.seconds() == -3 * 3600), "{text}");
        }
        assert_eq!(
            Written::parse("1/1/26 12:05 am").unwrap().time,
            Some(Time::constant(0, 5, 0, 0))
        );
    }

    #[test]
    fn an_ambiguous_date_needs_an_order() {
        let written = Written::parse("03/04/2026").unwrap();
        assert!(written.date(None).unwrap_err().to_string().contains("2026-04-03 or 2026-03-04"));
        assert_eq!(written.date(Some(DateOrder::MonthFirst)).unwrap(), date(2026, 3, 4));
        assert!(!Written::parse("04/04/2026").unwrap().is_ambiguous());
    }

    #[test]
    fn what_is_no_date_is_refused() {
        for text in [
            "",
            "late",
            "31/02/2026",
            "14/03",
            "2026-03-14 25:00",
            "2026-03-14 15:00 EST",
            "2",
            "é:",
            "1/2/3",
        ] {
            assert!(Written::parse(text).is_err(), "{text}");
        }
    }
}
