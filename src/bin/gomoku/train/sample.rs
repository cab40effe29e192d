//! Positions from self-play games, as the network sees them, with what it should answer.

use std::array::from_fn;
use std::iter::repeat;

use gomoku::game::{Board, Colour, Size, Symmetry};
use gomoku::internals::eval::features::{
    GLOBAL_FEATURES, MoveTerms, PLACES, global_features, place, stack, tile,
};
use gomoku::internals::eval::layout::ONE;
use gomoku::internals::eval::windows::{LiveWindows, STEPS, WINDOW_KINDS};
use gomoku::internals::position::{AnyPosition, PATTERNS, Point, PointSet};
use gomoku::internals::search::{LIKELY_WIN_RESULT, Moves, VCF_BUDGET};
use gomoku::internals::threats::vcf;

use super::game_file::SelfPlayGame;

/// How much of a position's target comes from later in the game and not from its own search.
const HINDSIGHT: f32 = 0.9;

/// A point with a stone in sight.
pub struct SeenPoint {
    /// The pattern in each direction, as white sees it. The diagonals' are numbered after all the others.
    pub patterns: [u16; 4],
    pub tile: u8,
    pub place: u16,
}

/// A live window with a stone in it.
pub struct SeenWindow {
    /// Its empty points, by their index in the sample plus one, and then zeros.
    pub points: [u16; 4],
    /// Its row among the windows' biases, where the diagonal ones' follow all the others.
    pub bias: u16,
    /// 0 if it is the mover's, and 1 if the opponent's.
    pub side: u8,
    pub tile: u8,
}

pub struct RankedPoint {
    pub place: u16,
    pub terms: [u8; 3],
}

pub struct Sample {
    pub size: Size,
    pub mover: Colour,
    pub stack: usize,
    pub points: Vec<SeenPoint>,
    pub windows: Vec<SeenWindow>,
    pub global_features: [f32; GLOBAL_FEATURES],
    /// The mover's expected result, from 0 to 1.
    pub target: f32,
    /// The same by this position's own search, with no hindsight.
    pub searched: f32,
    /// The moves to rank, with the search's choice first. Empty if there is nothing to learn.
    pub candidates: Vec<RankedPoint>,
    /// A number from 0 to just under 1, as good as random, by which a share of the samples is drawn.
    pub lot: f32,
}

/// Each turn's value for its mover, from -1 to 1: its score, blended with those that followed.
fn targets(game: &SelfPlayGame) -> Vec<f32> {
    let mut targets = vec![0.0; game.turns.len()];
    let mut later = f32::from(game.white_result);
    for (index, turn) in game.turns.iter().enumerate().rev() {
        let sign = if index % 2 == 0 { 1.0 } else { -1.0 };
        if let Some(label) = turn.label {
            let own = sign * f32::from(label.score) / 1000.0;
            // What follows a random move says nothing of the position before it.
            let is_final =
                label.best != turn.played || i32::from(label.score).abs() >= LIKELY_WIN_RESULT;
            later = if is_final { own } else { own + HINDSIGHT * (later - own) };
        }
        targets[index] = sign * later;
    }
    targets
}

/// Appends a sample for each searched position of `game`, turned by `symmetry`.
pub fn add_samples(game: &SelfPlayGame, symmetry: Symmetry, samples: &mut Vec<Sample>) {
    let mut position = AnyPosition::new(&Board::under(game.rule, game.size));
    let mut windows = LiveWindows::new(game.size);
    for (turn, target) in game.turns.iter().zip(targets(game)) {
        // The search finds a VCF for itself, and needs the value of a position that has none.
        let mut budget = VCF_BUDGET;
        if let Some(label) = turn.label
            && vcf(&mut position, &mut budget).is_none()
        {
            // In a lost position the search's choice is only the slowest loss.
            let best = (i32::from(label.score) > -LIKELY_WIN_RESULT)
                .then(|| symmetry.apply(label.best).into());
            let sample = Sample::new(&position, &windows, f32::midpoint(target, 1.0), best);
            let searched = f32::midpoint(f32::from(label.score) / 1000.0, 1.0);
            samples.push(Sample { searched, ..sample });
        }
        let played = symmetry.apply(turn.played).into();
        windows.toggle(played, position.to_move());
        position.make(played);
    }
}

/// The moves that the search asks the policy to rank.
pub fn moves_to_rank(position: &AnyPosition) -> PointSet {
    Moves::of(position, 0).map_or(PointSet::EMPTY, |moves| moves.near)
}

fn seen_windows(windows: &LiveWindows, mover: Colour, points: &[SeenPoint]) -> Vec<SeenWindow> {
    let mut indices = [0; PLACES];
    for (index, point) in (1..).zip(points) {
        indices[usize::from(point.place)] = index;
    }
    let mut seen = Vec::with_capacity(points.len());
    for (side, owner) in [(0, mover), (1, mover.opponent())] {
        let along = |direction| windows.along(direction, owner).zip(repeat(direction));
        for ((site, kind), direction) in (0..4).flat_map(along) {
            let (mut points, mut count) = ([0; 5], 0);
            for place in (0..5).map(|i| site.first() + i * STEPS[direction]) {
                points[count] = indices[place];
                count += usize::from(indices[place] != 0);
            }
            let [points @ .., _] = points;
            let bias =
                ((direction / 2 * 2 + usize::from(side)) * WINDOW_KINDS) as u16 + u16::from(kind);
            seen.push(SeenWindow { points, bias, side, tile: site.tile });
        }
    }
    seen
}

impl Sample {
    pub fn new(
        position: &AnyPosition,
        windows: &LiveWindows,
        target: f32,
        best: Option<Point>,
    ) -> Self {
        let seen_point = |point: Point| SeenPoint {
            patterns: from_fn(|direction| {
                (direction / 2 * PATTERNS + position.patterns(point)[direction].index()) as u16
            }),
            tile: tile(point) as u8,
            place: place(point) as u16,
        };
        let terms = MoveTerms::new(position);
        let candidate =
            |point: Point| RankedPoint { place: place(point) as u16, terms: terms.of(point) };
        let mut moves = moves_to_rank(position);
        let best = best.filter(|&best| moves.contains(best) && moves.len() > 1);
        let candidates = best.map(|best| {
            moves.remove(best);
            [best].into_iter().chain(moves).map(candidate).collect()
        });
        let points: Vec<_> = position.points_in_sight().into_iter().map(seen_point).collect();
        Self {
            size: position.size(),
            mover: position.to_move(),
            stack: stack(position),
            windows: seen_windows(windows, position.to_move(), &points),
            points,
            global_features: global_features(position).map(|fact| f32::from(fact) / ONE as f32),
            target,
            searched: target,
            candidates: candidates.unwrap_or_default(),
            lot: f32::from(position.hash() as u16) / 65536.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku::game::{Cell, Rule};

    use super::super::game_file::{Label, Turn};
    use super::*;

    #[test]
    fn hindsight_stops_at_a_random_move() {
        let turn = |col, best, score| Turn {
            played: Cell::new(0, col),
            label: Some(Label { best: Cell::new(0, best), score }),
        };
        let turns = vec![turn(0, 4, -200), turn(1, 1, 0), turn(2, 2, 0)];
        let targets = targets(&SelfPlayGame {
            rule: Rule::Freestyle,
            size: "9x9".parse().unwrap(),
            white_result: 1,
            turns,
        });
        for (target, expected) in targets.into_iter().zip([-0.2, -HINDSIGHT * HINDSIGHT, HINDSIGHT])
        {
            assert!((target - expected).abs() < 1e-6, "{target} for {expected}");
        }
    }
}
