//! The network's second layer. Each live window adds up the vectors of its points, and so sees
//! the threats that two moves would make together.

use std::slice::{Iter, IterMut};

use super::accumulator::Accumulator;
use super::features::{PLACES, TILES, place};
use super::layout::{LANES, POINT_WIDTH, SUMMARY_DIVISOR};
use super::network::{Vector, WindowBiases, WindowReaders};
use super::windows::{LiveWindows, STEPS};
use crate::game::{Colour, Size};
use crate::position::{FixedRule, Point, PointSet, Position, boxed_array};
use crate::simd::Aligned;

type Lanes = [i8; LANES];
/// A power of two of them, which spares a bounds check.
type Tiles = [Aligned<[u8; POINT_WIDTH]>; TILES.next_power_of_two()];

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Output(Lanes);

/// A window is live for one colour at most, and the largest board has so many.
const MOST_WINDOWS: usize = {
    let (side, starts) = (Size::MAX_SIDE as usize, Size::MAX_SIDE as usize - 4);
    2 * starts * (side + starts)
};

pub struct WindowLayer {
    /// The hash of the position that the rest is for. The value and the policy often ask in turn.
    hash: Option<u64>,
    /// Of white's windows and then of black's, in the order of their listing.
    outputs: Box<[Output; MOST_WINDOWS]>,
    tiles: Tiles,
    summary: Aligned<[[i8; POINT_WIDTH]; 2]>,
    /// What its windows tell each point. It is right only for the moves last spread to.
    messages: Box<[Vector; PLACES]>,
}

/// One colour's half of a vector.
#[inline(always)]
fn half<T>(vector: &[T; POINT_WIDTH], colour: Colour) -> &[T; LANES] {
    &vector.as_chunks().0[colour.index()]
}

#[inline(always)]
fn half_mut<T>(vector: &mut [T; POINT_WIDTH], colour: Colour) -> &mut [T; LANES] {
    &mut vector.as_chunks_mut().0[colour.index()]
}

#[inline(always)]
fn saturating_sum(mut sum: Lanes, other: &Lanes) -> Lanes {
    for i in 0..LANES {
        sum[i] = sum[i].saturating_add(other[i]);
    }
    sum
}

/// One colour's windows, on their way into the pools.
struct Pass<'a> {
    owner: Colour,
    windows: &'a LiveWindows,
    points: &'a [Vector; PLACES],
    biases: &'a WindowBiases,
    tiles: &'a mut Tiles,
    highest: Lanes,
    total: [u16; LANES],
}

impl<'a> Pass<'a> {
    #[inline(always)]
    fn new(
        owner: Colour,
        windows: &'a LiveWindows,
        points: &'a [Vector; PLACES],
        readers: &'a WindowReaders,
        tiles: &'a mut Tiles,
    ) -> Self {
        let biases = &*readers.biases;
        Self { owner, windows, points, biases, tiles, highest: [0; LANES], total: [0; LANES] }
    }

    /// Reads every window, and writes its owner's halves of the `summary`.
    #[inline(always)]
    fn run(mut self, outputs: &mut IterMut<'_, Output>, summary: &mut [[i8; POINT_WIDTH]; 2]) {
        self.read::<0>(outputs);
        self.read::<1>(outputs);
        self.read::<2>(outputs);
        self.read::<3>(outputs);
        *half_mut(&mut summary[0], self.owner) = self.highest;
        for (lane, total) in half_mut(&mut summary[1], self.owner).iter_mut().zip(self.total) {
            *lane = (total / SUMMARY_DIVISOR).min(i8::MAX as u16) as i8;
        }
    }

