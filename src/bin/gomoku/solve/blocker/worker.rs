//! One thread's depth-first search. All threads search the same tree, and each puts off the moves
//! that another is at.
//!
//! Every result has a relevance zone. A block that holds also answers the moves outside its zone,
//! and after one that fails, only the blocks inside its zone are left to try.

use std::cmp::Reverse;
use std::sync::atomic::Ordering;

use gomoku::internals::proof::{
    Bits, Block, Blockade, MOST_BITS, Method, has_two, members, pairing, shortfall, union,
};

use super::Blocker;
use super::game::{ByCell, Game, key_of};
use super::store::Known::{self, Fails, Holds};
use crate::shard::Shard;
use crate::solve::search::Stage;

/// How many of the opponent's first turns the threads share out, and tell of.
const SHARED_TURNS: usize = 4;
/// A blockade that took this many turns to find lists all its cells, so that a later run knows it.
const WORTH_KNOWING: u64 = 32;
/// How many of the most dangerous cells are weighed as blocks, and how many if none is near a pairing.
const BLOCKS: usize = 14;
const BLOCKS_FAR_OFF: usize = 6;
const FAR_OFF: u32 = 5;
/// What a cell that a pairing lacks adds to the danger of a game, in 32nds.
const SHORTFALL_DANGER: u32 = 4;
const PAIRING_TRIES: u32 = 60;

/// Each function gives `None` if the search is stopped, or has done only its shard.
pub struct Worker<'a> {
    blocker: &'a Blocker,
    /// Whether its line is the one that is shown.
    is_shown: bool,
    /// The opponent's moves so far and their blocks.
    path: Vec<[usize; 2]>,
    turns: u64,
    holes: Vec<Bits>,
}

impl<'a> Worker<'a> {
    pub fn new(blocker: &'a Blocker, is_shown: bool) -> Self {
        Self { blocker, is_shown, path: Vec::new(), turns: 0, holes: Vec::new() }
    }

    /// The result with the opponent to move.
    pub fn hold(&mut self, game: &Game) -> Option<Known<u32>> {
        let (store, key) = (&self.blocker.store, game.key());
        store.get(key).or_else(|| {
            let result = game.vcf().map(Fails).or_else(|| self.answer_every_move(game));
            result.inspect(|&result| store.keep(key, result))
        })
    }

    fn answer_every_move(&mut self, game: &Game) -> Option<Known<u32>> {
        (!self.blocker.stop.load(Ordering::Relaxed)).then_some(())?;
        self.blocker.turns.fetch_add(1, Ordering::Relaxed);
        let (cells, before, is_first) = (game.cells(), self.turns, self.path.is_empty());
        self.turns += 1;
        let distinct = if is_first { self.blocker.distinct_moves(game) } else { cells };
        let shard = if is_first { self.blocker.shard } else { Shard::WHOLE };
        let moves = by_danger(distinct, &game.dangers()).into_iter().enumerate();
        let mut moves: Vec<_> = moves.filter(|it| shard.has(it.0)).map(|it| (it.1, true)).collect();
        let (mut left, mut answers, mut next) = (distinct, Vec::<(Bits, Block)>::new(), 0);
        while let Some(&(cell, may_wait)) = moves.get(next) {
            next += 1;
            if left & 1 << cell == 0 {
                continue;
            }
            let after = game.after_opponents(cell);
            let claim = (self.path.len() < SHARED_TURNS).then(|| after.key());
            if claim.is_some_and(|key| !self.blocker.busy.lock().insert(key)) && may_wait {
                moves.push((cell, false));
                continue;
            }
            self.show(distinct, left);
            let result = self.block(&after, cell, answers.last().map(|&(_, block)| block));
            claim.inspect(|key| _ = self.blocker.busy.lock().remove(key));
            match result? {
                Holds(zone, block) => {
                    left &= zone;
                    answers.push((zone, block));
                }
                Fails(zone) => return Some(Fails(zone | 1 << cell)),
            }
        }
        (left == 0).then_some(())?;
        let needed = answers.iter().fold(0, |all, (zone, _)| all | zone);
        let cells = if is_first || self.turns - before >= WORTH_KNOWING { cells } else { needed };
        let method = Method::Answers(moves_of(&answers, cells));
        Some(Holds(
            cells,
            self.blocker.store.write(Blockade { cells, windows: game.windows, method }),
        ))
    }

