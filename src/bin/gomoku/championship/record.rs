//! A refereed game as the record that game files hold.

use gomoku::game::Colour;
use gomoku::records::{Record, Ruling};

use crate::arena::Cause;
use crate::arena::referee::RefereedGame;

/// `names` are white's and black's.
pub fn to_record(game: &RefereedGame, names: [&str; 2]) -> Record {
    let lost = |colour, cause| match cause {
        Cause::Timeout => Ruling::Timeout(colour),
        _ => Ruling::Forfeit(colour),
    };
    let ruling = match &game.faults {
        [None, None] => game.board.outcome().is_none().then_some(Ruling::Draw),
        [Some(fault), None] => Some(lost(Colour::White, fault.cause)),
        [None, Some(fault)] => Some(lost(Colour::Black, fault.cause)),
        [Some(_), Some(_)] => Some(Ruling::Void),
    };
    let causes = names.iter().zip(&game.faults);
    let causes = causes.filter_map(|(name, fault)| Some(format!("{name} {}", fault.as_ref()?)));
    let untimed = std::iter::repeat_n(None, game.opening_length());
    let mut record = Record::new(game.board.clone());
    record.times = untimed.chain(game.times.iter().copied().map(Some)).collect();
    record.names = names.map(str::to_owned);
    record.ruling = ruling;
    record.comment = causes.collect::<Vec<_>>().join("\n");
    record
}
