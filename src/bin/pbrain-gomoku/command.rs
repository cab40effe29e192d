//! Reads the manager's commands.

use std::io::BufRead;

use crate::lines::{Lines, Owner, Parsed, Xy, numbers, split_word, stone};
use crate::yixin::Extension;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start {
        width: i32,
        height: i32,
    },
    Restart,
    Begin,
    Turn(Xy),
    Board(Vec<(Xy, Owner)>),
    /// The stones so far, in the order placed.
    Swap2Board(Vec<Xy>),
    Takeback(Xy),
    Play(Xy),
    Info {
        key: String,
        value: String,
    },
    About,
    End,
    Yixin(Extension),
    /// A known command with bad parameters, and what is wrong with them.
    Malformed(String),
    Unknown(String),
}

/// The commands in a stream, in any letter case and with any spacing.
pub struct Commands<R>(Lines<R>);

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Self {
        Self(Lines::new(input))
    }
}

impl<R: BufRead> Iterator for Commands<R> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        let lines = &mut self.0;
        let line = lines.line()?;
        let (name, rest) = split_word(&line);
        let command = match name {
            "start" if !rest.contains(char::is_whitespace) => {
                numbers(rest, "a size").map(|[side]| Command::Start { width: side, height: side })
            }
            "rectstart" => numbers(rest, "WIDTH,HEIGHT")
                .map(|[width, height]| Command::Start { width, height }),
            "restart" => Ok(Command::Restart),
            "begin" => Ok(Command::Begin),
            "turn" => Xy::parse(rest).map(Command::Turn),
            "takeback" => Xy::parse(rest).map(Command::Takeback),
            "play" => Xy::parse(rest).map(Command::Play),
            "board" => lines.block(stone)?.map(Command::Board),
            "swap2board" => lines.block(placed_stone)?.map(Command::Swap2Board),
            "info" => {
                let (key, value) = split_word(rest);
                Ok(Command::Info { key: key.to_owned(), value: value.to_owned() })
            }
            "about" => Ok(Command::About),
            "end" => Ok(Command::End),
            _ => Extension::read(name, rest, lines)?.map(|extension| {
                extension.map_or_else(|| Command::Unknown(name.to_owned()), Command::Yixin)
            }),
        };
        Some(if lines.has_ended {
            Command::End
        } else {
            command.unwrap_or_else(Command::Malformed)
        })
    }
}

/// The order gives a stone's colour, so the field that some managers add tells nothing.
fn placed_stone(line: &str) -> Parsed<Xy> {
    stone(line).map(|(point, _)| point).or_else(|_| Xy::parse(line))
}
