//! Writes a certificate, in the format that [`gomoku::internals::proof::Certificate`] reads.

use std::collections::HashMap;

use gomoku::game::{Cell, Size};
use gomoku::internals::position::{Point, PointSet};
use gomoku::internals::proof::{
    self, CLAIMS, Edit, Link, MAGIC, REPLY_KINDS, Reply, StrategyNode, Tile, VERSION,
};
use gomoku::internals::strategy::{Plan, Shape, Step, Stones, stones_on};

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
    let size = board.size();
    let (mut nodes, mut roots, mut tiles) = (Encoder::new(size), [Link::Gap; 2], Vec::new());
    for part in parts {
        let mut writer =
            Writer { nodes: &mut nodes, part, form, steps: HashMap::new(), shared: HashMap::new() };
        let link = writer.link(&part.plan, stones_on(&part.terms, part.prover, board), None);
        match part.tile {
            Some(corners) => tiles.push(Tile { corners, link }),
            None => roots[part.prover.index()] = link,
        }
    }
    if !tiles.is_empty() {
        roots = [nodes.node(&StrategyNode::Tiles(tiles)); 2];
    }

    let mut header = Encoder::new(size);
    header.bytes.extend(MAGIC.into_iter().chain(VERSION.to_le_bytes()));
    for side in [size.rows(), size.cols(), least.rows(), least.cols()] {
        header.number(side.into());
    }
    header.number(board.to_move().index());
    for cell in size.cells() {
        header.number(board.stone(cell).map_or(0, |colour| 1 + colour.index()));
    }
    header.number(CLAIMS.iter().position(|each| each == claim).expect("all are listed"));
    header.number(usize::from(form == Form::Book));
    header.number(nodes.bytes.len());
    for root in roots {
        header.link(root, nodes.bytes.len());
    }
    [header.bytes, nodes.bytes].concat()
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
        let mut replies = Vec::new();
        for answer in &step.answers {
            let (mut stones, symmetry) =
                ([own, theirs | PointSet::of(answer.reply)], answer.symmetry);
            if symmetry != 0 {
                stones = stones.map(|set| self.part.terms.images(symmetry, set));
            }
            let link = self.link(&answer.plan, stones, (symmetry == 0).then_some(answer.reply));
            replies.push(Reply { cell: self.cell(answer.reply), symmetry, link });
        }
        replies.sort_by_key(|reply| reply.cell);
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

struct Encoder {
    bytes: Vec<u8>,
    size: Size,
}

impl Encoder {
    fn new(size: Size) -> Self {
        Self { bytes: Vec::new(), size }
    }

    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn cells(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.number(self.size.index(cell));
        }
    }

    fn link(&mut self, link: Link, origin: usize) {
        self.number(match link {
            Link::Five => 0,
            Link::Gap => 1,
            Link::Finish => 2,
            Link::Node(offset) => 2 + origin - offset as usize,
        });
    }

    /// Appends a node, all of whose links are written already.
    fn node(&mut self, node: &StrategyNode) -> Link {
        let (origin, size) = (self.bytes.len(), self.size);
        match node {
            StrategyNode::Pairs(pairs) => {
                self.number(0);
                self.number(pairs.len());
                self.cells(pairs.as_flattened());
            }
            StrategyNode::Tiles(tiles) => {
                self.number(1);
                self.number(tiles.len());
                for tile in tiles {
                    self.cells(&tile.corners);
                    self.link(tile.link, origin);
                }
            }
            StrategyNode::Edit(Edit { forgets_reply, stones, link }) => {
                self.number(2 + usize::from(*forgets_reply));
                self.number(stones.len());
                self.link(*link, origin);
                for &(cell, colour) in stones {
                    self.number(2 * size.index(cell) + colour.index());
                }
            }
            StrategyNode::Step(step) => self.step(step, origin),
        }
        Link::Node(origin as u32)
    }

    fn step(&mut self, step: &proof::Step, origin: usize) {
        let cell = step.cell.map_or(0, |cell| 1 + self.size.index(cell));
        self.number(4 + 2 * cell + usize::from(step.blocks_fours));
        self.number(step.replies.len());
        self.link(step.otherwise, origin);
        let (mut next, mut written) = (0, Vec::new());
        for &Reply { cell, symmetry, link } in &step.replies {
            let skipped = self.size.index(cell) - next;
            next += skipped + 1;
            let repeated = written.iter().rev().take(REPLY_KINDS - 3).position(|&it| it == link);
            let kind = match (symmetry, link, repeated) {
                (1.., ..) => 1,
                (_, Link::Finish, _) => 2,
                (.., Some(back)) => 3 + back,
                (.., None) => 0,
            };
            self.number(REPLY_KINDS * skipped + kind);
            if kind == 1 {
                self.number(symmetry.into());
            }
            if kind < 2 {
                self.link(link, origin);
                written.push(link);
            }
        }
    }
}
