//! The game without a terminal: a command a line in, and plain text out.

use std::io::{BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use gomoku::records::{Origin, decode, one_line};

use super::action::{Action, help};
use super::session::Session;
use crate::convention::{self, colour_name, stone_symbol};
use crate::fouls;
use crate::locale::Locale;

const LONGEST_LINE: u64 = 8192;

/// Plays until `quit`, or the end of `input`.
pub fn run(session: &mut Session, mut input: impl BufRead, mut out: impl Write) -> Result<()> {
    writeln!(out, "{}\n{}", greeting(session), help())?;
    let mut drawn = None;
    loop {
        while session.is_awaited() {
            session.hear(Duration::MAX);
        }
        let position = Some((session.game().board.clone(), session.person(), session.is_over()));
        if drawn != position {
            drawn = position;
            draw(session, &mut out)?;
        }
        if !session.notice.is_empty() {
            writeln!(out, "{}", one_line(&session.notice))?;
        }
        writeln!(out, "{}", session.status())?;
        out.flush()?;
        match next_line(&mut input)?.map(|line| line.parse()) {
            None | Some(Ok(Action::Quit)) => return Ok(()),
            Some(action) => session.obey(action),
        }
    }
}

fn greeting(session: &Session) -> String {
    let (stone, rule) = (stone_symbol(session.person()), session.game().board.rule());
    let (person, opponent) = (colour_name(session.person()), session.opponent_name());
    if session.sitting.is_in_swap2() {
        tr!(
            "You play against {opponent}. The rule is {rule}, with Swap2.",
            "Você joga contra {opponent}. A regra é {rule}, com Swap2."
        )
    } else {
        tr!(
            "You are {person} ({stone}) against {opponent}. The rule is {rule}.",
            "Você joga com as {person} ({stone}) contra {opponent}. A regra é {rule}."
        )
    }
}

fn draw(session: &Session, out: &mut impl Write) -> Result<()> {
    let board = &session.game().board;
    writeln!(out, "\n{}\n", convention::current().diagram(board))?;
    if let Some(legend) = fouls::legend(board, convention::current()) {
        writeln!(out, "{}", Locale::current().pick(legend))?;
    }
    let is_past_opening = session.sitting.taken_at().is_some_and(|at| board.moves().len() > at);
    let reply =
        board.last_move().filter(|_| is_past_opening && board.to_move() == session.person());
    if let Some(cell) = reply.map(|cell| session.name_of(cell)) {
        let mover = colour_name(session.person().opponent());
        write!(out, "{}", tr!("{mover} played {cell}", "As {mover} jogaram {cell}"))?;
        match session.evaluation {
            Some(evaluation) => writeln!(out, "; {evaluation}.")?,
            None => writeln!(out, ".")?,
        }
    }
    Ok(())
}

/// The next line that is not blank.
fn next_line(input: &mut impl BufRead) -> Result<Option<String>> {
    loop {
        let mut line = Vec::new();
        let length = input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line)?;
        ensure!(
            length as u64 <= LONGEST_LINE,
            tr!(
                "a line is longer than {LONGEST_LINE} bytes",
                "uma linha tem mais de {LONGEST_LINE} bytes"
            )
        );
        if length == 0 || !line.trim_ascii().is_empty() {
            return Ok((length > 0).then(|| decode(&line, Origin::Western)));
        }
    }
}
