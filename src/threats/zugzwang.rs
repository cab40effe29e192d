//! The exhaustive search under the rules by which a stone can harm its owner. There a full window may
//! not win, no move dominates another, and a side may need to pass.
//!
//! Call a window *open* to a side while the other has no stone in it. Fives, their ends and fouls all
//! lie in open windows, so a move in none is a pure pass, and one is as good as another. Whoever has
//! a strategy can answer a pass with a pass, so only their parity matters, unless a side can run out
//! of allowed moves.

use std::cmp::Reverse;

use super::ending::{Ending, Exhausted};
use super::ending_table::EndingTable;
use super::quick::{QuickResult, quick_result};
use super::replies::forced_replies;
use super::windows::{bits, can_be_blocked, weight};
use crate::game::{Colour, Size};
use crate::position::{FixedRule, Point, PointSet, Position, mix};

#[derive(Clone, Copy)]
struct OpenWindow {
    colour: Colour,
    /// The bits of its empty points.
    needs: u64,
    /// The points beyond it, where those are on the board.
    ends: [Option<Point>; 2],
    /// Stands for its place, its colour and its stones.
    key: u64,
}

/// What the open windows say of one node.
#[derive(Default)]
struct Survey {
    hash: u64,
    /// The bits of their empty points.
    in_play: u64,
    /// Those of them that are forbidden, or could come to be.
    foulable: u64,
}

/// An exhaustive search of one position, under any rule.
pub struct ZugzwangSolver<'a, R, F> {
    position: Position<R>,
    /// The point that each bit stands for.
    points: Vec<Point>,
    /// The open windows of each node in the current line. The last node's begin at `start`.
    windows: Vec<OpenWindow>,
    start: usize,
    table: &'a mut EndingTable,
    nodes: u64,
    attacks: Vec<u64>,
    scratch: Vec<u64>,
    may_go_on: F,
}

/// Each window's points, and its ends.
fn windows_with_ends(size: Size) -> impl Iterator<Item = ([Point; 5], [Option<Point>; 2])> {
    size.windows().map(move |cells| {
        let change = |from: u8, to: u8| i32::from(to) - i32::from(from);
        let direction = (change(cells[0].row, cells[1].row), change(cells[0].col, cells[1].col));
        let ends = [-1, 5].map(|steps| size.step(cells[0], direction, steps).map(Point::from));
        (cells.map(Point::from), ends)
    })
}

fn stone_key(point: Point) -> u64 {
    mix(point.index() as u64)
}

impl<'a, R: FixedRule, F: FnMut() -> bool> ZugzwangSolver<'a, R, F> {
    /// Prepares the search, unless more than 64 points are in open windows. `may_go_on` is asked at
    /// each node.
    pub fn new(position: &Position<R>, table: &'a mut EndingTable, may_go_on: F) -> Option<Self> {
        let (size, empty) = (position.size(), position.empty_points());
        let game = mix(mix(position.rule() as u64) ^ u64::from(size.rows()) << 8)
            ^ u64::from(size.cols()) << 32;
        let (mut points, mut windows) = (Vec::new(), Vec::new());
        for (number, (cells, ends)) in windows_with_ends(size).enumerate() {
            for colour in Colour::BOTH {
                if cells.iter().any(|&point| position.stones(colour.opponent()).contains(point)) {
                    continue;
                }
                let key = mix(game ^ (2 * number + colour.index()) as u64);
                let mut window = OpenWindow { colour, needs: 0, ends, key };
                for point in cells {
                    if !empty.contains(point) {
                        window.key ^= stone_key(point);
                    } else if let Some(bit) = points.iter().position(|&known| known == point) {
                        window.needs |= 1 << bit;
                    } else {
                        window.needs |= 1_u64.checked_shl(points.len() as u32)?;
                        points.push(point);
                    }
                }
                windows.push(window);
            }
        }
        let (position, attacks, scratch) = (position.clone(), Vec::new(), Vec::new());
        Some(Self {
            position,
            points,
            windows,
            start: 0,
            table,
            nodes: 0,
            attacks,
            scratch,
            may_go_on,
        })
    }

    /// Whether `attacker` can force a win. A draw is enough for the other side.
    fn wins(&mut self, attacker: Colour) -> Result<bool, Exhausted> {
        if !(self.may_go_on)() {
            return Err(Exhausted);
        }
        self.nodes += 1;
        let mover_attacks = self.position.to_move() == attacker;
        match quick_result(&self.position) {
            QuickResult::Win(_) => return Ok(mover_attacks),
            QuickResult::Loss(_) => return Ok(!mover_attacks),
            QuickResult::Block(block) => return self.wins_after(block, attacker),
            QuickResult::EitherBlock(_) | QuickResult::Unsettled => {}
        }
        let survey = self.survey();
        if !self.position.has_move() || self.can_be_blocked(attacker, &survey) {
            return Ok(false);
        }
        let hash = mix(survey.hash ^ attacker.index() as u64);
        if let Some(wins) = self.table.probe(hash) {
            return Ok(wins);
        }
        let nodes_before = self.nodes;
        let wins = self.good_move(attacker, &survey)?.is_some() == mover_attacks;
        self.table.store(hash, wins, self.nodes - nodes_before);
        Ok(wins)
    }

