//! Colours and symbols. Without colour, every mark is a symbol of its own.

use gomoku::game::Colour;
use ratatui::style::{Color, Style};

use crate::convention;

pub struct Theme {
    pub wood: Style,
    /// White's and black's.
    stones: [(&'static str, Style); 2],
    /// Stands in for the stones of a winning line, if their style alone would not show it.
    pub five: (Option<&'static str>, Style),
    pub forbidden: (&'static str, Style),
    pub last_move: Style,
    pub cursor: Style,
    pub hint: Style,
    pub accent: Style,
    pub has_grid_lines: bool,
}

impl Theme {
    /// Plain if `NO_COLOR` is set and not empty.
    pub fn from_env() -> Self {
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_plain { Self::PLAIN } else { Self::COLOURED }
    }

    pub fn stone(&self, colour: Colour) -> (&'static str, Style) {
        self.stones[convention::current().colour(colour).index()]
    }

    pub const PLAIN: Self = Self {
        wood: Style::new(),
        stones: [("O", Style::new().bold()), ("X", Style::new().bold())],
        five: (Some("#"), Style::new().bold()),
        forbidden: ("*", Style::new().bold()),
        last_move: Style::new(),
        cursor: Style::new().reversed(),
        hint: Style::new().bold(),
        accent: Style::new().bold(),
        has_grid_lines: false,
    };

    // From the fixed part of the 256 colours, which a light or dark scheme leaves alone.
    pub const COLOURED: Self = Self {
        wood: Style::new().bg(Color::Indexed(137)).fg(Color::Indexed(58)),
        stones: [
            ("●", Style::new().fg(Color::Indexed(231))),
            ("●", Style::new().fg(Color::Indexed(16))),
        ],
        five: (None, Style::new().bg(Color::Indexed(160))),
        forbidden: ("×", Style::new().fg(Color::Indexed(124)).bold()),
        last_move: Style::new().fg(Color::Indexed(88)).bold(),
        cursor: Style::new().bg(Color::Indexed(32)),
        hint: Style::new().bg(Color::Indexed(28)).fg(Color::Indexed(231)).bold(),
        accent: Style::new().fg(Color::Indexed(32)).bold(),
        has_grid_lines: true,
    };
}