    /// The result after the opponent's move on `cell`. `last` answered the move before.
    fn block(&mut self, game: &Game, cell: usize, last: Option<Block>) -> Option<Known<Block>> {
        let fives = game.holes.iter().filter(|&&it| !has_two(it)).fold(0, |all, five| all | five);
        if has_two(fives) {
            return Some(Fails(fives));
        }
        if let Some(Block { cell: block, next: None }) = last
            && usize::from(block) != cell
            && let Some(paired) = self.pair_after(game, block.into())
        {
            return Some(paired);
        }
        let mut zone = if fives == 0 { game.vcf().unwrap_or(0) } else { fives };
        let mut useful = if zone == 0 { game.cells() } else { zone };
        let blocks = match self.ranked_blocks(game, useful) {
            Ok(blocks) => blocks,
            Err(paired) => return Some(paired),
        };
        let (mut keys, key): (ByCell<u64>, _) = ([0; _], game.key());
        for &holes in &game.holes {
            let own = key_of(holes);
            members(holes).for_each(|hole| keys[hole] ^= own);
        }
        // Most blocks are about as good as each other, so one into a known game saves the most.
        for (is_known, block) in
            [true, false].into_iter().flat_map(|it| blocks.iter().map(move |&block| (it, block)))
        {
            let result = match is_known {
                _ if useful & 1 << block == 0 => None,
                true => self.blocker.store.get(key ^ keys[block]),
                false => {
                    self.path.push([cell, block]);
                    let result = self.hold(&game.after_block(block));
                    self.path.pop();
                    Some(result?)
                }
            };
            match result {
                Some(Holds(cells, next)) => {
                    return Some(Holds(
                        cells | 1 << block,
                        Block { cell: block as u8, next: Some(next) },
                    ));
                }
                Some(Fails(cells)) => (useful, zone) = (useful & cells, zone | cells),
                None => {}
            }
        }
        Some(Fails(zone))
    }

    /// `cells`, those first that leave least danger and come nearest to a pairing, unless one makes it.
    fn ranked_blocks(&mut self, game: &Game, cells: Bits) -> Result<Vec<usize>, Known<Block>> {
        let dangers = game.dangers();
        let (mut blocks, mut costs, mut least) =
            (by_danger(cells, &dangers), [i32::MAX; MOST_BITS], u32::MAX);
        for (rank, &block) in blocks.iter().enumerate().take(BLOCKS) {
            if rank >= BLOCKS_FAR_OFF && least >= FAR_OFF {
                break;
            }
            game.holes_after_block(block, &mut self.holes);
            let lacking = shortfall(&self.holes);
            // The count may be one too high, where runs can be parted in other ways.
            if let Some(paired) = (lacking <= 1).then(|| self.pair_after(game, block)).flatten() {
                return Err(paired);
            }
            least = least.min(lacking);
            costs[block] = (SHORTFALL_DANGER * lacking) as i32 - dangers[block] as i32;
        }
        blocks.sort_by_key(|&block| costs[block]);
        Ok(blocks)
    }

    fn pair_after(&mut self, game: &Game, block: usize) -> Option<Known<Block>> {
        game.holes_after_block(block, &mut self.holes);
        let pairs = pairing(&self.holes, PAIRING_TRIES)?;
        Some(Holds(union(&pairs) | 1 << block, Block { cell: block as u8, next: None }))
    }

    fn show(&self, moves: Bits, left: Bits) {
        if self.is_shown && self.path.len() < SHARED_TURNS {
            let cell = |index| self.blocker.size.cells().nth(index);
            let mut line = self.blocker.line.lock();
            line.truncate(self.path.len());
            line.push(Stage {
                moves: self.path.last().map_or([None; 2], |moves| moves.map(cell)),
                answered: (moves & !left).count_ones() as usize,
                replies: moves.count_ones() as usize,
            });
        }
    }
}

fn by_danger(cells: Bits, dangers: &ByCell<u32>) -> Vec<usize> {
    let mut cells: Vec<usize> = members(cells).collect();
    cells.sort_by_key(|&cell| Reverse(dangers[cell]));
    cells
}

/// The moves among `left` that each block answers, from the zones in which the blocks hold.
fn moves_of(answers: &[(Bits, Block)], mut left: Bits) -> Vec<(Bits, Block)> {
    let mut groups: Vec<(Bits, Block)> = Vec::new();
    for &(zone, block) in answers {
        match groups.iter_mut().find(|(_, known)| *known == block) {
            Some((moves, _)) => *moves |= left & !zone,
            None => groups.push((left & !zone, block)),
        }
        left &= zone;
    }
    groups.retain(|&(moves, _)| moves != 0);
    groups
}