    fn wins_after(&mut self, point: Point, attacker: Colour) -> Result<bool, Exhausted> {
        let (mover, start, end) = (self.position.to_move(), self.start, self.windows.len());
        let bit = self.points.iter().position(|&known| known == point).map_or(0, |bit| 1 << bit);
        for index in start..end {
            let window = self.windows[index];
            if window.needs & bit == 0 {
                self.windows.push(window);
            } else if window.colour == mover {
                let key = window.key ^ stone_key(point);
                self.windows.push(OpenWindow { needs: window.needs ^ bit, key, ..window });
            }
        }
        self.start = end;
        self.position.make(point);
        let wins = self.wins(attacker);
        self.position.unmake();
        self.start = start;
        self.windows.truncate(end);
        wins
    }

    /// A move that wins if the mover is the attacker, or else one that does not lose.
    fn good_move(&mut self, attacker: Colour, survey: &Survey) -> Result<Option<Point>, Exhausted> {
        let mover_attacks = self.position.to_move() == attacker;
        let moves = match quick_result(&self.position) {
            QuickResult::Win(win) => return Ok(Some(win.first)),
            QuickResult::Loss(_) => return Ok(None),
            QuickResult::Block(block) => vec![block],
            QuickResult::EitherBlock(blocks) => blocks.to_vec(),
            QuickResult::Unsettled => self.moves(survey),
        };
        for point in moves {
            if self.wins_after(point, attacker)? == mover_attacks {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// The moves to try, the heaviest first and a pass last.
    fn moves(&self, survey: &Survey) -> Vec<Point> {
        let in_play: PointSet = bits(survey.in_play).map(|bit| self.points[bit as usize]).collect();
        let moves =
            forced_replies(&self.position).unwrap_or_else(|| self.position.allowed(in_play));
        let mut weights = [0; 64];
        for window in self.open_windows().iter().filter(|window| self.is_live(window)) {
            bits(window.needs).for_each(|bit| weights[bit as usize] += weight(window.needs));
        }
        let mut order: Vec<_> = bits(survey.in_play).map(|bit| bit as usize).collect();
        order.sort_by_key(|&bit| (Reverse(weights[bit]), self.points[bit]));
        let ordered = order.into_iter().map(|bit| self.points[bit]);
        let pass = (self.position.empty_points() - in_play).first();
        let pass = pass.filter(|_| self.passes(survey) > 0 || in_play.is_empty());
        ordered.filter(|&point| moves.contains(point)).chain(pass).collect()
    }

    fn open_windows(&self) -> &[OpenWindow] {
        &self.windows[self.start..]
    }

    fn has_stone(&self, end: Option<Point>, colour: Colour) -> bool {
        end.is_some_and(|end| self.position.stones(colour).contains(end))
    }

    /// Whether filling `window` could still win.
    fn is_live(&self, window: &OpenWindow) -> bool {
        let (rule, OpenWindow { colour, ends, .. }) = (self.position.rule(), *window);
        if ends.iter().all(|&end| self.has_stone(end, colour.opponent())) {
            return rule.blocked_line_wins(colour, 5);
        }
        rule.line_wins(colour, 6) || !ends.iter().any(|&end| self.has_stone(end, colour))
    }

    fn survey(&self) -> Survey {
        let (mut survey, mut restricted) = (Survey::default(), 0);
        for &OpenWindow { colour, needs, ends, key } in self.open_windows() {
            survey.hash = survey.hash.wrapping_add(mix(key));
            survey.in_play |= needs;
            // A foul takes two windows, or one with room for a sixth stone.
            if self.position.restricts(colour) {
                let is_shut =
                    |&end: &Option<_>| end.is_none() || self.has_stone(end, colour.opponent());
                survey.foulable |=
                    if ends.iter().all(is_shut) { needs & restricted } else { needs };
                restricted |= needs;
            }
        }
        let turn = 2 * self.passes(&survey) + self.position.to_move().index();
        Survey { hash: survey.hash ^ mix(turn as u64), ..survey }
    }

    /// The passes that are left, as far as their number matters.
    fn passes(&self, survey: &Survey) -> usize {
        let passes = self.position.empty_count() - survey.in_play.count_ones() as usize;
        if survey.foulable == 0 { passes % 2 } else { passes }
    }

    /// Whether blocking alone stops `attacker`, on points that will never be forbidden.
    fn can_be_blocked(&mut self, attacker: Colour, survey: &Survey) -> bool {
        let mut attacks = std::mem::take(&mut self.attacks);
        attacks.clear();
        let own = self.open_windows().iter().filter(|window| window.colour == attacker);
        attacks.extend(own.filter(|window| self.is_live(window)).map(|window| window.needs));
        self.attacks = attacks;
        let may_be_barred = self.position.restricts(attacker.opponent())
            && self.attacks.iter().any(|needs| needs & survey.foulable != 0);
        !may_be_barred
            && can_be_blocked(&self.attacks, self.position.to_move() == attacker, &mut self.scratch)
    }
}

impl<R: FixedRule, F: FnMut() -> bool> Ending for ZugzwangSolver<'_, R, F> {
    fn winning_move(&mut self) -> Result<Option<Point>, Exhausted> {
        let mover = self.position.to_move();
        if self.wins(mover)? { self.good_move(mover, &self.survey()) } else { Ok(None) }
    }

    fn safe_move(&mut self) -> Result<Option<Point>, Exhausted> {
        self.good_move(self.position.to_move().opponent(), &self.survey())
    }

    fn loses(&mut self, point: Point) -> Result<bool, Exhausted> {
        self.wins_after(point, self.position.to_move().opponent())
    }
}
