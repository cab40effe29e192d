use super::{Cell, Colour, Foul, GameError, Rule, Size, Stones};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour has a winning line, or its opponent has committed a [`Foul`] or cannot avoid one
    /// to stop a five.
    Win(Colour),
    /// The board is full, or all that is left is forbidden to the side to move.
    Draw,
}

/// A game: the stones, the side to move, and the moves played since it was set up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rule: Rule,
    size: Size,
    cells: Vec<Option<Colour>>,
    to_move: Colour,
    moves: Vec<Cell>,
    outcome: Option<Outcome>,
    foul: Option<Foul>,
}

impl Board {
    /// An empty board for freestyle, with white to move.
    pub fn new(size: Size) -> Self {
        Self::under(Rule::Freestyle, size)
    }

    /// An empty board for a game under `rule`, with white to move.
    pub fn under(rule: Rule, size: Size) -> Self {
        let cells = vec![None; size.area()];
        let (to_move, moves) = (Colour::White, Vec::new());
        Self { rule, size, cells, to_move, moves, outcome: None, foul: None }
    }

    /// [`Board::from_moves_under`] for freestyle.
    ///
    /// # Errors
    /// The same.
    pub fn from_moves(size: Size, moves: &[Cell]) -> Result<Self, GameError> {
        Self::from_moves_under(Rule::Freestyle, size, moves)
    }

    /// The game after `moves`, white first.
    ///
    /// # Errors
    /// The first error of [`Board::play`].
    pub fn from_moves_under(rule: Rule, size: Size, moves: &[Cell]) -> Result<Self, GameError> {
        let mut board = Self::under(rule, size);
        moves.iter().try_for_each(|&cell| board.play(cell))?;
        Ok(board)
    }

    /// [`Board::from_stones_under`] for freestyle.
    ///
    /// # Errors
    /// The same.
    pub fn from_stones(
        size: Size,
        stones: &[(Cell, Colour)],
        to_move: Colour,
    ) -> Result<Self, GameError> {
        Self::from_stones_under(Rule::Freestyle, size, stones, to_move)
    }

    /// A position with any stones and side to move. These stones cannot be taken back.
    ///
    /// # Errors
    /// A stone is off the board or on another, or both colours have a winning line.
    pub fn from_stones_under(
        rule: Rule,
        size: Size,
        stones: &[(Cell, Colour)],
        to_move: Colour,
    ) -> Result<Self, GameError> {
        let mut board = Self { to_move, ..Self::under(rule, size) };
        for &(cell, colour) in stones {
            board.check_free(cell)?;
            board.cells[size.index(cell)] = Some(colour);
        }
        // Any five cells in line hold one of these, so the other stones need no look.
        let is_probed = |cell: Cell| (cell.row + 2 * cell.col).is_multiple_of(5);
        let has_five = |colour| {
            let mut probed = stones.iter().filter(|&&(cell, own)| own == colour && is_probed(cell));
            probed.any(|&(cell, _)| board.makes_five(cell, colour))
        };
        board.outcome = match Colour::BOTH.map(has_five) {
            [true, true] => return Err(GameError::TwoWinners),
            [true, false] => Some(Outcome::Win(Colour::White)),
            [false, true] => Some(Outcome::Win(Colour::Black)),
            [false, false] => board.outcome_with_no_move(),
        };
        Ok(board)
    }

    /// The rule of this game.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The foul that the last move was, and lost the game by.
    pub fn foul(&self) -> Option<Foul> {
        self.foul
    }

    /// The foul that the first player would commit on `cell`, whoever is to move. There is none on
    /// a stone, off the board, or under any rule but renju.
    pub fn foul_at(&self, cell: Cell) -> Option<Foul> {
        self.check_free(cell).ok()?;
        self.rule.foul(self, cell, Colour::White)
    }

