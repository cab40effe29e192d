//! What the opponent has chosen in this game, and from what.

use super::belief::ObservedMove;
use super::dice::Dice;
use super::scorer::{CellFeatures, kind};
use crate::game::Board;
use crate::position::{FixedRule, Point, PointSet, Position, SLOTS, Threat};
use crate::threats::{QuickResult, forced_replies, quick_result};

/// How many of its latest moves are looked at.
const MOVES_REMEMBERED: usize = 16;

/// The free choices of the side that is not to move on `board`.
pub fn observed_moves<R: FixedRule>(
    board: &Board,
    windows: &[[Point; 5]],
    dice: &mut Dice,
) -> Vec<ObservedMove> {
    let mut earlier = board.clone();
    let undone: Vec<_> = (0..2 * MOVES_REMEMBERED).map_while(|_| earlier.undo().ok()).collect();
    let (mut position, mut choices) = (Position::<R>::new(&earlier), Vec::new());
    for played in undone.into_iter().rev().map(Point::from) {
        if position.to_move() != board.to_move()
            && matches!(quick_result(&position), QuickResult::Unsettled)
        {
            choices.push(observe(&position, windows, played, dice));
        }
        position.make(played);
    }
    choices
}

fn observe(
    position: &Position<impl FixedRule>,
    windows: &[[Point; 5]],
    played: Point,
    dice: &mut Dice,
) -> ObservedMove {
    let mut cells = [CellFeatures::default(); SLOTS];
    for window in windows {
        let [opponents, engines] = stones_in(position, window);
        if let Some(kind) = kind(opponents, engines) {
            for point in window {
                cells[point.index()].windows[kind] += 1;
            }
        }
    }
    if let Some(defences) = forced_replies(position).filter(|it| !it.is_empty()) {
        let threats = position.counts(position.to_move().opponent());
        let reached = [Threat::WinningFour, Threat::FourThree].map(|it| threats.reach(it));
        for point in position.empty_points() - defences {
            cells[point.index()].shunned_by =
                1 + reached.iter().map(|&it| u8::from(it)).sum::<u8>();
        }
    }
    let others = (position.useful_points() - PointSet::of(played)).into_iter();
    let others: Vec<_> = others.map(|point| cells[point.index()]).collect();
    ObservedMove::new(cells[played.index()], &others, dice)
}

/// The mover's stones in `window`, and the other side's.
pub fn stones_in(position: &Position<impl FixedRule>, window: &[Point; 5]) -> [usize; 2] {
    [position.to_move(), position.to_move().opponent()].map(|colour| {
        let stones = position.stones(colour);
        window.iter().filter(|&&point| stones.contains(point)).count()
    })
}
