//! The table of submission times, as spreadsheets save it.

use anyhow::{Context, bail, ensure};

use super::dates::Written;
use crate::championship::event::Event;
use crate::championship::names::fold;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const MOST_LINES: usize = 10_000;
/// Columns beyond these are not read.
const MOST_COLUMNS: usize = 100;
const NAME_HEADINGS: [&str; 6] = ["player", "name", "student", "jogador", "nome", "aluno"];
/// Words of a heading, folded. A deadline's heading may have those of a time too.
const DEADLINE_WORDS: [&str; 5] = ["deadline", "due", "prazo", "limite", "vencimento"];
const SUBMITTED_WORDS: [&str; 6] = ["submi", "entreg", "envi", "carimbo", "timestamp", "turnedin"];
const ANSWERS: [&str; 8] = ["yes", "no", "true", "false", "sim", "nao", "verdadeiro", "falso"];

pub struct Sheet {
    pub rows: Vec<Row>,
    /// Spreadsheets use semicolons only where the day comes first.
    pub has_semicolons: bool,
}

/// A row below the headings. A cell that is empty gives empty text.
pub struct Row {
    /// From 1, as a spreadsheet shows it.
    pub number: usize,
    pub player: String,
    pub submitted: String,
    pub deadline: String,
}

type Cells = (usize, Vec<String>);

impl Sheet {
    /// Columns are told by what they hold, and by their headings if several hold dates.
    pub fn parse(text: &str, event: &Event) -> anyhow::Result<Self> {
        ensure!(
            text.trim_end_matches([',', ';', '\n']).lines().count() <= MOST_LINES,
            "it has more than {MOST_LINES} lines"
        );
        let tables = DELIMITERS.map(|delimiter| (delimiter, split(text, delimiter)));
        let dated_rows = |table: &[Cells]| {
            let is_dated =
                |cells: &[String]| cells.len() > 1 && cells.iter().any(|cell| is_date(cell));
            let is_named = |cells: &[String]| {
                cells.len() > 1 && cells.iter().any(|cell| event.find(cell).is_ok())
            };
            table
                .iter()
                .map(|(_, cells)| usize::from(is_dated(cells)) + usize::from(is_named(cells)))
                .sum::<usize>()
        };
        let (delimiter, table) =
            tables.into_iter().rev().max_by_key(|(_, table)| dated_rows(table)).unwrap_or_default();

        refuse_other_delimiters(&table, event)?;

        let columns = 0..table.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let count = |column, test: &dyn Fn(&str) -> bool| {
            table.iter().filter(|row| test(cell(row, column))).count()
        };
        let names = |column| count(column, &|text| event.find(text).is_ok());
        let player = columns.clone().rev().max_by_key(|&column| names(column)).unwrap_or(0);
        let has_date = |row: &Cells| {
            columns.clone().any(|column| column != player && is_meant_as_date(cell(row, column)))
        };
        let is_known = |row: &Cells| event.find(cell(row, player)).is_ok();
        let first = first_data_row(&table, &has_date, &is_known).context(
            "no row has a player's name and a time: write such rows as `name,2026-03-05 21:30`",
        )?;
        let (above, data) = table.split_at(first);

        let headings = above
            .iter()
            .rev()
            .find(|(_, cells)| cells.iter().filter(|cell| !cell.is_empty()).count() > 1);
        let heads = |column, words: &[&str]| {
            let heading = headings.map(|row| fold(cell(row, column))).unwrap_or_default();
            words.iter().any(|word| heading.contains(word))
        };
        let holds = |column, test: fn(&str) -> bool| data.iter().any(|row| test(cell(row, column)));
        let dated: Vec<_> =
            columns.clone().filter(|&column| column != player && holds(column, is_date)).collect();
        let (mut deadlines, mut times): (Vec<_>, Vec<_>) =
            dated.iter().partition(|&&column| heads(column, &DEADLINE_WORDS));
        if headings.is_none() && times.len() == 2 {
            deadlines.extend(times.pop());
        } else if times.iter().any(|&column| heads(column, &SUBMITTED_WORDS)) {
            times.retain(|&column| heads(column, &SUBMITTED_WORDS));
        }
        ensure!(deadlines.len() <= 1, "several columns hold deadlines: keep the one that counts");
        // A deadline that cannot be read must be refused. A column of yes and no is none.
        let is_answer = |text: &str| ANSWERS.contains(&&*fold(text));
        deadlines.extend(columns.clone().filter(|&column| {
            column != player && heads(column, &DEADLINE_WORDS) && !holds(column, is_answer)
        }));
        let submitted = match times[..] {
            [column] => column,
            [] => columns
                .clone()
                .find(|column| *column != player && !deadlines.contains(column))
                .context("no column has the times of submission")?,
            _ => bail!(
                "several columns hold dates: head the right one `submitted`, and any other `deadline` or remove it"
            ),
        };

        // The time of day may have the next column to itself.
        let moment = |row: &Cells, column: usize| {
            let next = cell(row, column + 1);
            let clock = if holds(column + 1, is_clock) { next } else { "" };
            format!("{} {clock}", cell(row, column)).trim().to_owned()
        };
        let rows = data
            .iter()
            .filter(|row| headings.is_none_or(|headings| headings.1 != row.1))
            .map(|row| Row {
                number: row.0,
                player: cell(row, player).to_owned(),
                submitted: moment(row, submitted),
                deadline: deadlines.first().map(|&column| moment(row, column)).unwrap_or_default(),
            });
        Ok(Self { rows: rows.collect(), has_semicolons: delimiter == b';' })
    }
}

