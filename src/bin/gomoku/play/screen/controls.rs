//! Turns keys and clicks into commands.

use std::ops::ControlFlow;

use anyhow::Result;
use gomoku::game::{Cell, Size};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::board::Grid;
use crate::play::Session;
use crate::play::command::Command;

pub const KEYS: [(&str, &str); 10] = [
    ("arrows", "move"),
    ("enter", "play (or click)"),
    ("u", "undo"),
    ("h", "hint"),
    ("n", "new game"),
    ("c", "change colour"),
    ("+ -", "level"),
    ("s l", "save, load"),
    (":", "type a move"),
    ("q", "quit"),
];

pub struct Controls {
    size: Size,
    pub cursor: Cell,
    /// The command being typed.
    pub prompt: Option<String>,
}

impl Controls {
    pub fn new(size: Size) -> Self {
        Self { size, cursor: Cell::new(size.rows() / 2, size.cols() / 2), prompt: None }
    }

    /// Follows the board, which a loaded game may have changed.
    pub fn keep_on(&mut self, size: Size) {
        if size != self.size {
            *self = Self { prompt: self.prompt.take(), ..Self::new(size) };
        }
    }

    pub fn react(&mut self, event: &Event, grid: &Grid, session: &mut Session) -> ControlFlow<()> {
        let command = match event {
            Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => match key.code {
                KeyCode::Char('c' | 'd' | '\\') => Some(Ok(Command::Quit)),
                // Some terminals send these for Enter and Backspace.
                KeyCode::Char('j') => self.press(KeyCode::Enter, session),
                KeyCode::Char('h') => self.press(KeyCode::Backspace, session),
                _ => None,
            },
            Event::Key(KeyEvent { code, .. }) => self.press(*code, session),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                grid.cell_at(Position::new(mouse.column, mouse.row)).map(|cell| {
                    (self.cursor, self.prompt) = (cell, None);
                    Ok(Command::Play(cell))
                })
            }
            _ => None,
        };
        match command {
            Some(Ok(Command::Quit)) => return ControlFlow::Break(()),
            Some(command) => session.obey(command),
            None => {}
        }
        ControlFlow::Continue(())
    }

    fn press(&mut self, key: KeyCode, session: &Session) -> Option<Result<Command>> {
        let Some(prompt) = &mut self.prompt else { return self.shortcut(key, session).map(Ok) };
        match key {
            KeyCode::Char(letter) => prompt.push(letter),
            KeyCode::Backspace => drop(prompt.pop()),
            KeyCode::Esc => self.prompt = None,
            KeyCode::Enter => return self.prompt.take().map(|line| line.parse()),
            _ => {}
        }
        None
    }

    fn shortcut(&mut self, key: KeyCode, session: &Session) -> Option<Command> {
        match key {
            KeyCode::Up => self.step((-1, 0)),
            KeyCode::Down => self.step((1, 0)),
            KeyCode::Left => self.step((0, -1)),
            KeyCode::Right => self.step((0, 1)),
            KeyCode::Enter => return Some(Command::Play(self.cursor)),
            KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
                ' ' => return Some(Command::Play(self.cursor)),
                'u' => return Some(Command::Undo),
                'h' => return Some(Command::Hint),
                'n' => return Some(Command::New),
                'c' => return Some(Command::Swap),
                '+' | '=' => return Some(Command::Level(session.level() + 1)),
                '-' => return Some(Command::Level(session.level() - 1)),
                '?' => return Some(Command::Help),
                'q' => return Some(Command::Quit),
                's' => self.prompt = Some("save ".to_owned()),
                'l' => self.prompt = Some("load ".to_owned()),
                ':' => self.prompt = Some(String::new()),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn step(&mut self, direction: (i32, i32)) {
        self.cursor = self.size.step(self.cursor, direction, 1).unwrap_or(self.cursor);
    }
}
