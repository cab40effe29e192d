//! Plays one strategy against every reply.

use std::collections::HashMap;

use super::field::{EMPTY, Field, OPPONENT, PROVER};
use super::memory::Memory;
use super::pairs::check_pairs;
use super::rejection::{Result, reject, require};
use super::zone::Zone;
use crate::game::{Cell, Outcome, Size, Symmetry};
use crate::proof::certificate::Certificate;
use crate::proof::node::{Link, Reply, Step, StrategyNode};

/// No sound strategy is this deep, since each step fills a cell or finds it filled.
pub const MOST_DEPTH: usize = 1000;

/// The fours that one step has blocked, which may come in any order.
#[derive(Default)]
struct Blocked {
    /// Each four so far, and its block.
    fours: Vec<[usize; 2]>,
    /// The zones found, by those in sorted order.
    zones: HashMap<Vec<[usize; 2]>, Zone>,
}

pub struct Checker<'a> {
    certificate: &'a Certificate<'a>,
    size: Size,
    field: Field,
    memory: Memory,
    /// The moves that led here, with `None` for a pass. An error leaves them in place.
    line: Vec<Option<Cell>>,
    pub steps: u64,
    /// Whether the first replies with this answer are for this checker.
    takes: &'a dyn Fn(Link) -> bool,
    progress: &'a dyn Fn(u64),
}

impl<'a> Checker<'a> {
    pub fn new(
        certificate: &'a Certificate<'a>,
        field: Field,
        steps: u64,
        takes: &'a dyn Fn(Link) -> bool,
        progress: &'a dyn Fn(u64),
    ) -> Self {
        let (size, memory) = (certificate.board.size(), Memory::default());
        Self { certificate, size, field, memory, line: Vec::new(), steps, takes, progress }
    }

    /// Where an error arose.
    pub fn place(&self) -> String {
        let word = |cell: &Option<Cell>| cell.map_or(" pass".into(), |cell| format!(" {cell}"));
        let moves: String = self.line.iter().map(word).collect();
        if moves.is_empty() { moves } else { format!(" after{moves}") }
    }

    /// A proof that begins on the opponent's turn.
    pub fn wait(&mut self, root: Link) -> Result<Zone> {
        let Link::Node(offset) = root else { reject!("it has a gap at the first move") };
        match self.certificate.node(offset)? {
            StrategyNode::Step(step) if step.cell.is_none() => {
                self.opponents_turn(&step, &mut Blocked::default())
            }
            _ => reject!("it moves out of turn"),
        }
    }

