//! One quick game, with what each search said of it.

use anyhow::Result;
use gomoku::game::{Board, Cell, Colour, Outcome};
use gomoku::internals::position::AnyPosition;
use gomoku::internals::threats::{QuickResult, quick_result};
use gomoku::{Engine, Request};

use super::adjudication::DrawAdjudication;
use super::game_file::{Label, SelfPlayGame, Turn};

/// Plays until the result is plain. `engines` are white's and black's, or one for both, and have the
/// opening on their boards. `slip` may give a move in place of the search's.
pub fn play_out(
    engines: &mut [Engine],
    mut slip: impl FnMut(&Board, &AnyPosition) -> Option<Cell>,
) -> Result<SelfPlayGame> {
    let search = |engine: &mut Engine| engine.search_with(&Request::to_analyse(1).on_this_thread());
    let opening = engines[0].board();
    let mut turns: Vec<Turn> =
        opening.moves().iter().map(|&played| Turn { played, label: None }).collect();
    let mut position = AnyPosition::new(opening);
    let mut adjudication = DrawAdjudication::default();
    let outcome = loop {
        let mover = position.to_move();
        let engine = &mut engines[mover.index() % engines.len()];
        if let Some(outcome) = engine.board().outcome() {
            break outcome;
        }
        let turn = match quick_result(&position) {
            QuickResult::Win(_) => break Outcome::Win(mover),
            QuickResult::Loss(_) => break Outcome::Win(mover.opponent()),
            QuickResult::Block(block) => Turn { played: block.cell(), label: None },
            // The network is never asked about a four, so there is nothing to label.
            QuickResult::EitherBlock(_) => {
                Turn { played: search(engine)?.best_move(), label: None }
            }
            QuickResult::Unsettled => {
                let analysis = search(engine)?;
                if adjudication.is_drawn(engine.board(), &analysis) {
                    break Outcome::Draw;
                }
                let (best, score) = (analysis.best_move(), analysis.best().score as i16);
                Turn {
                    played: slip(engine.board(), &position).unwrap_or(best),
                    label: Some(Label { best, score }),
                }
            }
        };
        for engine in &mut *engines {
            engine.play(turn.played)?;
        }
        position.make(turn.played.into());
        turns.push(turn);
    };
    let white_result = match outcome {
        Outcome::Win(Colour::White) => 1,
        Outcome::Win(Colour::Black) => -1,
        Outcome::Draw => 0,
    };
    Ok(SelfPlayGame { rule: position.rule(), size: position.size(), white_result, turns })
}
