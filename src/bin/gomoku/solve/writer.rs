//! Turns strategies into a certificate's nodes.

use std::collections::HashMap;

use gomoku::game::Cell;
use gomoku::internals::position::{Point, PointSet};
use gomoku::internals::proof::{self, Edit, Link, Reply, StrategyNode};
use gomoku::internals::strategy::{Plan, Shape, Step, Stones, stones_on};

use super::encoder::Encoder;
use super::strategies::{Part, Strategies};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// With every move.
    Whole,
    /// Without what the finisher has found, since it will find that again.
    Book,
}

pub fn write(strategies: &Strategies, form: Form) -> Vec<u8> {
    let Strategies { board, least, claim, parts } = strategies;
    let (mut nodes, mut roots) = (Encoder::new(board.size()), [Link::Gap; 2]);
    for part in parts {
        let mut writer =
            Writer { nodes: &mut nodes, part, form, steps: HashMap::new(), shared: HashMap::new() };
        let stones = stones_on(&part.terms, part.prover, board);
        roots[part.prover.index()] = writer.link(&part.plan, stones, None);
    }
    nodes.certificate(board, *least, *claim, form == Form::Book, roots)
}

struct Writer<'a> {
    nodes: &'a mut Encoder,
    part: &'a Part,
    form: Form,
    /// What is written, by its id, and in a book the position that it is to be imagined in.
    steps: HashMap<u64, (Link, Option<Box<Stones>>)>,
    /// A book's nodes, many of which differ only in what they leave out.
    shared: HashMap<StrategyNode, Link>,
}

impl Writer<'_> {
    /// Writes `plan`, where a reader imagines `stones`, of which `reply` is the last.
    fn link(&mut self, plan: &Plan, stones: Stones, reply: Option<Point>) -> Link {
        let Some(node) = plan.node() else {
            return if plan.has_gap() { Link::Gap } else { Link::Five };
        };
        let home = plan.home().map_or(stones, |home| home.stones);
        if self.form == Form::Book && plan.is_finishers() {
            return self.edited(Link::Finish, stones, home, reply);
        }
        if !self.steps.contains_key(&plan.id()) {
            let node = match &node.shape {
                Shape::Step(step) => StrategyNode::Step(self.step(step, home)),
                Shape::Pairs(pairs) => {
                    StrategyNode::Pairs(pairs.iter().map(|it| it.map(|it| self.cell(it))).collect())
                }
            };
            let written = (self.add(node), (self.form == Form::Book).then(|| Box::new(home)));
            self.steps.insert(plan.id(), written);
        }
        match self.steps[&plan.id()] {
            (link, Some(ref home)) => self.edited(link, stones, **home, reply),
            (link, None) => link,
        }
    }

    fn step(&mut self, step: &Step, [own, theirs]: Stones) -> proof::Step {
        let own = own | PointSet::from_iter(step.point);
        let otherwise = self.link(&step.otherwise, [own, theirs], None);
        // In the format's order, so that the bytes do not depend on the order of the search.
        let mut answers: Vec<_> = step.answers.iter().collect();
        answers.sort_by_key(|answer| self.cell(answer.reply));
        let mut replies = Vec::new();
        for answer in answers {
            let (mut stones, symmetry) =
                ([own, theirs | PointSet::of(answer.reply)], answer.symmetry);
            if symmetry != 0 {
                stones = stones.map(|set| self.part.terms.images(symmetry, set));
            }
            let link = self.link(&answer.plan, stones, (symmetry == 0).then_some(answer.reply));
            replies.push(Reply { cell: self.cell(answer.reply), symmetry, link });
        }
        let cell = step.point.map(|point| self.cell(point));
        proof::Step { cell, blocks_fours: step.blocks_fours, otherwise, replies }
    }

    /// `link`, after what it takes for a reader to imagine `home` in place of `stones`.
    fn edited(&mut self, link: Link, stones: Stones, home: Stones, reply: Option<Point>) -> Link {
        if stones == home {
            return link;
        }
        let forgotten = PointSet::from_iter(reply) - home[1];
        let (prover, changed) = (self.part.prover, [stones[0] ^ home[0], stones[1] ^ home[1]]);
        let own = changed[0].into_iter().map(|point| (self.cell(point), prover));
        let theirs =
            (changed[1] - forgotten).into_iter().map(|it| (self.cell(it), prover.opponent()));
        let stones = own.chain(theirs).collect();
        self.add(StrategyNode::Edit(Edit { forgets_reply: !forgotten.is_empty(), stones, link }))
    }

    fn add(&mut self, node: StrategyNode) -> Link {
        match self.form {
            Form::Whole => self.nodes.node(&node),
            Form::Book => *self.shared.entry(node).or_insert_with_key(|node| self.nodes.node(node)),
        }
    }

    fn cell(&self, point: Point) -> Cell {
        self.part.terms.cell(point)
    }
}
