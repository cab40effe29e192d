//! The arguments of one node of the search, and the state of its loop over moves.

use super::params::AlphaBetaParams;
use super::score::{CERTAIN, DECISIVE, INFINITE, is_decisive};
use super::simulation::Simulation;
use crate::position::{FixedRule, Point, PointSet, Position, Threat};

#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether it is a cut node: one in which some move is expected to reach beta.
    pub expects_cutoff: bool,
}

impl Node {
    /// Whether it is on the principal variation, and so has a full window.
    #[inline]
    pub fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The node after a move, with the same window.
    #[inline]
    pub fn child(&self, depth: i32) -> Self {
        let expects_cutoff = !self.is_pv() && !self.expects_cutoff;
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expects_cutoff }
    }

    /// The node after a move, with a null window: it tells only whether the move beats alpha.
    #[inline]
    pub fn null_window_child(&self, depth: i32, expects_cutoff: bool) -> Self {
        Self { alpha: -self.alpha - 1, expects_cutoff, ..self.child(depth) }
    }

    /// Whether `score` is a likely result, where the window asks whether it is certain.
    #[inline]
    pub fn needs_certainty(&self, score: i32) -> bool {
        is_decisive(score)
            && if score > 0 { self.alpha >= CERTAIN - 1 } else { self.asks_for_certain_loss() }
    }

    /// Whether its mover hopes for so little that all its moves may lose.
    #[inline]
    pub fn is_far_behind(&self, params: &AlphaBetaParams) -> bool {
        self.beta <= -params.simulation_deficit
    }

    #[inline]
    pub fn asks_for_certain_loss(&self) -> bool {
        self.beta <= 1 - CERTAIN
    }
}

/// What is known of a node before its moves are tried, and the best of them so far.
#[derive(Clone, Copy)]
pub struct MoveLoop {
    pub node: Node,
    /// Whether the static evaluation is higher than it was two plies before.
    pub improving: bool,
    /// Whether the opponent threatens an open four, or two fours at once.
    pub under_attack: bool,
    /// Whether only the defences to a threat are generated.
    pub is_forced: bool,
    /// The moves that the policy ranks, once they are generated.
    pub likely: PointSet,
    pub simulation: Simulation,
    pub tried: i32,
    pub best_score: i32,
    pub best: Option<Point>,
}

impl MoveLoop {
    #[inline]
    pub fn new(node: Node, position: &Position<impl FixedRule>, improving: bool) -> Self {
        let under_attack =
            position.counts(position.to_move().opponent()).reach(Threat::WinningFour);
        Self {
            node,
            improving,
            under_attack,
            is_forced: false,
            likely: PointSet::EMPTY,
            simulation: Simulation::new(node.asks_for_certain_loss()),
            tried: 0,
            best_score: -INFINITE,
            best: None,
        }
    }

    /// Whether some move has been tried and not shown to lose. Until then none may be pruned.
    #[inline]
    pub fn has_escape(&self) -> bool {
        self.best_score > -DECISIVE
    }

    /// Whether there is a beta cutoff or a certain win. A lost score is never a cutoff, even above
    /// beta: it would be a mere lower bound, and the parent would take it for a win.
    #[inline]
    pub fn has_cutoff(&self) -> bool {
        self.best_score >= self.node.beta && self.has_escape() || self.best_score >= CERTAIN
    }
}