    /// The first player's forbidden points, row by row, whoever is to move.
    pub fn forbidden_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.foul_at(cell).is_some())
    }

    /// The moves played, without the set-up stones.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The last move played.
    pub fn last_move(&self) -> Option<Cell> {
        self.moves.last().copied()
    }

    /// The stone on `cell`; `None` if the cell is empty or off the board.
    pub fn stone(&self, cell: Cell) -> Option<Colour> {
        if self.size.contains(cell) { self.cells[self.size.index(cell)] } else { None }
    }

    /// Every stone, row by row.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Colour)> {
        self.size.cells().filter_map(|cell| Some((cell, self.stone(cell)?)))
    }

    /// Every empty cell, row by row.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.stone(cell).is_none())
    }

    /// Every empty cell that the rule allows the side to move, row by row. There is one as long as
    /// the game goes on.
    pub fn legal_cells(&self) -> impl Iterator<Item = Cell> {
        self.empty_cells().filter(|&cell| self.rule.allows(self, cell, self.to_move))
    }

    /// Puts the mover's stone on `cell`. A refused move changes nothing.
    ///
    /// A move on a forbidden point is played, and loses: see [`Board::foul`]. Nobody is made to play
    /// one. If only such points are left, the game ends as if by passing: the second player wins if
    /// it has a five to complete, and otherwise it is a draw.
    ///
    /// # Errors
    /// The game is over, or the cell is off the board or occupied.
    pub fn play(&mut self, cell: Cell) -> Result<(), GameError> {
        if self.outcome.is_some() {
            return Err(GameError::GameOver);
        }
        self.check_free(cell)?;
        let mover = self.to_move;
        self.foul = self.rule.foul(self, cell, mover);
        self.cells[self.size.index(cell)] = Some(mover);
        self.moves.push(cell);
        self.to_move = mover.opponent();
        self.outcome = if self.foul.is_some() {
            Some(Outcome::Win(mover.opponent()))
        } else if self.makes_five(cell, mover) {
            Some(Outcome::Win(mover))
        } else {
            self.outcome_with_no_move()
        };
        Ok(())
    }

    /// Takes back the last move, and returns it.
    ///
    /// # Errors
    /// [`GameError::NothingToUndo`] if no move has been played.
    pub fn undo(&mut self) -> Result<Cell, GameError> {
        let cell = self.moves.pop().ok_or(GameError::NothingToUndo)?;
        self.cells[self.size.index(cell)] = None;
        self.to_move = self.to_move.opponent();
        (self.outcome, self.foul) = (None, None);
        Ok(cell)
    }

    /// Whether a stone of `colour` on `cell` is, or would be, part of a line that wins by the rule.
    pub fn makes_five(&self, cell: Cell, colour: Colour) -> bool {
        self.rule.winning_line(self, cell, colour).is_some()
    }

    /// The stones that won the game, from one end of their line to the other. A game that a
    /// foul decided has none.
    pub fn winning_line(&self) -> Option<Vec<Cell>> {
        self.stones().find_map(|(cell, colour)| self.rule.winning_line(self, cell, colour))
    }

    fn check_free(&self, cell: Cell) -> Result<(), GameError> {
        self.size.cell(cell.row.into(), cell.col.into())?;
        if self.stone(cell).is_some() { Err(GameError::Occupied(cell)) } else { Ok(()) }
    }

    /// How the game ends if the side to move has no legal cell.
    fn outcome_with_no_move(&self) -> Option<Outcome> {
        if self.legal_cells().next().is_some() {
            return None;
        }
        let waiting = self.to_move.opponent();
        let has_five = self.empty_cells().any(|cell| self.makes_five(cell, waiting));
        Some(if has_five { Outcome::Win(waiting) } else { Outcome::Draw })
    }
}

impl Stones for Board {
    fn size(&self) -> Size {
        self.size
    }

    fn stone(&self, cell: Cell) -> Option<Colour> {
        self.cells[self.size.index(cell)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{format_moves, parse_moves};

    fn game(size: &str, moves: &str) -> Board {
        Board::from_moves(size.parse().unwrap(), &parse_moves(moves).unwrap()).unwrap()
    }

    #[test]
    fn five_or_more_in_line_wins() {
        let six = game("7x7", "a1a7b1b7c1c7e1e7f1g7d1");
        assert_eq!(six.outcome(), Some(Outcome::Win(Colour::White)));
        assert_eq!(format_moves(&six.winning_line().unwrap()), "a1b1c1d1e1f1");
        let diagonal = game("5x5", "a1e1b1d2c1c3a2b4b2a5");
        assert_eq!(diagonal.outcome(), Some(Outcome::Win(Colour::Black)));
    }

    #[test]
    fn lines_do_not_wrap_round_the_edge() {
        assert_eq!(game("6x6", "d1a6e1b6f1c6a2e6b2").outcome(), None);
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let board = game("5x5", "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5");
        assert_eq!(board.outcome(), Some(Outcome::Draw));
    }

    #[test]
    fn a_refused_move_changes_nothing() {
        let mut board = game("10x7", "c3");
        let before = board.clone();
        assert_eq!(board.play(Cell::new(2, 2)), Err(GameError::Occupied(Cell::new(2, 2))));
        assert!(matches!(board.play(Cell::new(0, 7)), Err(GameError::OffBoard { .. })));
        assert_eq!(board, before);
    }

    #[test]
    fn undo_reopens_a_won_game() {
        let mut board = game("5x5", "a1a2b1b2c1c2d1d2e1");
        assert_eq!(board.play(Cell::new(1, 4)), Err(GameError::GameOver));
        assert_eq!(board.undo(), Ok(Cell::new(0, 4)));
        assert_eq!(board, game("5x5", "a1a2b1b2c1c2d1d2"));
    }

    #[test]
    fn a_position_is_won_by_a_line_anywhere() {
        let size: Size = "20x20".parse().unwrap();
        for (start, direction) in
            size.cells().flat_map(|cell| super::super::DIRECTIONS.map(|d| (cell, d)))
        {
            let line = (0..5).filter_map(|steps| size.step(start, direction, steps));
            let stones: Vec<_> = line.map(|cell| (cell, Colour::Black)).collect();
            let board = Board::from_stones(size, &stones, Colour::White).unwrap();
            assert_eq!(board.outcome().is_some(), stones.len() == 5, "{stones:?}");
        }
    }

    #[test]
    fn a_position_cannot_have_two_winners() {
        let stones: Vec<_> = (0..5)
            .flat_map(|col| {
                [(Cell::new(0, col), Colour::White), (Cell::new(1, col), Colour::Black)]
            })
            .collect();
        let board = Board::from_stones("5x5".parse().unwrap(), &stones, Colour::White);
        assert_eq!(board, Err(GameError::TwoWinners));
    }
}
