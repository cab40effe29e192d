//! The policy's layers, forward and back.

use gomoku::internals::eval::layout::{
    CLOSE_LOGIT, CLOSE_MOVE, CLOSE_UP_GAP, CLOSE_UP_WIDTH, CONTEXT, CONTEXT_WIDTH, LOGIT, MOVE,
    ONE, POINT_WIDTH, SUMMARY_WIDTH, TERMS, WINDOW_CLOSE_MOVE, WINDOW_CONTEXT, WINDOW_MOVE,
};
use gomoku::internals::simd::GROUP;

use super::matrix::{Matrix, activate, add, prefix, through_activation};
use super::points::Points;
use super::sample::Sample;
use super::windows::Windows;

/// A move less likely than this is too costly to learn from for what it teaches.
const NEGLIGIBLE: f32 = 0.003;

pub struct PolicyHead<'a> {
    context: Matrix<CONTEXT_WIDTH, GROUP>,
    moves: Matrix<POINT_WIDTH, GROUP>,
    logit: Matrix<GROUP, 1>,
    close_move: Matrix<CLOSE_UP_WIDTH, GROUP>,
    close_logit: Matrix<GROUP, 1>,
    window_context: Matrix<SUMMARY_WIDTH, { 2 * GROUP }>,
    window_moves: Matrix<POINT_WIDTH, GROUP>,
    window_close_move: Matrix<POINT_WIDTH, GROUP>,
    terms: &'a [f32],
    terms_gradient: Vec<f32>,
}

#[inline(always)]
fn highest(logits: &[f32]) -> f32 {
    logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top })
}

/// How much the policy's loss counts against the value's, with which it shares the patterns' vectors,
/// where the search found a result higher than the value by `rise`.
///
/// This makes an optimistic policy. A search gains little from being shown a move that
/// bears the value out, and much from one that the value overlooks.
#[inline(always)]
pub fn weight(rise: f32) -> f32 {
    const LEAST: f32 = 0.006;
    /// The rise at which the two losses count about alike.
    const LARGE_RISE: f32 = 0.2;
    LEAST + (rise.max(0.0) / LARGE_RISE).powi(2)
}

/// Turns logits into the loss's gradient for them, and returns the surprise at the first.
#[inline(always)]
fn into_errors(logits: &mut [f32], weight: f32) -> f32 {
    let top = highest(logits);
    let shortfall = top - logits[0];
    for logit in &mut *logits {
        *logit = (*logit - top).exp();
    }
    let total: f32 = logits.iter().sum();
    for odds in &mut logits[1..] {
        *odds = if *odds < NEGLIGIBLE * total { 0.0 } else { *odds };
    }
    // Dividing by what is kept makes the errors still add up to zero.
    let scale = weight / logits.iter().sum::<f32>();
    for odds in &mut *logits {
        *odds *= scale;
    }
    logits[0] -= weight;
    shortfall + total.ln()
}

impl<'a> PolicyHead<'a> {
    #[inline(always)]
    pub fn new(parameters: &'a [f32]) -> Self {
        Self {
            context: Matrix::new(CONTEXT, parameters),
            moves: Matrix::new(MOVE, parameters),
            logit: Matrix::new(LOGIT, parameters),
            close_move: Matrix::new(CLOSE_MOVE, parameters),
            close_logit: Matrix::new(CLOSE_LOGIT, parameters),
            window_context: Matrix::new(WINDOW_CONTEXT, parameters),
            window_moves: Matrix::new(WINDOW_MOVE, parameters),
            window_close_move: Matrix::new(WINDOW_CLOSE_MOVE, parameters),
            terms: &parameters[TERMS],
            terms_gradient: vec![0.0; TERMS.len()],
        }
    }

    pub fn write_gradient(&self, gradient: &mut [f32]) {
        self.context.write_gradient(gradient);
        self.moves.write_gradient(gradient);
        self.logit.write_gradient(gradient);
        self.close_move.write_gradient(gradient);
        self.close_logit.write_gradient(gradient);
        self.window_context.write_gradient(gradient);
        self.window_moves.write_gradient(gradient);
        self.window_close_move.write_gradient(gradient);
        gradient[TERMS].copy_from_slice(&self.terms_gradient);
    }