    /// Checks that the prover, who is to move, gets its result by following `link`.
    pub fn turn(&mut self, link: Link) -> Result<Zone> {
        if let Some(five) = self.field.five() {
            return Ok(Zone::of_five(&self.field, five));
        }
        let offset = match link {
            Link::Five => reject!("there is no five to make"),
            Link::Gap | Link::Finish => reject!("it has a gap"),
            Link::Node(offset) => offset,
        };
        if let Some(zone) = self.memory.zone_of(offset, &self.field) {
            return Ok(zone);
        }
        require!(self.line.len() < MOST_DEPTH, "it is more than {MOST_DEPTH} moves deep");
        let before = self.steps;
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 14) {
            (self.progress)(self.steps);
        }
        let zone = match self.certificate.node(offset)? {
            StrategyNode::Step(step) => self.step(&step),
            StrategyNode::Pairs(pairs) => {
                require!(self.certificate.claim == Outcome::Draw, "blocking cannot win");
                check_pairs(&self.field, self.size, &pairs)
            }
            StrategyNode::Blockade(_) => reject!("only a whole strategy can be a blockade"),
            StrategyNode::Edit(_) => reject!("it is a book's, whose gaps must be filled first"),
        }?;
        self.memory.keep(offset, &zone, &self.field, self.steps - before);
        Ok(zone)
    }

    fn step(&mut self, step: &Step) -> Result<Zone> {
        let Some(cell) = step.cell else { reject!("it has no move") };
        let index = self.size.index(cell);
        self.line.push(Some(cell));
        let zone = match self.field.stones[index] {
            PROVER => self.turn(step.otherwise)?,
            OPPONENT => reject!("that cell is occupied"),
            _ => self.play(index, step, &mut Blocked::default())?,
        };
        self.line.pop();
        Ok(zone)
    }

    /// Plays the prover's stone on `index`, and answers the replies as `step` does.
    fn play(&mut self, index: usize, step: &Step, blocked: &mut Blocked) -> Result<Zone> {
        self.field.put(index, PROVER);
        let zone = self.opponents_turn(step, blocked)?;
        self.field.take(index);
        Ok(zone.before_provers_move(index))
    }

    /// Tries each move that is listed or that could spoil the answer to a pass.
    fn opponents_turn(&mut self, step: &Step, blocked: &mut Blocked) -> Result<Zone> {
        let is_first = self.line.len() <= 1;
        self.line.push(None);
        let after_pass = self.by_default(step)?;
        self.line.pop();

        let mut tried = after_pass.spoilers(&self.field);
        tried.extend(step.replies.iter().map(|reply| self.size.index(reply.cell)));
        tried.sort_unstable();
        tried.dedup();
        let mut zone = after_pass.before_pass();
        for index in tried {
            let listed = step.reply(self.field.cell(index));
            if self.field.stones[index] != EMPTY {
                listed.inspect(|_| zone.rely_on_stone(&self.field, index));
            } else if !is_first || (self.takes)(listed.map_or(step.otherwise, |reply| reply.link)) {
                zone.narrow_to(&self.reply(index, step, listed, blocked)?);
            }
        }
        Ok(zone)
    }

    fn reply(
        &mut self,
        index: usize,
        step: &Step,
        listed: Option<Reply>,
        blocked: &mut Blocked,
    ) -> Result<Zone> {
        self.line.push(Some(self.field.cell(index)));
        self.field.put(index, OPPONENT);
        let opponent = self.field.prover.opponent();
        require!(self.field.opponents_line(index, 5).is_none(), "{opponent} has five");
        let four = self.field.opponents_line(index, 4);
        let zone = match (listed, four) {
            (Some(reply), _) if reply.symmetry != 0 => self.turned(reply),
            (Some(reply), _) => self.turn(reply.link),
            (None, Some(four)) if step.blocks_fours && self.field.five().is_none() => {
                self.block(index, four, step, blocked)
            }
            (None, _) => self.by_default(step),
        }?;
        self.field.take(index);
        self.line.pop();
        Ok(zone.before_opponents_move(index))
    }

    /// Follows the default link, which a step that blocks fours does only where there is none.
    fn by_default(&mut self, step: &Step) -> Result<Zone> {
        let zone = self.turn(step.otherwise)?;
        let would_block = step.blocks_fours && self.field.five().is_none();
        Ok(if would_block { zone.with_no_four(&self.field) } else { zone })
    }

    /// Blocks the four that `index` has made in `window`, and waits again.
    fn block(
        &mut self,
        index: usize,
        window: usize,
        step: &Step,
        blocked: &mut Blocked,
    ) -> Result<Zone> {
        let block = self.field.hole_in(window).expect("a four has a hole");
        self.steps += 1;
        blocked.fours.push([index, block]);
        let mut key = blocked.fours.clone();
        key.sort_unstable();
        let after_block = if let Some(zone) = blocked.zones.get(&key) {
            zone.clone()
        } else {
            self.line.push(Some(self.field.cell(block)));
            self.field.put(block, PROVER);
            let zone = self.opponents_turn(step, blocked)?;
            self.field.take(block);
            self.line.pop();
            blocked.zones.insert(key, zone.clone());
            zone
        };
        blocked.fours.pop();
        let mut zone = after_block.before_provers_move(block);
        // With one of its stones missing, the move would be no four, and would not be blocked.
        for stone in self.field.windows[window] {
            zone.rely_on_stone(&self.field, stone);
        }
        Ok(zone)
    }

    fn turned(&mut self, reply: Reply) -> Result<Zone> {
        let symmetry = Symmetry::all(self.size).nth(reply.symmetry.into());
        let symmetry = symmetry.expect("the reader checks the number");
        let Some(turned) = self.field.turned(self.size, symmetry) else {
            reject!("that turn of the board moves its lines")
        };
        let field = std::mem::replace(&mut self.field, turned);
        self.turn(reply.link)?;
        self.field = field;
        Ok(Zone::of_this_position_alone(&self.field))
    }
}
