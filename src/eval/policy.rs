//! The network's ranking of moves: a quick logit for each, and a second stage for the likely ones.

use super::accumulator::Accumulator;
use super::features::MoveTerms;
use super::layout::{CLOSE_UP_GAP, CONTEXT_WIDTH};
use super::network::Network;
use super::window_layer::WindowLayer;
use crate::position::{FixedRule, Point, PointSet, Position, SLOTS};
use crate::simd::{GROUP, Kernels, Task};

/// A move and its policy logit, in one number that sorts by the logit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RankedMove(pub(crate) i32);

impl RankedMove {
    /// Packs the two.
    #[inline(always)]
    pub fn new(point: Point, logit: i32) -> Self {
        Self(logit * SLOTS as i32 + point.index() as i32)
    }

    /// The same move, with `bonus` added to its logit.
    #[must_use]
    #[inline(always)]
    pub fn plus(self, bonus: i32) -> Self {
        Self(self.0 + bonus * SLOTS as i32)
    }

    /// The move.
    #[inline(always)]
    pub fn point(self) -> Point {
        Point::from_index(self.0 as usize % SLOTS)
    }

    /// The logit, in 256ths.
    #[inline(always)]
    pub fn logit(self) -> i32 {
        self.0 >> SLOTS.ilog2()
    }
}

pub struct Policy<'a, R> {
    pub network: &'a Network,
    pub accumulator: &'a mut Accumulator,
    pub windows: &'a mut WindowLayer,
    pub position: &'a Position<R>,
    pub moves: PointSet,
    pub ranked: &'a mut Vec<RankedMove>,
}

#[inline(always)]
fn highest_logit(ranked: &[RankedMove]) -> i32 {
    ranked.iter().copied().fold(RankedMove(i32::MIN), Ord::max).logit()
}

impl<R: FixedRule> Task for Policy<'_, R> {
    type Output = i32;

    #[inline(always)]
    fn run(self, kernels: impl Kernels) -> i32 {
        let Self { network, accumulator, windows, position, moves, ranked } = self;
        accumulator.catch_up(network, position);
        let readers = network.readers(position);
        let window_readers = readers.windows.as_deref();

        // What the whole board adds to each stage's hidden layer.
        let mut inputs = [0; CONTEXT_WIDTH];
        accumulator.describe(position, &mut inputs);
        let context = readers.context.add_coarsely(kernels, &inputs, [0; GROUP]);
        let mut context = readers.moves.add_bias(context);
        let mut close_context = readers.close_move.add_bias([0; GROUP]);
        if let Some(readers) = window_readers {
            windows.catch_up(readers, accumulator, position);
            windows.spread_to(accumulator.windows().0, moves);
            let ([first, close], summary) = (&readers.context, windows.summary());
            context = first.add_products(kernels, summary, first.add_bias(context));
            context = readers.moves.add_bias(context);
            close_context = close.add_products(kernels, summary, close.add_bias(close_context));
            close_context = readers.close_move.add_bias(close_context);
        }

        let start = ranked.len();
        ranked.resize(start + moves.len(), RankedMove(0));
        let ranked = &mut ranked[start..];
        // Copies, which the compiler can keep in registers.
        let (layer, output, terms) = (readers.moves, readers.logit, MoveTerms::new(position));
        for (ranked, point) in ranked.iter_mut().zip(moves.in_bulk()) {
            let mut sums = layer.add_products(kernels, accumulator.of(point), context);
            if let Some(readers) = window_readers {
                sums = readers.moves.add_products(kernels, windows.message(point), sums);
            }
            let [a, b, c] = terms.of(point).map(|term| readers.terms[usize::from(term)]);
            *ranked = RankedMove::new(point, output.apply(kernels, sums) + a + b + c);
        }

        let least = highest_logit(ranked) - CLOSE_UP_GAP;
        for ranked in ranked.iter_mut().filter(|ranked| ranked.logit() >= least) {
            let point = ranked.point();
            let close_up = accumulator.close_up(point);
            let mut sums = close_context;
            if let Some(readers) = window_readers {
                sums = readers.close_move.add_products(kernels, windows.message(point), sums);
            }
            sums = readers.close_move.add_products(kernels, close_up.as_flattened(), sums);
            *ranked = ranked.plus(readers.close_logit.apply(kernels, sums));
        }
        highest_logit(ranked)
    }
}
