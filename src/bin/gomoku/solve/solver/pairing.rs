//! The draw test: pairs of empty points, with a whole pair in each of the opponent's open windows.
//!
//! The windows of a line are parted into runs that can share a pair. Whether each run can have two
//! points of its own is then a bipartite matching.

use std::iter::zip;

use gomoku::internals::position::{Point, SLOTS};
use gomoku::internals::strategy::Situation;

/// The runs that one search may try.
const BUDGET: u32 = 400;
/// A set of the empty points that lie in open windows. With more of those, no pairing is sought.
type Holes = u128;
const MOST_HOLES: usize = Holes::BITS as usize;

/// The opponent's open windows, as sets of empty points.
#[derive(Clone)]
pub struct Lines {
    /// The point that each bit stands for.
    points: Vec<Point>,
    /// Those of one line come together.
    windows: Vec<Holes>,
}

impl Lines {
    pub fn new(situation: &Situation) -> Option<Self> {
        let (open, windows) = (situation.tally().open, &situation.terms.windows);
        let free = windows.points_of(open) & situation.empty_points();
        let points = Some(Vec::from_iter(free)).filter(|points| points.len() <= MOST_HOLES)?;
        let mut numbers = [0_u8; SLOTS];
        (0..).zip(&points).for_each(|(number, point)| numbers[point.index()] = number);
        let holes = |window| {
            let holes = (windows.points(window) & free).into_iter();
            holes.fold(0, |set, hole| set | 1 << numbers[hole.index()])
        };
        Some(Self { windows: open.iter().map(holes).collect(), points })
    }

    /// Those that a stone of the prover's on `point` leaves open.
    pub fn after_block(&self, point: Point) -> Self {
        let hole: Holes = self.points.binary_search(&point).map_or(0, |number| 1 << number);
        let windows = self.windows.iter().copied().filter(|holes| holes & hole == 0).collect();
        Self { points: self.points.clone(), windows }
    }

    /// The windows of each line, the shortest line first, unless one has no room for a pair.
    fn lines(&self) -> Option<Vec<&[Holes]>> {
        self.windows.iter().all(|holes| holes.count_ones() >= 2).then_some(())?;
        // Two windows share two points only if they lie on one line.
        let mut lines: Vec<_> = self.windows.chunk_by(|a, b| (a & b).count_ones() >= 2).collect();
        lines.sort_by_key(|line| line.len());
        Some(lines)
    }

    /// How many points it would lack to give each line its fewest pairs, by a hopeful count.
    pub fn shortfall(&self) -> Option<usize> {
        let (mut matching, mut lacking) = (Matching::new(), 0);
        for line in self.lines()? {
            // A run holds the window where it begins at the latest, and that where it ends at the earliest.
            let (firsts, mut lasts) = (run_starts(line.iter()), run_starts(line.iter().rev()));
            lasts.reverse();
            lacking +=
                zip(firsts, lasts).map(|(first, last)| matching.add(first & last)).sum::<usize>();
        }
        Some(lacking)
    }

    /// A pairing that holds with the opponent to move.
    pub fn pairing(&self) -> Option<Box<[[Point; 2]]>> {
        let lines = self.lines()?;
        let runs: usize = lines.iter().map(|line| fewest_runs(line)).sum();
        let holes = self.windows.iter().fold(0, |all, holes| all | holes).count_ones() as usize;
        let spare = (holes / 2).checked_sub(runs)?;
        // A line needs two points for each run, wherever they may lie. That is quickly tested.
        let mut loose = Matching::new();
        for line in &lines {
            let all = line.iter().fold(0, |all, holes| all | holes);
            (0..fewest_runs(line)).all(|_| loose.add(all) == 0).then_some(())?;
        }
        let matching = cover(&Matching::new(), &[], &lines, spare, &mut { BUDGET })?;
        let mut owned: Vec<(u8, Point)> = zip(matching.owners, &self.points)
            .filter_map(|(run, &point)| Some((run?, point)))
            .collect();
        owned.sort_unstable();
        let mut pairs: Box<[[Point; 2]]> =
            owned.chunks(2).map(|pair| [pair[0].1, pair[1].1]).collect();
        pairs.sort_unstable();
        Some(pairs)
    }
}

/// The points that the first one, two and more windows of `line` have in common, while those are two.
fn runs_from(line: &[Holes]) -> impl Iterator<Item = Holes> {
    line.iter().scan(Holes::MAX, |common, holes| {
        *common &= holes;
        (common.count_ones() >= 2).then_some(*common)
    })
}

/// The first window of each run, if each is as long as it can be.
fn run_starts<'a>(windows: impl Iterator<Item = &'a Holes>) -> Vec<Holes> {
    let mut common: Holes = 0;
    let begins_one = |&holes: &Holes| {
        let is_new = (common & holes).count_ones() < 2;
        common = if is_new { holes } else { common & holes };
        is_new
    };
    windows.copied().filter(begins_one).collect()
}

fn fewest_runs(line: &[Holes]) -> usize {
    if line.is_empty() { 0 } else { 1 + fewest_runs(&line[runs_from(line).count()..]) }
}

/// Adds pairs for the rest of a `line`, and for more `lines`, with at most `spare` more than the fewest.
fn cover(
    matching: &Matching,
    line: &[Holes],
    lines: &[&[Holes]],
    spare: usize,
    budget: &mut u32,
) -> Option<Matching> {
    if line.is_empty() {
        let Some((line, lines)) = lines.split_first() else { return Some(matching.clone()) };
        return cover(matching, line, lines, spare, budget);
    }
    let fewest = fewest_runs(line);
    (1..=runs_from(line).count()).rev().find_map(|length| {
        *budget = budget.checked_sub(1)?;
        let spare = spare.checked_sub(1 + fewest_runs(&line[length..]) - fewest)?;
        let mut more = matching.clone();
        (more.add(runs_from(line).nth(length - 1)?) == 0).then_some(())?;
        cover(&more, &line[length..], lines, spare, budget)
    })
}

/// Two points for each run.
#[derive(Clone)]
struct Matching {
    /// The points that each run could have.
    choices: [Holes; MOST_HOLES / 2],
    runs: usize,
    owners: [Option<u8>; MOST_HOLES],
    taken: Holes,
}

impl Matching {
    fn new() -> Self {
        Self { choices: [0; MOST_HOLES / 2], runs: 0, owners: [None; MOST_HOLES], taken: 0 }
    }

    /// Adds a run, and returns how many of its two points it cannot have.
    fn add(&mut self, choices: Holes) -> usize {
        let Some(slot) = self.choices.get_mut(self.runs) else { return 2 };
        *slot = choices;
        let run = self.runs as u8;
        self.runs += 1;
        2 - (0..2).take_while(|_| self.augment(run, &mut 0)).count()
    }

    /// Gives `run` one more point, which another run may give up for a third.
    fn augment(&mut self, run: u8, visited: &mut Holes) -> bool {
        let choices = self.choices[usize::from(run)];
        loop {
            let (left, free) = (choices & !*visited, choices & !self.taken);
            if left == 0 {
                return false;
            }
            let hole = if free == 0 { left } else { free }.trailing_zeros() as usize;
            *visited |= 1 << hole;
            if self.owners[hole].is_none_or(|owner| owner != run && self.augment(owner, visited)) {
                self.owners[hole] = Some(run);
                self.taken |= 1 << hole;
                return true;
            }
        }
    }
}
