//! Finds a *pairing*: pairs of empty cells, with a whole pair in each window. It is not trusted.
//!
//! A window is given as its empty cells, and those of one line come together, in their order. They
//! are parted into runs that can share a pair. Whether each run can have two cells of its own is then
//! a bipartite matching.

use crate::bits::{Bits, MOST_BITS, has_two, members, union};

const MOST_RUNS: usize = MOST_BITS / 2;

/// Two windows share two cells only if they lie on one line.
fn lines(windows: &[Bits]) -> impl Iterator<Item = &[Bits]> {
    windows.chunk_by(|a, b| has_two(a & b))
}

/// How many cells are lacking to give each line its fewest pairs, by a hopeful count.
pub fn shortfall(windows: &[Bits]) -> u32 {
    let (mut matching, mut lacking, mut firsts) = (Matching::new(), 0, Vec::new());
    for line in lines(windows) {
        if let [window] = line {
            lacking += matching.add(*window);
            continue;
        }
        // A run holds the window where it begins at the latest, and that where it ends at the earliest.
        firsts.extend(run_starts(line.iter()));
        for last in run_starts(line.iter().rev()) {
            lacking += matching.add(last & firsts.pop().unwrap_or(last));
        }
    }
    lacking
}

/// The pairs, each as a set. If there are any, enough `tries` find them.
pub fn pairing(windows: &[Bits], mut tries: u32) -> Option<Vec<Bits>> {
    windows.iter().all(|&holes| has_two(holes)).then_some(())?;
    let runs: usize = lines(windows).map(fewest_runs).sum();
    let spare = (union(windows).count_ones() as usize / 2).checked_sub(runs)?;
    let (mut matching, mut long) = (Matching::new(), Vec::new());
    for line in lines(windows) {
        match line {
            [window] => (matching.add(*window) == 0).then_some(())?,
            _ => long.push(line),
        }
    }
    // A line needs two cells for each run, wherever they may lie. That is quickly tested.
    let mut loose = matching.clone();
    for line in &long {
        (0..fewest_runs(line)).all(|_| loose.add(union(line)) == 0).then_some(())?;
    }
    long.sort_by_key(|line| line.len());
    matching.cover(&[], &long, spare, &mut tries).then_some(())?;
    let mut pairs = vec![0; matching.runs];
    members(matching.taken).for_each(|cell| pairs[usize::from(matching.owners[cell])] |= 1 << cell);
    Some(pairs)
}

/// The cells that the first one, two and more windows of `line` have in common, while those are two.
fn runs_from(line: &[Bits]) -> impl Iterator<Item = Bits> {
    line.iter().scan(Bits::MAX, |common, holes| {
        *common &= holes;
        has_two(*common).then_some(*common)
    })
}

/// The first window of each run, if each is as long as it can be.
fn run_starts<'a>(windows: impl Iterator<Item = &'a Bits>) -> impl Iterator<Item = Bits> {
    let mut common: Bits = 0;
    windows.copied().filter(move |&holes| {
        let is_new = !has_two(common & holes);
        common = if is_new { holes } else { common & holes };
        is_new
    })
}

fn fewest_runs(line: &[Bits]) -> usize {
    run_starts(line.iter()).count()
}

/// Two cells for each run.
#[derive(Clone)]
struct Matching {
    /// The cells that each run could have.
    choices: [Bits; MOST_RUNS],
    runs: usize,
    taken: Bits,
    /// The run of each cell that is taken.
    owners: [u8; MOST_BITS],
}

impl Matching {
    fn new() -> Self {
        Self { choices: [0; _], runs: 0, taken: 0, owners: [0; _] }
    }

    /// Adds a run, and returns how many of its two cells it cannot have.
    fn add(&mut self, choices: Bits) -> u32 {
        let Some(slot) = self.choices.get_mut(self.runs) else { return 2 };
        *slot = choices;
        let run = self.runs as u8;
        self.runs += 1;
        2 - (0..2).take_while(|_| self.augment(run, &mut 0)).count() as u32
    }

    /// Gives `run` one more cell, which another run may give up for a third.
    fn augment(&mut self, run: u8, visited: &mut Bits) -> bool {
        let choices = self.choices[usize::from(run)];
        if let Some(free) = members(choices & !self.taken).next() {
            self.taken |= 1 << free;
            self.owners[free] = run;
            return true;
        }
        while let Some(cell) = members(choices & !*visited).next() {
            *visited |= 1 << cell;
            if self.owners[cell] != run && self.augment(self.owners[cell], visited) {
                self.owners[cell] = run;
                return true;
            }
        }
        false
    }

    /// Adds runs for the rest of a `line`, and for more `lines`: at most `spare` more than the fewest.
    fn cover(&mut self, line: &[Bits], lines: &[&[Bits]], spare: usize, tries: &mut u32) -> bool {
        if line.is_empty() {
            return lines.split_first().is_none_or(|(it, rest)| self.cover(it, rest, spare, tries));
        }
        let (fewest, before) = (fewest_runs(line), (self.runs, self.taken, self.owners));
        for length in (1..=runs_from(line).count()).rev() {
            let extra = 1 + fewest_runs(&line[length..]) - fewest;
            if *tries == 0 || extra > spare {
                break;
            }
            *tries -= 1;
            let common = line[..length].iter().fold(Bits::MAX, |common, holes| common & holes);
            if self.add(common) == 0 && self.cover(&line[length..], lines, spare - extra, tries) {
                return true;
            }
            (self.runs, self.taken, self.owners) = before;
        }
        false
    }
}
