//! Turns keys and clicks into commands.

use std::ops::ControlFlow;

use anyhow::Result;
use gomoku::game::{Cell, Colour, Size};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::board::BoardView;
use crate::play::action::Action;
use crate::play::session::Session;

/// Each key, and what it does.
pub fn keys(session: &Session) -> [(String, String); 10] {
    let change = match session.sitting.seat() {
        Some(_) => tr!("change seat", "trocar de lugar"),
        None => tr!("change colour", "trocar de cor"),
    };
    [
        (tr!("arrows", "setas"), tr!("move", "mover")),
        ("enter".into(), tr!("play (or click)", "jogar (ou clique)")),
        ("u".into(), tr!("undo", "desfazer")),
        ("h".into(), tr!("hint", "dica")),
        ("n".into(), tr!("new game", "nova partida")),
        ("c".into(), change),
        ("+ -".into(), tr!("level", "nível")),
        ("s l".into(), tr!("save, load", "salvar, abrir")),
        (":".into(), tr!("type a move", "digitar a jogada")),
        ("q".into(), tr!("quit", "sair")),
    ]
}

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

    pub fn react(
        &mut self,
        event: &Event,
        board_view: &BoardView,
        session: &mut Session,
    ) -> ControlFlow<()> {
        let action = match event {
            // Windows tells of a key's release too.
            Event::Key(key) if key.is_release() => None,
            // There AltGr comes as Ctrl and Alt, and some keyboards need it for a slash.
            Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                match key.code {
                    KeyCode::Char('c' | 'd' | '\\') => Some(Ok(Action::Quit)),
                    // Some terminals send these for Enter and Backspace.
                    KeyCode::Char('j') => self.press(KeyCode::Enter, session),
                    KeyCode::Char('h') => self.press(KeyCode::Backspace, session),
                    _ => None,
                }
            }
            Event::Key(KeyEvent { code, .. }) => self.press(*code, session),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                board_view.cell_at(Position::new(mouse.column, mouse.row)).map(|cell| {
                    (self.cursor, self.prompt) = (cell, None);
                    Ok(Action::Play(cell))
                })
            }
            _ => None,
        };
        match action {
            Some(Ok(Action::Quit)) => return ControlFlow::Break(()),
            Some(action) => session.obey(action),
            None => {}
        }
        ControlFlow::Continue(())
    }

    fn press(&mut self, key: KeyCode, session: &Session) -> Option<Result<Action>> {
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

    fn shortcut(&mut self, key: KeyCode, session: &Session) -> Option<Action> {
        let level = u64::from(session.level().number());
        match key {
            KeyCode::Up => self.step((-1, 0)),
            KeyCode::Down => self.step((1, 0)),
            KeyCode::Left => self.step((0, -1)),
            KeyCode::Right => self.step((0, 1)),
            KeyCode::Enter => return Some(Action::Play(self.cursor)),
            KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
                ' ' => return Some(Action::Play(self.cursor)),
                '1' => return Some(Action::Take(Colour::White)),
                '2' => return Some(Action::Take(Colour::Black)),
                'u' => return Some(Action::Undo),
                'h' => return Some(Action::Hint),
                'n' => return Some(Action::New),
                'c' => return Some(Action::Swap),
                '+' | '=' => return Some(Action::Level(level + 1)),
                '-' => return Some(Action::Level(level - 1)),
                '?' => return Some(Action::Help),
                'q' => return Some(Action::Quit),
                's' => self.prompt = Some(tr!("save ", "salvar ")),
                'l' => self.prompt = Some(tr!("load ", "abrir ")),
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
