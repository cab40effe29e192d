//! Reads a certificate into memory. A book's gaps are filled on every core.

use std::collections::HashMap;
use std::iter::repeat;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail, ensure};
use gomoku::internals::position::PointSet;
use gomoku::internals::proof::{self, Certificate, Link, MOST_DEPTH, StrategyNode};
use gomoku::internals::simd::InstructionSet;
use gomoku::internals::strategy::{Answer, Finisher, Home, Imagined, Plan, Step, Stones, Written};
use rayon::prelude::*;

use super::strategies::{Part, Strategies};

type Filled = HashMap<Stones, Plan>;

/// The strategies as they are written, so a book's have gaps.
pub fn read(certificate: &Certificate<'_>) -> Result<Strategies> {
    read_with(certificate, &|_, _| Ok(Filled::new()))
}

/// The same, with a book's gaps filled in about `memory_mb` MiB. `progress` is told how many are
/// filled, and how many there are.
pub fn read_filled(
    certificate: &Certificate<'_>,
    memory_mb: usize,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Strategies> {
    read_with(certificate, &|part, positions| fill(part, positions, memory_mb << 20, progress))
}

/// Whether a book has gaps besides those that it leaves to the finisher.
pub fn is_unfinished_book(book: &Certificate<'_>) -> Result<bool> {
    let as_won =
        |_: &Part, gaps: Vec<Stones>| Ok(gaps.into_iter().zip(repeat(Plan::Five)).collect());
    Ok(read_with(book, &as_won)?.parts.iter().any(|part| part.plan.has_gap()))
}

fn read_with(
    certificate: &Certificate<'_>,
    fill: &dyn Fn(&Part, Vec<Stones>) -> Result<Filled>,
) -> Result<Strategies> {
    let Certificate { ref board, least, claim, roots, .. } = *certificate;
    let read_part = |part: Part| {
        let root = roots[part.prover.index()];
        let written = Written { certificate, terms: &part.terms, prover: part.prover };
        let mut reader = Reader { written, gaps: HashMap::new(), done: HashMap::new() };
        let mut read = reader.plan(written.root(root)?, 0)?;
        if read.is_books {
            reader.gaps = fill(&part, reader.gaps.into_keys().collect())?;
            reader.done.clear();
            read = reader.plan(written.root(root)?, 0)?;
        }
        Ok(Part { plan: read.plan, ..part })
    };
    let parts = Part::of_sides(board.size(), least, claim).into_iter().map(read_part);
    let parts = parts.collect::<Result<_>>()?;
    Ok(Strategies { board: board.clone(), least, claim, parts })
}

/// What the finisher finds in each position, or else a gap.
fn fill(
    part: &Part,
    positions: Vec<Stones>,
    most_bytes: usize,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Filled> {
    let (filled, bytes, count) = (AtomicUsize::new(0), AtomicUsize::new(0), positions.len());
    let finish = |finisher: &mut Finisher, stones| {
        ensure!(may_be_imagined(part, stones), proof::BadCertificate::Damaged);
        let (proof, nodes) = finisher.finish(part.prover, stones, &mut |_| true);
        let plan = proof.map_or(Plan::Gap, |proof| proof.plan);
        let held = bytes.fetch_add(Finisher::bytes_of(&plan, nodes), Ordering::Relaxed);
        ensure!(held <= most_bytes, "the memory ran out: raise --memory-mb");
        progress(filled.fetch_add(1, Ordering::Relaxed) + 1, count);
        Ok((stones, plan))
    };
    let new = || Finisher::new(&part.terms, InstructionSet::best());
    positions.into_par_iter().map_init(new, finish).collect()
}

/// Whether these stones can be those of a game that has not ended.
fn may_be_imagined(part: &Part, [own, theirs]: Stones) -> bool {
    let windows = &part.terms.windows;
    let has_five = |stones: PointSet| {
        let through = stones.into_iter().flat_map(|stone| windows.through(stone).iter());
        { through }.any(|window| (windows.points(window) - stones).is_empty())
    };
    (own & theirs).is_empty() && !has_five(own & part.terms.inner) && !has_five(theirs)
}

#[derive(Clone)]
struct Read {
    plan: Plan,
    /// Whether it leaves anything to the finisher, and so depends on the imagined position.
    is_books: bool,
    height: usize,
}

struct Reader<'a> {
    written: Written<'a>,
    /// The positions that are left to the finisher.
    gaps: Filled,
    /// By offset, and by the imagined position if that matters.
    done: HashMap<(u32, Option<Box<Stones>>), Read>,
}

impl Reader<'_> {
    fn plan(&mut self, Imagined { link, stones }: Imagined, depth: usize) -> Result<Read> {
        /// Far more than any book has. A damaged one could imagine positions without end.
        const MOST_BOOK_POSITIONS: usize = 5_000_000;
        let leaf = |plan| Ok(Read { plan, is_books: link == Link::Finish, height: 0 });
        let offset = match link {
            Link::Five => return leaf(Plan::Five),
            Link::Gap => return leaf(Plan::Gap),
            Link::Finish => return leaf(self.gaps.entry(stones).or_default().clone()),
            Link::Node(offset) => offset,
        };
        let known = self.done.get(&(offset, None));
        let read = match known.or_else(|| self.done.get(&(offset, Some(Box::new(stones))))) {
            Some(read) => read.clone(),
            None if depth > MOST_DEPTH => bail!("it is more than {MOST_DEPTH} moves deep"),
            None => {
                let read = self.node(offset, stones, depth)?;
                let is_endless = read.is_books && self.done.len() > MOST_BOOK_POSITIONS;
                ensure!(!is_endless, "it is a book of over {MOST_BOOK_POSITIONS} positions");
                self.done.insert((offset, read.is_books.then(|| Box::new(stones))), read.clone());
                read
            }
        };
        ensure!(depth + read.height <= MOST_DEPTH, "it is more than {MOST_DEPTH} moves deep");
        Ok(read)
    }

    fn node(&mut self, offset: u32, stones: Stones, depth: usize) -> Result<Read> {
        match self.written.certificate.node(offset)? {
            StrategyNode::Step(step) => self.step(&step, stones, depth),
            StrategyNode::Pairs(pairs) => {
                let pairs =
                    pairs.iter().map(|pair| pair.map(|cell| self.written.terms.point(cell)));
                Ok(Read { plan: Plan::of_pairs(pairs.collect()), is_books: false, height: 1 })
            }
            // It is the blocker's.
            StrategyNode::Blockade(_) => Ok(Read { plan: Plan::Gap, is_books: false, height: 0 }),
            StrategyNode::Edit(_) => bail!(proof::BadCertificate::Damaged),
        }
    }

    fn step(&mut self, step: &proof::Step, stones: Stones, depth: usize) -> Result<Read> {
        let (written, mut is_books, mut height) = (self.written, false, 0);
        let mut follow = |imagined| {
            let read = self.plan(imagined, depth + 1)?;
            (is_books, height) = (is_books || read.is_books, height.max(read.height + 1));
            anyhow::Ok(read.plan)
        };
        let point = step.cell.map(|cell| written.terms.point(cell));
        let otherwise = follow(written.by_default(stones, point, step.otherwise)?)?;
        let answer = |&reply: &proof::Reply| {
            let plan = follow(written.after(stones, point, reply)?)?;
            Ok(Answer { reply: written.terms.point(reply.cell), symmetry: reply.symmetry, plan })
        };
        let answers = step.replies.iter().map(answer).collect::<Result<_>>()?;
        let mut plan =
            Plan::from(Step { point, blocks_fours: step.blocks_fours, otherwise, answers });
        if is_books {
            plan = plan.at_home(Home { stones, zone: None, is_finishers: false });
        }
        Ok(Read { plan, is_books, height })
    }
}
