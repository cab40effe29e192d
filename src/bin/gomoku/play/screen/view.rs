//! Lays out the screen: the board, a panel beside it if there is room, and messages below.

use gomoku::game::Colour;
use gomoku::records::one_line;
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::{BoardView, Marks};
use super::controls::{Controls, keys};
use super::theme::Theme;
use crate::convention::colour_name;
use crate::play::session::Session;

const PANEL_WIDTH: u16 = 26;
const GAP: u16 = 3;
const MESSAGE_LINES: u16 = 3;
const BAR_WIDTH: usize = 22;

/// Gives where the board went.
pub fn draw(
    frame: &mut Frame<'_>,
    session: &Session,
    controls: &Controls,
    theme: &Theme,
) -> BoardView {
    let board = &session.game().board;
    let size = board.size();
    let (width, height) = BoardView::extent(size.rows().into(), size.cols().into(), 1);
    let has_panel = frame.area().width >= width + GAP + PANEL_WIDTH + 2;
    let has_headroom = frame.area().height >= height + MESSAGE_LINES + 3;
    let screen = frame.area().inner(Margin::new(has_panel.into(), has_headroom.into()));
    let gap_below = u16::from(has_headroom);
    let space = Rect {
        width: screen.width - if has_panel { GAP + PANEL_WIDTH } else { 0 },
        height: screen.height.saturating_sub(MESSAGE_LINES + gap_below),
        ..screen
    };
    let board_view = BoardView::new(size, space, controls.cursor);
    let marks = Marks { cursor: controls.cursor, hint: session.hint };
    board_view.draw(frame.buffer_mut(), board, marks, theme);

    let mut bottom = board_view.area.bottom();
    if has_panel {
        let panel = panel(session, theme);
        let height = space.height.min(panel.height() as u16);
        let area = Rect::new(board_view.area.right() + GAP, space.y, PANEL_WIDTH, height);
        bottom = bottom.max(area.bottom());
        frame.render_widget(panel, area);
    }
    let below = Rect { y: bottom + gap_below, ..screen }.intersection(screen);
    match &controls.prompt {
        Some(prompt) => draw_prompt(frame, below, prompt),
        None => frame.render_widget(messages(session, has_panel), below),
    }
    board_view
}

fn panel(session: &Session, theme: &Theme) -> Text<'static> {
    let board = &session.game().board;
    let mut text = Text::from(format!("Gomoku {}, {}", board.size(), board.rule()).bold());
    for colour in Colour::BOTH {
        let name = match colour == session.person() {
            _ if session.sitting.is_in_swap2() => tr!("not yet taken", "ainda sem dono"),
            true => tr!("You", "Você"),
            false => session.opponent_name(),
        };
        let (symbol, style) = theme.stone(colour);
        let is_to_move = colour == board.to_move() && !session.is_over();
        text.push_line(vec![
            Span::styled(if is_to_move { "> " } else { "  " }, theme.accent),
            Span::styled(format!(" {symbol} "), theme.wood.patch(style)),
            Span::raw(format!(" {name}")),
        ]);
    }
    let last = board.last_move().map(|cell| {
        tr!("Move {}: {}", "Jogada {}: {}", board.moves().len(), session.name_of(cell))
    });
    let legend = (!session.is_over() && board.forbidden_cells().next().is_some()).then(|| {
        tr!(
            "{} forbidden to {}",
            "{} proibido às {}",
            theme.forbidden.0,
            colour_name(Colour::White)
        )
    });
    text.extend([last, legend].map(Option::unwrap_or_default));
    match session.evaluation {
        Some(evaluation) => {
            let filled = (evaluation.chances * BAR_WIDTH as f64).round() as usize;
            text.extend([
                Line::raw(evaluation.to_string()),
                Line::styled("█".repeat(filled) + &"░".repeat(BAR_WIDTH - filled), theme.accent),
                Line::raw(tr!(
                    "depth {}, {} nodes",
                    "prof. {}, {} nós",
                    evaluation.depth,
                    evaluation.nodes
                ))
                .dim(),
            ]);
        }
        None => text.extend([""; 3]),
    }
    text.push_line("");
    for (key, action) in keys(session) {
        text.push_line(vec![Span::styled(format!("{key:7}"), theme.accent), action.into()]);
    }
    text
}

fn messages(session: &Session, has_panel: bool) -> Paragraph<'static> {
    let mut status = Line::from(session.status().to_string().bold());
    let mut notice = Line::raw(one_line(&session.notice));
    if !has_panel {
        status.extend(session.evaluation.map(|evaluation| Span::raw(format!(" ({evaluation})"))));
        if session.notice.is_empty() {
            notice = Line::raw(tr!(
                "enter play, u undo, h hint, n new, s save, l load, q quit",
                "enter joga, u desfaz, h dica, n nova, s salva, l abre, q sai"
            ))
            .dim();
        }
    }
    Paragraph::new(vec![status, notice]).wrap(Wrap { trim: true })
}

fn draw_prompt(frame: &mut Frame<'_>, area: Rect, prompt: &str) {
    let line = Line::raw(format!(": {prompt}"));
    let width = u16::try_from(line.width()).unwrap_or(u16::MAX / 2);
    let hidden = width.saturating_sub(area.width.saturating_sub(1));
    let help = Line::raw(tr!("enter confirms, esc cancels", "enter confirma, esc cancela")).dim();
    frame.render_widget(Paragraph::new(vec![line, help]).scroll((0, hidden)), area);
    frame.set_cursor_position((area.x + width - hidden, area.y));
}
