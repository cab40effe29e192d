//! The game without a terminal: a command a line in, and plain text out.

use std::io::{BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use gomoku::records::{Origin, decode, one_line};

use super::action::{Action, help};
use super::session::Session;
use crate::convention::colour_name;

const LONGEST_LINE: u64 = 8192;

/// Plays until `quit`, or the end of `input`.
pub fn run(session: &mut Session, mut input: impl BufRead, mut out: impl Write) -> Result<()> {
    let stone = session.person().symbol();
    let (person, opponent) = (colour_name(session.person()), session.opponent_name());
    let greeting = tr!(
        "You are {person} ({stone}) against {opponent}.",
        "Você joga com as {person} ({stone}) contra {opponent}."
    );
    writeln!(out, "{greeting}\n{}", help())?;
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

fn draw(session: &Session, out: &mut impl Write) -> Result<()> {
    let board = &session.game().board;
    writeln!(out, "\n{board}\n")?;
    if let Some(cell) = board.last_move().filter(|_| board.to_move() == session.person()) {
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
