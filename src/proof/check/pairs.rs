//! Checks a pairing: the prover will get a cell of each pair, so a window that holds one is no danger.

use super::field::{EMPTY, Field, OPPONENT, PROVER};
use super::rejection::{Result, require};
use super::zone::Zone;
use crate::game::{Cell, Size};

/// The zone of `pairs`, with the prover to move.
pub fn check_pairs(field: &Field, size: Size, pairs: &[[Cell; 2]]) -> Result<Zone> {
    let mut partners = vec![None; size.area()];
    let (mut free, mut owed) = (Vec::new(), 0);
    for pair in pairs {
        let [a, b] = pair.map(|cell| size.index(cell));
        let is_new = partners[a].replace(b).is_none() && partners[b].replace(a).is_none();
        require!(is_new, "two pairs share a cell");
        let stones = [a, b].map(|index| field.stones[index]);
        if !stones.contains(&PROVER) {
            owed += stones.into_iter().filter(|&stone| stone == OPPONENT).count();
            free.extend([a, b].into_iter().filter(|&index| field.stones[index] == EMPTY));
        }
    }
    // The prover is to move, so it can answer one stone.
    require!(owed <= 1, "more than one paired cell is taken");
    for window in field.opponents_windows() {
        let has_pair = |&index: &usize| partners[index].is_some_and(|p| window.contains(&p));
        let [from, to] = [0, 4].map(|end| field.cell(window[end]));
        require!(window.iter().any(has_pair), "no pair blocks the line from {from} to {to}");
    }
    Ok(Zone::of_pairs(field, &free))
}