    /// Gathers the gradient of the surprise at the search's move. Returns that surprise, and
    /// whether the move was ranked first.
    #[inline(always)]
    pub fn learn(
        &mut self,
        sample: &Sample,
        weight: f32,
        points: &mut Points,
        windows: &mut Windows,
    ) -> (f32, bool) {
        windows.spread(sample);
        let of_windows = self.window_context.forward(&windows.summary);
        let mut context = self.context.forward(&points.context);
        add(&mut context, prefix(&of_windows));
        let mut hiddens = Vec::with_capacity(sample.candidates.len());
        let mut logits = Vec::with_capacity(sample.candidates.len());
        for candidate in &sample.candidates {
            let mut sums = self.moves.forward(points.at(candidate.place));
            let message = windows.message(points.index(candidate.place));
            add(&mut sums, &self.window_moves.forward(&message));
            add(&mut sums, &context);
            let hidden = activate(sums);
            let terms: f32 =
                candidate.terms.iter().map(|&term| self.terms[usize::from(term)]).sum();
            logits.push(self.logit.output(&hidden) + terms);
            hiddens.push(hidden);
        }
        let least = highest(&logits) - CLOSE_UP_GAP as f32 / ONE as f32;
        let mut close_ups = Vec::with_capacity(GROUP);
        for (index, logit) in logits.iter_mut().enumerate().filter(|(_, logit)| **logit >= least) {
            let place = sample.candidates[index].place;
            let close_up = points.close_up(place);
            let mut sums = self.close_move.forward(&close_up);
            add(&mut sums, &self.window_close_move.forward(&windows.message(points.index(place))));
            add(&mut sums, prefix(&of_windows[GROUP..]));
            let hidden = activate(sums);
            *logit += self.close_logit.output(&hidden);
            close_ups.push((index, close_up, hidden));
        }
        let is_first = logits[0] >= highest(&logits);
        let surprise = into_errors(&mut logits, weight);

        let errors = logits;
        let (mut to_context, mut to_close_context) = ([0.0; GROUP], [0.0; GROUP]);
        for (index, close_up, hidden) in &close_ups {
            let place = sample.candidates[*index].place;
            let gradient =
                through_activation(self.close_logit.backward(hidden, &[errors[*index]]), hidden);
            add(&mut to_close_context, &gradient);
            back_to_windows(&mut self.window_close_move, windows, points.index(place), &gradient);
            let gradient = self.close_move.backward(close_up, &gradient);
            points.add_close_up_gradient(place, close_up, &gradient);
        }
        for ((candidate, hidden), error) in sample.candidates.iter().zip(&hiddens).zip(errors) {
            if error == 0.0 {
                continue;
            }
            for term in candidate.terms {
                self.terms_gradient[usize::from(term)] += error;
            }
            let place = candidate.place;
            let gradient = through_activation(self.logit.backward(hidden, &[error]), hidden);
            add(&mut to_context, &gradient);
            back_to_windows(&mut self.window_moves, windows, points.index(place), &gradient);
            let gradient = self.moves.backward(points.at(place), &gradient);
            points.add_gradient(place, &gradient);
        }
        let gradient = self.context.backward(&points.context, &to_context);
        add(&mut points.context_gradient, &gradient);
        let both = [to_context, to_close_context];
        let gradient = self.window_context.backward(&windows.summary, prefix(both.as_flattened()));
        add(&mut windows.summary_gradient, &gradient);
        (surprise, is_first)
    }
}

/// Passes `gradient` back through a `layer` that reads the message of the point with that `index`.
#[inline(always)]
fn back_to_windows(
    layer: &mut Matrix<POINT_WIDTH, GROUP>,
    windows: &mut Windows,
    index: usize,
    gradient: &[f32; GROUP],
) {
    let gradient = layer.backward(&windows.message(index), gradient);
    windows.add_message_gradient(index, gradient);
}
