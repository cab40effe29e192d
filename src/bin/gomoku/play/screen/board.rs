//! The board on the screen: where each cell is, and how it looks.

use std::ops::Range;

use gomoku::game::{Board, Cell, Size};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::theme::Theme;
use crate::convention::cell_name;

/// The width of the row numbers.
const LABELS: u16 = 3;

/// Where the cells are. A board that does not fit shows the part around the cursor.
#[derive(Default)]
pub struct BoardView {
    /// The whole drawing, with its labels.
    pub area: Rect,
    /// The lines from one row to the next. Columns are twice as far apart, which looks square.
    step: u16,
    rows: Range<u8>,
    cols: Range<u8>,
}

impl BoardView {
    /// The columns and lines that a board needs, with `step` lines from one row to the next.
    pub fn extent(rows: usize, cols: usize, step: u16) -> (u16, u16) {
        let span = |count: usize| count.saturating_sub(1) as u16 * step;
        (LABELS + 2 * span(cols) + 3, 2 + span(rows))
    }

    pub fn new(size: Size, space: Rect, cursor: Cell) -> Self {
        let (width, height) = Self::extent(size.rows().into(), size.cols().into(), 2);
        let step = if width <= space.width && height <= space.height { 2 } else { 1 };
        let window = |side: u8, room: u16, centre: u8| {
            let shown = room.min(side.into()) as u8;
            let first = centre.saturating_sub(shown / 2).min(side - shown);
            first..first + shown
        };
        let rows = window(size.rows(), space.height.saturating_sub(1), cursor.row);
        let cols = window(size.cols(), space.width.saturating_sub(LABELS + 1) / 2, cursor.col);
        let (width, height) = Self::extent(rows.len(), cols.len(), step);
        Self { area: Rect { width, height, ..space }.intersection(space), step, rows, cols }
    }

    /// The cell nearest to a click on the wood.
    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        let distance = |cell: &Cell| {
            let place = self.place(*cell);
            (place.y.abs_diff(at.y), place.x.abs_diff(at.x))
        };
        self.cells().min_by_key(distance).filter(|_| self.wood().contains(at))
    }

    pub fn draw(&self, buffer: &mut Buffer, board: &Board, marks: Marks, theme: &Theme) {
        buffer.set_style(self.wood(), theme.wood);
        let mut put = |x, y, symbol: &str, style: Style| {
            if self.area.contains(Position::new(x, y)) {
                buffer.set_stringn(x, y, symbol, usize::from(self.area.right() - x), style);
            }
        };
        let label_style = |is_cursor| if is_cursor { theme.accent } else { Style::new().dim() };
        let five = board.winning_line().unwrap_or_default();
        for cell in self.cells() {
            let Position { x, y } = self.place(cell);
            let name = cell_name(cell, board.size());
            let (letter, number) = name.split_at(1);
            put(x, self.area.y, letter, label_style(cell.col == marks.cursor.col));
            put(self.area.x, y, &format!("{number:>2}"), label_style(cell.row == marks.cursor.row));

            let (mut symbol, mut style) = match board.stone(cell) {
                Some(colour) => theme.stone(colour),
                None if marks.hint == Some(cell) => ("?", theme.hint),
                None if board.outcome().is_none() && board.foul_at(cell).is_some() => {
                    theme.forbidden
                }
                None if theme.has_grid_lines => (crossing(cell, board.size()), Style::new()),
                None => (".", Style::new()),
            };
            if five.contains(&cell) {
                (symbol, style) = (theme.five.0.unwrap_or(symbol), style.patch(theme.five.1));
            } else if cell == marks.cursor {
                style = style.patch(theme.cursor);
            }
            put(x, y, symbol, style);
            if theme.has_grid_lines && cell.col + 1 < self.cols.end {
                put(x + 1, y, &"─".repeat(usize::from(2 * self.step - 1)), Style::new());
            }
            if theme.has_grid_lines && self.step > 1 {
                put(x, y + 1, "│", Style::new());
            }
        }
        if let Some(last) = self.cells().find(|&cell| Some(cell) == board.last_move()) {
            let Position { x, y } = self.place(last);
            put(x - 1, y, "[", theme.last_move);
            put(x + 1, y, "]", theme.last_move);
        }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell::new(row, col)))
    }

    fn place(&self, cell: Cell) -> Position {
        let (row, col) = (cell.row - self.rows.start, cell.col - self.cols.start);
        let x = self.area.x + LABELS + 1 + 2 * self.step * u16::from(col);
        Position::new(x, self.area.y + 1 + self.step * u16::from(row))
    }

    fn wood(&self) -> Rect {
        Rect { x: self.area.x + LABELS, y: self.area.y + 1, ..self.area }.intersection(self.area)
    }
}

#[derive(Clone, Copy)]
pub struct Marks {
    pub cursor: Cell,
    pub hint: Option<Cell>,
}

fn crossing(cell: Cell, size: Size) -> &'static str {
    let part = |index: u8, side: u8| usize::from(index > 0) + usize::from(index + 1 == side);
    [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][part(cell.row, size.rows())]
        [part(cell.col, size.cols())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_space_the_cursor_is_drawn_where_a_click_finds_it() {
        for size in ["5x5", "20x20", "5x19", "19x5"] {
            let size: Size = size.parse().unwrap();
            let cursor = Cell::new(size.rows() - 1, size.cols() - 2);
            let board = Board::from_moves(size, &[cursor]).unwrap();
            for (width, height) in (0..90).step_by(3).flat_map(|w| (0..45).map(move |h| (w, h))) {
                let space = Rect::new(2, 1, width, height);
                let board_view = BoardView::new(size, space, cursor);
                let mut buffer = Buffer::empty(space);
                board_view.draw(
                    &mut buffer,
                    &board,
                    Marks { cursor, hint: None },
                    &Theme::COLOURED,
                );
                let stone = space.positions().find(|&at| buffer[at].symbol() == "●");
                let expected = (width >= 6 && height >= 2).then_some(cursor);
                assert_eq!(
                    stone.and_then(|at| board_view.cell_at(at)),
                    expected,
                    "{size} in {space}"
                );
            }
        }
    }
}
