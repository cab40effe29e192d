//! The search for one side's strategy, a slice of work at a time.

use std::collections::HashMap;
use std::time::Instant;

use anyhow::Result;
use gomoku::book::Link;
use gomoku::game::{Board, Colour};

use super::candidate::Candidate;
use super::choice::{Choice, HOPELESS};
use super::guide::{Advice, Guide};
use super::hint::Hint;
use super::memory::Memory;
use super::situation::Situation;
use crate::prove::store::Store;
use crate::shard::Shard;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Make five.
    Five,
    /// Keep the opponent from making five.
    Hold,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Open,
    Proved(Link),
    /// This shard has done its part.
    Shared,
    /// The engine sees no way to the goal.
    Hopeless,
}

pub struct Prover {
    pub store: Store,
    pub(super) goal: Goal,
    pub(super) situation: Situation,
    pub(super) guide: Guide,
    pub(super) memory: Memory,
    /// By the position's hash and its plan.
    pub(super) choices: HashMap<(u64, Link), Choice>,
    /// The searches that saw no win, and their nodes.
    pub(super) advised: HashMap<u64, (u64, Advice)>,
    /// The work at which the proof-number search returns, keeping its state.
    pub(super) pause_at: u64,
    /// The work at which a direct proof is abandoned.
    pub(super) give_up_at: u64,
    pub(super) shard: Shard,
    deadline: Option<Instant>,
    pub(super) has_done_its_share: bool,
    /// Whether the plan's moves are binding, so that only its gaps are searched.
    obeys: bool,
    hint: Hint,
    /// The replies at the root, if the opponent is to move there.
    waiting: Option<Candidate>,
    state: State,
}

impl Prover {
    pub fn new(
        board: &Board,
        prover: Colour,
        goal: Goal,
        table_mb: usize,
        shard: Shard,
    ) -> Result<Self> {
        Ok(Self {
            store: Store::default(),
            goal,
            situation: Situation::new(board, prover),
            guide: Guide::new(board.size(), table_mb)?,
            memory: Memory::default(),
            choices: HashMap::new(),
            advised: HashMap::new(),
            pause_at: 0,
            give_up_at: u64::MAX,
            shard,
            deadline: None,
            has_done_its_share: false,
            obeys: false,
            hint: Hint::NONE,
            waiting: None,
            state: State::Open,
        })
    }

    /// Adds a strategy in the store to the plan. If it `obeys`, the proof will contain that strategy.
    pub fn start_from(&mut self, link: Link, obeys: bool) {
        let link = self.store.merge(self.hint.plan, link);
        (self.hint, self.obeys) = (Hint::new(&self.store, link), obeys);
    }

    pub(super) fn must_obey(&self, hint: Hint) -> bool {
        self.obeys && matches!(hint.plan, Link::Node(_))
    }

    pub(super) fn must_pause(&self) -> bool {
        self.guide.work > self.pause_at || self.has_done_its_share || self.is_late()
    }

    pub(super) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// The effort so far, in the engine's nodes.
    pub fn work(&self) -> u64 {
        self.guide.work
    }

    /// About how much memory this takes, apart from the engine's table.
    pub fn bytes(&self) -> usize {
        const CHOICE_BYTES: usize = 4000;
        self.store.bytes()
            + self.memory.bytes()
            + self.choices.len() * CHOICE_BYTES
            + self.advised.len() * 64
    }

    /// Does about this much more work, but stops at `deadline`.
    pub fn advance(&mut self, work: u64, deadline: Option<Instant>) {
        self.deadline = deadline;
        if (work..2 * work).contains(&self.guide.work) {
            self.guide.settle_in();
        }
        self.pause_at = self.guide.work + work;
        let attempt = if self.situation.position.to_move() == self.situation.prover {
            self.prove(self.hint, HOPELESS)
        } else {
            let mut waiting =
                self.waiting.take().unwrap_or(Candidate::new(None, self.hint, 1.0, None));
            let attempt = self.press(&mut waiting, HOPELESS);
            self.waiting = Some(waiting);
            attempt
        };
        self.state = match attempt {
            Ok(proof) => State::Proved(proof.link),
            Err(_) if self.has_done_its_share => State::Shared,
            Err(number) if number.is_infinite() => State::Hopeless,
            Err(_) => State::Open,
        };
    }

    /// How many of the opponent's first replies are answered, and how many are known to need it.
    pub fn progress(&self) -> (usize, usize) {
        let root = self.choices.get(&(self.situation.position.hash(), self.hint.plan));
        self.waiting.as_ref().or(root.and_then(Choice::best)).map_or((0, 0), Candidate::progress)
    }

    /// The strategy so far, with gaps unless it is proved.
    pub fn strategy(&mut self) -> Link {
        match (self.state, self.waiting.take()) {
            (State::Proved(link), _) => link,
            (_, Some(waiting)) => {
                let link = self.draft_replies(&waiting);
                self.waiting = Some(waiting);
                link
            }
            (_, None) => self.draft(self.hint),
        }
    }
}
