//! The decisions of Swap2. Whoever chooses takes the better colour, so stones are placed to leave
//! neither better.

use std::time::Duration;

use super::knowledge::Knowledge;
use super::searcher::Searcher;
use super::{Analysis, Error, Predictor, Request};
use crate::game::{Board, Cell, Swap2Decision, Swap2Stage};
use crate::platform::clock;
use crate::position::mix;
use crate::search::Budget;

/// Shares of the move's budget are in these parts.
const WHOLE: u32 = 1024;
/// The search that tells whether either colour is better after three stones.
const FIRST_LOOK: u32 = WHOLE / 4;
/// Three stones that score within this of even were probably prepared, so two more are placed.
const EVEN: i32 = 40;

/// How many placings the network looks at, and how many of the most even are then searched.
const PLACINGS: usize = 256;
const FINALISTS: usize = 16;
/// Each round of searches keeps the more even half, until one is left.
const ROUNDS: u32 = FINALISTS.ilog2();
/// How far a stone is placed from the one that it is set beside, in rows and in columns.
const SPREAD: u8 = 3;

pub fn decide(
    searcher: &Searcher,
    knowledge: &mut Knowledge,
    request: &Request<'_>,
) -> Result<Swap2Decision, Error> {
    let board = &searcher.board;
    let stage = Swap2Stage::of(board)?;
    let mut seat = Seat { searcher, knowledge, request, left: WHOLE, lot: searcher.options.seed() };
    if stage == Swap2Stage::Opening {
        return Ok(Swap2Decision::Open(seat.place()?.0));
    }
    if stage == Swap2Stage::AfterThree {
        let look = seat.search(board, FIRST_LOOK)?;
        if look.best().score.abs() <= EVEN {
            let (cells, imbalance) = seat.place()?;
            let is_even = imbalance <= EVEN;
            return Ok(if is_even { Swap2Decision::PlaceTwo(cells) } else { take_colour(&look) });
        }
    }
    Ok(take_colour(&seat.search(board, seat.left)?))
}

/// The second player is to move whenever there is a choice.
fn take_colour(analysis: &Analysis) -> Swap2Decision {
    if analysis.best().score < 0 {
        Swap2Decision::TakeFirst
    } else {
        Swap2Decision::TakeSecond(analysis.best_move())
    }
}

struct Seat<'a> {
    searcher: &'a Searcher,
    knowledge: &'a mut Knowledge,
    request: &'a Request<'a>,
    /// The share of the budget that is not yet spent.
    left: u32,
    /// The last number drawn.
    lot: u64,
}

/// Some stones, the board with them, and how far from even that scores.
struct Placing<const STONES: usize> {
    cells: [Cell; STONES],
    board: Board,
    imbalance: i32,
}

impl Seat<'_> {
    /// The most even stones that the rest of the budget finds, and how far from even they score.
    fn place<const STONES: usize>(&mut self) -> Result<([Cell; STONES], i32), Error> {
        let mut predictor = Predictor::with_network(self.searcher.network(self.request)?);
        let mut placings: Vec<Placing<STONES>> = Vec::new();
        for _ in 0..PLACINGS {
            let mut placing = self.scatter()?;
            placing.imbalance = (predictor.predict(&placing.board).value.abs() * 1000.0) as i32;
            if placings.iter().all(|other| other.cells != placing.cells) {
                placings.push(placing);
            }
            if self.is_overdue(WHOLE - self.left * 3 / 4) {
                break;
            }
        }
        placings.sort_by_key(|placing| placing.imbalance);
        for round in 0..ROUNDS {
            placings.truncate(FINALISTS >> round);
            let share = self.left / (ROUNDS - round) / placings.len() as u32;
            for placing in &mut placings {
                if self.is_overdue(WHOLE) {
                    break;
                }
                placing.imbalance = self.search(&placing.board, share)?.best().score.abs();
            }
            placings.sort_by_key(|placing| placing.imbalance);
        }
        Ok((placings[0].cells, placings[0].imbalance))
    }

    /// Random stones, each beside an earlier one. The first of a game may be anywhere.
    fn scatter<const STONES: usize>(&mut self) -> Result<Placing<STONES>, Error> {
        let mut board = self.searcher.board.clone();
        let mut cells = [board.size().centre(); STONES];
        for cell in &mut cells {
            let earlier = self.draw(board.stones().map(|(cell, _)| cell));
            let is_beside = |cell: &Cell| {
                earlier.is_none_or(|stone| {
                    stone.row.abs_diff(cell.row).max(stone.col.abs_diff(cell.col)) <= SPREAD
                })
            };
            *cell = self.draw(board.empty_cells().filter(is_beside)).unwrap_or(*cell);
            board.play(*cell)?;
        }
        Ok(Placing { cells, board, imbalance: 0 })
    }

    fn draw(&mut self, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        let cells: Vec<Cell> = cells.collect();
        self.lot = mix(self.lot);
        Some(cells[self.lot.checked_rem(cells.len() as u64)? as usize])
    }

    /// Whether the request has been stopped, or the clock is past this share of the budget.
    fn is_overdue(&self, share: u32) -> bool {
        let Request { started, deadline, stopper, .. } = self.request;
        let is_late = |time: Duration| clock::since(*started) >= time * share / WHOLE;
        stopper.is_stopped()
            || deadline.is_some_and(|deadline| clock::now() >= deadline)
            || matches!(self.searcher.budget(), Budget::Time(time) if is_late(time))
    }

    fn search(&mut self, board: &Board, share: u32) -> Result<Analysis, Error> {
        self.left -= share;
        let mut searcher = Searcher { board: board.clone(), ..self.searcher.clone() };
        let mut request = Request::to_analyse(1).stopped_by(&self.request.stopper);
        request.deadline = self.request.deadline;
        match self.searcher.budget() {
            Budget::Nodes(nodes) => {
                let nodes = (u128::from(nodes) * u128::from(share) / u128::from(WHOLE)) as u64;
                searcher.options = searcher.options.with_node_limit(Some(nodes.max(1)));
            }
            Budget::Time(time) => {
                let end = self.request.started + time * (WHOLE - self.left) / WHOLE;
                request.deadline = Some(request.deadline.map_or(end, |latest| latest.min(end)));
            }
            Budget::Endless => unreachable!("the options always set a limit"),
        }
        searcher.think(self.knowledge, &request)
    }
}