    #[inline(always)]
    fn read<const DIRECTION: usize>(&mut self, outputs: &mut IterMut<'_, Output>) {
        let (step, biases) = (STEPS[DIRECTION], &self.biases[DIRECTION / 2][self.owner.index()]);
        for ((site, kind), stored) in self.windows.along(DIRECTION, self.owner).zip(outputs) {
            let points = &self.points[site.first()..][..=4 * step];
            let mut output = biases[usize::from(kind)];
            for i in 0..5 {
                output = saturating_sum(output, half(&points[i * step], self.owner));
            }
            let tile = usize::from(site.tile) % self.tiles.len();
            let mut pooled = *half(&self.tiles[tile], self.owner);
            for i in 0..LANES {
                output[i] = output[i].max(0);
                self.highest[i] = self.highest[i].max(output[i]);
                pooled[i] = pooled[i].saturating_add(output[i] as u8);
            }
            for (total, lane) in self.total.iter_mut().zip(output) {
                *total = total.saturating_add((lane as u8).into());
            }
            *half_mut(&mut self.tiles[tile], self.owner) = pooled;
            stored.0 = output;
        }
    }
}

/// Adds half of each window's output to the messages of its points.
#[inline(always)]
fn spread<const DIRECTION: usize>(
    windows: &LiveWindows,
    owner: Colour,
    outputs: &mut Iter<'_, Output>,
    messages: &mut [Vector; PLACES],
) {
    let step = STEPS[DIRECTION];
    for ((site, _), &Output(mut message)) in windows.along(DIRECTION, owner).zip(outputs) {
        for lane in &mut message {
            *lane = (*lane as u8 / 2) as i8;
        }
        let messages = &mut messages[site.first()..][..=4 * step];
        for i in 0..5 {
            let sum = half_mut(&mut messages[i * step], owner);
            *sum = saturating_sum(*sum, &message);
        }
    }
}

impl WindowLayer {
    pub fn new() -> Self {
        Self {
            hash: None,
            outputs: boxed_array(Output([0; LANES])),
            tiles: [Aligned([0; POINT_WIDTH]); _],
            summary: Aligned([[0; POINT_WIDTH]; 2]),
            messages: boxed_array(Aligned([0; POINT_WIDTH])),
        }
    }

    /// `accumulator` must have caught up with `position`, whose mover `readers` are for.
    #[inline(always)]
    pub fn catch_up(
        &mut self,
        readers: &WindowReaders,
        accumulator: &mut Accumulator,
        position: &Position<impl FixedRule>,
    ) {
        if self.hash.replace(position.hash()) == Some(position.hash()) {
            return;
        }
        let (windows, points) = accumulator.windows();
        self.tiles[..TILES].fill(Aligned([0; POINT_WIDTH]));
        let mut outputs = self.outputs.iter_mut();
        // As a loop, this would spend a register on the colour, and there is none to spare.
        let (tiles, summary) = (&mut self.tiles, &mut self.summary);
        Pass::new(Colour::White, windows, points, readers, tiles).run(&mut outputs, summary);
        Pass::new(Colour::Black, windows, points, readers, tiles).run(&mut outputs, summary);
    }

    /// Each lane's highest output, and then its share of the total.
    #[inline(always)]
    pub fn summary(&self) -> &[i8] {
        self.summary.as_flattened()
    }

    /// Half the sum of the windows whose middles are in four tiles.
    #[inline(always)]
    pub fn block(&self, [a, b, c, d]: [usize; 4]) -> [i8; POINT_WIDTH] {
        let (a, b, c, d) = (self.tiles[a], self.tiles[b], self.tiles[c], self.tiles[d]);
        let mut block = [0; POINT_WIDTH];
        for i in 0..POINT_WIDTH {
            let sum = a[i].saturating_add(b[i]).saturating_add(c[i].saturating_add(d[i]));
            block[i] = (sum / 2) as i8;
        }
        block
    }

    /// Gives each of `moves` half the sum of its windows.
    #[inline(always)]
    pub fn spread_to(&mut self, windows: &LiveWindows, moves: PointSet) {
        for point in moves.in_bulk() {
            self.messages[place(point)].0 = [0; POINT_WIDTH];
        }
        let mut outputs = self.outputs.iter();
        for owner in Colour::BOTH {
            spread::<0>(windows, owner, &mut outputs, &mut self.messages);
            spread::<1>(windows, owner, &mut outputs, &mut self.messages);
            spread::<2>(windows, owner, &mut outputs, &mut self.messages);
            spread::<3>(windows, owner, &mut outputs, &mut self.messages);
        }
    }

    #[inline(always)]
    pub fn message(&self, point: Point) -> &[i8; POINT_WIDTH] {
        &self.messages[place(point)]
    }
}
