//! The program across the board.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use gomoku::game::{Board, Colour};
use gomoku::records::Record;

use crate::arena::entrant::{Entrant, Language, Submission, Workshop, name_of};
use crate::arena::players::{Contender, Move, Player, Seat};
use crate::arena::{Failure, Log};
use crate::convention::cell_name;

pub enum Opponent {
    Engine,
    Guest(Box<Guest>),
}

/// A championship entrant that plays the person.
pub struct Guest {
    pub(super) name: String,
    player: Option<Box<dyn Player>>,
    entrant: Entrant,
    takes_any_position: bool,
}

impl Opponent {
    /// Builds the entrant at `path`. An error carries its compiler's message.
    pub fn build(workshop: &Arc<Workshop>, path: &Path) -> Result<Self> {
        let name = name_of(path);
        let submission = Submission::take(workshop, path)?;
        let takes_any_position = submission.language == Some(Language::Gomocup);
        let entrant = Entrant::build(workshop, submission)?;
        if let Some(fault) = entrant.fault() {
            bail!("{name} {}", fault.told());
        }
        Ok(Self::Guest(Box::new(Guest { name, player: None, entrant, takes_any_position })))
    }
}

impl Guest {
    /// Seats a fresh player as `colour` in `game`. On failure the last player stays seated.
    ///
    /// `start` and `joga` cannot take a move back or be given a position, so such a player is led
    /// through the game again, and must answer as before. `go_on` is asked before each answer.
    pub(super) fn join(
        &mut self,
        game: &Record,
        colour: Colour,
        go_on: impl Fn() -> bool,
    ) -> Result<()> {
        let name = &self.name;
        let blame = |failure| match failure {
            Failure::Player(fault) => anyhow!("{name} {}", fault.told()),
            Failure::Machine(error) => error,
        };
        let seat = Seat {
            rule: game.board.rule(),
            size: game.board.size(),
            colour,
            seed: 0,
            log: Log::default(),
        };
        let mut player = self.entrant.start(&seat).map_err(blame)?;
        if !self.takes_any_position {
            ensure!(
                !game.has_setup(),
                tr!(
                    "{name} cannot be given set-up stones.",
                    "{name} não pode receber peças iniciais."
                )
            );
            for (index, &played) in game.board.moves().iter().enumerate() {
                let board = game.position(index);
                if board.to_move() == colour {
                    ensure!(go_on(), "The game has been left.");
                    let answer = player.play(&board).map_err(blame)?.cell;
                    let [answer, before] =
                        [answer, played].map(|cell| cell_name(cell, board.size()));
                    ensure!(
                        answer == before,
                        tr!(
                            "{name} cannot be led there: at move {} it now plays {answer}, not {before}.",
                            "{name} não chega lá: na jogada {}, agora joga {answer}, e não {before}.",
                            index + 1
                        )
                    );
                }
            }
        }
        self.player = Some(player);
        Ok(())
    }

    pub(super) fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        let player = self.player.as_mut().ok_or_else(|| anyhow!("no player is seated"))?;
        let answer = player.play(board);
        if answer.is_err() {
            self.player = None;
        }
        answer
    }
}
