//! The rules by name, and renju's forbidden points and fouls.

use std::ffi::{CStr, c_char};

use super::engines::query;
use super::global::query_global;
use super::guard::call;
use super::guarded_engine::GuardedEngine;
use super::pointers::{Output, read_text};
use super::registry::with_guarded;
use super::status::Result;
use super::values::{GomokuCells, GomokuHandle};
use crate::Engine;
use crate::game::{Foul, Rule};

/// Five or more in line wins. The rules have Gomocup's numbers.
pub const GOMOKU_RULE_FREESTYLE: i32 = 0;
/// Exactly five wins.
pub const GOMOKU_RULE_STANDARD: i32 = 1;
/// White wins with exactly five, and loses by a foul. Black wins with five or more.
pub const GOMOKU_RULE_RENJU: i32 = 4;
/// Six or more wins, and so does five unless the opponent's stones block both its ends.
pub const GOMOKU_RULE_CARO_SIX: i32 = 8;
/// Exactly five wins, unless the opponent's stones block both its ends.
pub const GOMOKU_RULE_CARO: i32 = 9;

/// No foul.
pub const GOMOKU_FOUL_NONE: i32 = 0;
/// Six or more in line.
pub const GOMOKU_FOUL_OVERLINE: i32 = 1;
/// Two fours at once.
pub const GOMOKU_FOUL_DOUBLE_FOUR: i32 = 2;
/// Two open threes at once.
pub const GOMOKU_FOUL_DOUBLE_THREE: i32 = 3;

fn name_of(code: i32) -> &'static CStr {
    match code {
        GOMOKU_RULE_FREESTYLE => c"freestyle",
        GOMOKU_RULE_STANDARD => c"standard",
        GOMOKU_RULE_RENJU => c"renju",
        GOMOKU_RULE_CARO_SIX => c"caro-six",
        GOMOKU_RULE_CARO => c"caro",
        _ => c"unknown",
    }
}

fn rule_code(rule: Rule) -> i32 {
    rule.gomocup_number() as i32
}

/// The error of one that is not known lists the rules.
pub(super) fn rule_from(code: i32) -> Result<Rule> {
    Ok(code.to_string().parse()?)
}

fn foul_code(foul: Option<Foul>) -> i32 {
    match foul {
        None => GOMOKU_FOUL_NONE,
        Some(Foul::Overline) => GOMOKU_FOUL_OVERLINE,
        Some(Foul::DoubleFour) => GOMOKU_FOUL_DOUBLE_FOUR,
        Some(Foul::DoubleThree) => GOMOKU_FOUL_DOUBLE_THREE,
    }
}

fn forbidden(engine: &Engine) -> GomokuCells {
    engine.board().forbidden_cells().collect::<Vec<_>>()[..].into()
}

/// Returns the name of a `GOMOKU_RULE_` value, such as "caro-six", or else "unknown".
#[unsafe(no_mangle)]
pub extern "C" fn gomoku_rule_name(rule: i32) -> *const c_char {
    name_of(rule).as_ptr()
}

/// Gives the `GOMOKU_RULE_` value of a rule's name, in either letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_rule_number(name: *const c_char, out_rule: *mut i32) -> i32 {
    call(|| {
        // SAFETY: the caller's pointers are null or valid.
        let (name, output) =
            unsafe { (read_text(name, "name")?, Output::one(out_rule, "out_rule")?) };
        output.set(rule_code(name.parse()?));
        Ok(())
    })
}

/// Gives the `GOMOKU_RULE_` value of the game on the board. It is not the option "rule" if the game's
/// file states another, or if the option was set after its first stone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_rule(engine: GomokuHandle, out_rule: *mut i32) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_rule, |engine| Ok(rule_code(engine.board().rule()))) }
}

/// Gives white's forbidden points, row by row, whoever is to move. Only renju has any. A move on one
/// is not refused: it is played, and loses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_forbidden(
    engine: GomokuHandle,
    out_cells: *mut GomokuCells,
) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_cells, |engine| Ok(forbidden(engine))) }
}

/// Gives the `GOMOKU_FOUL_` value that white's move on a cell would be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_foul_at(
    engine: GomokuHandle,
    row: i32,
    col: i32,
    out_foul: *mut i32,
) -> i32 {
    let read = |engine: &mut Engine| {
        Ok(foul_code(engine.board().foul_at(engine.board().size().cell(row, col)?)))
    };
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query(engine, out_foul, read) }
}

/// Gives the `GOMOKU_FOUL_` value that lost the game: the last move, or the one that a judge left out of
/// the game's file, where the forbidden points leave no doubt of its kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_engine_foul(engine: GomokuHandle, out_foul: *mut i32) -> i32 {
    call(|| {
        // SAFETY: the caller's pointer is null or valid.
        let output = unsafe { Output::one(out_foul, "out_foul") }?;
        output.set(foul_code(with_guarded(engine, GuardedEngine::foul)?));
        Ok(())
    })
}

/// As `gomoku_engine_forbidden`, for the global game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_forbidden(out_cells: *mut GomokuCells) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query_global(out_cells, "out_cells", forbidden) }
}

/// As `gomoku_engine_foul`, for the global game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gomoku_foul(out_foul: *mut i32) -> i32 {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { query_global(out_foul, "out_foul", |engine| foul_code(engine.board().foul())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_has_its_constant_and_its_name() {
        for &rule in Rule::ALL {
            assert_eq!(name_of(rule_code(rule)).to_str(), Ok(rule.name()));
        }
    }
}
