//! What is known of the empty boards, and which to try next.

use std::collections::BTreeMap;

use gomoku::game::{Colour, Outcome, Size};
use gomoku::internals::proof::Certificate;

use super::solver::looks_won;

/// The course's sizes that are no taller than wide.
fn sizes() -> impl Iterator<Item = Size> {
    Size::course_sizes().filter(|size| size.rows() <= size.cols())
}

#[derive(Default)]
pub struct Table {
    proved: BTreeMap<Size, Outcome>,
    /// The searches that have found nothing.
    failed: Vec<(Size, Outcome)>,
}

impl Table {
    /// Takes the claim of a certificate that the checker has accepted.
    pub fn add(&mut self, certificate: &Certificate<'_>) {
        let covered = sizes().filter(|&size| certificate.covers(size));
        self.proved.extend(covered.map(|size| (size, certificate.claim)));
    }

    pub fn give_up(&mut self, size: Size, claim: Outcome) {
        self.failed.push((size, claim));
    }

    pub fn open_sizes(&self) -> impl Iterator<Item = Size> {
        sizes().filter(|size| !self.proved.contains_key(size))
    }

    /// The easiest board that is open, and the result to try for. A draw is harder on a larger board,
    /// and a win on a smaller, so one failure rules out many boards.
    pub fn next_search(&self) -> Option<(Size, Outcome)> {
        let claim =
            |size| if looks_won(size) { Outcome::Win(Colour::White) } else { Outcome::Draw };
        let is_harder = |(size, claim): (Size, Outcome), &(other, failed): &(Size, Outcome)| {
            claim == failed
                && if claim == Outcome::Draw { other.fits_in(size) } else { size.fits_in(other) }
        };
        let open = self.open_sizes().map(|size| (size, claim(size)));
        let hopeful = open.filter(|&search| !self.failed.iter().any(|it| is_harder(search, it)));
        hopeful.min_by_key(|&(size, claim)| match claim {
            // The proof for the longest strip holds on all the others.
            Outcome::Draw
                if size.rows() == Size::MIN_SIDE && size.cols() == Size::MAX_COURSE_SIDE =>
            {
                0
            }
            Outcome::Draw => size.area(),
            Outcome::Win(_) => 1000 - size.area(),
        })
    }

    pub fn markdown(&self) -> String {
        let sides = || i32::from(Size::MIN_SIDE)..=i32::from(Size::MAX_COURSE_SIDE);
        let row = |first: String, cell: &dyn Fn(i32) -> String| {
            format!("| {first} | {} |\n", sides().map(cell).collect::<Vec<_>>().join(" | "))
        };
        let mark = |rows, cols| match Size::new(rows, cols).ok().and_then(|it| self.proved.get(&it))
        {
            _ if rows > cols => " ",
            None => "?",
            Some(Outcome::Draw) => "D",
            Some(Outcome::Win(_)) => "W",
        };
        let mut lines =
            vec![row(" ".into(), &|cols| cols.to_string()), row("-".into(), &|_| "-".into())];
        lines.extend(
            sides().map(|rows| row(format!("**{rows}**"), &|cols| mark(rows, cols).into())),
        );
        lines.concat() + "\nW is a proved win for white, D is a proved draw, and ? is open.\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_rules_out_the_harder_boards_alone() {
        let (mut table, mut tried) = (Table::default(), Vec::new());
        while let Some((size, claim)) = table.next_search() {
            table.give_up(size, claim);
            tried.push(format!("{size} {claim:?}"));
        }
        assert_eq!(tried, ["5x19 Draw", "5x5 Draw", "19x19 Win(White)"]);
    }
}