/// A row typed with another delimiter reads as one cell, and would pass for a title.
fn refuse_other_delimiters(table: &[Cells], event: &Event) -> anyhow::Result<()> {
    for (number, cells) in table {
        let parts: Vec<_> = cells[0].split(DELIMITERS.map(char::from)).map(str::trim).collect();
        let is_whole_row = parts.iter().any(|part| is_date(part))
            && parts.iter().any(|part| event.find(part).is_ok());
        ensure!(!is_whole_row, "row {number}: its cells are not separated as the other rows' are");
    }
    Ok(())
}

/// The first row with a known player, or the first of the dated rows just above it, whose players
/// are unknown. A title may have a date too, but headings then come between.
fn first_data_row(
    table: &[Cells],
    has_date: &dyn Fn(&Cells) -> bool,
    is_known: &dyn Fn(&Cells) -> bool,
) -> Option<usize> {
    // A player may be called as a heading is.
    let is_heading = |row: &Cells| {
        !has_date(row) && row.1.iter().any(|cell| NAME_HEADINGS.contains(&&*fold(cell)))
    };
    let known = table.iter().position(|row| is_known(row) && !is_heading(row) && row.1.len() > 1);
    let anchor = known.or_else(|| table.iter().rposition(has_date))?;
    let is_data = |row: &&Cells| has_date(row) || row.1.iter().skip(1).all(String::is_empty);
    let run = table[..anchor].iter().rev().take_while(is_data).count();
    (anchor - run..=anchor).find(|&index| index == anchor || has_date(&table[index]))
}

fn cell(row: &Cells, column: usize) -> &str {
    row.1.get(column).map_or("", String::as_str)
}

/// A bare number in a table is more likely an identifier than a day's serial number.
fn is_date(text: &str) -> bool {
    !text.bytes().all(|byte| byte.is_ascii_digit()) && Written::parse(text).is_ok()
}

/// Also true of a date with a slip in it, which must be refused and not taken for a heading.
fn is_meant_as_date(text: &str) -> bool {
    let is_numeric =
        text.starts_with(|c: char| c.is_ascii_digit()) && text.matches(['/', '-']).count() >= 2;
    is_numeric || is_date(text)
}

fn is_clock(text: &str) -> bool {
    text.contains([':', 'h']) && is_date(&format!("2026-01-01 {text}"))
}

/// The rows that are not empty, each with its number.
fn split(text: &str, delimiter: u8) -> Vec<Cells> {
    // The reader would skip empty lines, which a spreadsheet counts.
    let text: String =
        text.lines().flat_map(|line| [line, if line.is_empty() { " \n" } else { "\n" }]).collect();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let tidy =
        |cell: &str| cell.trim().trim_start_matches("=\"").trim_matches('"').trim().to_owned();
    let rows = (1..)
        .zip(reader.records().flatten())
        .map(|(number, record)| (number, record.iter().take(MOST_COLUMNS).map(tidy).collect()));
    rows.filter(|(_, cells): &Cells| cells.iter().any(|cell| !cell.is_empty())).collect()
}
