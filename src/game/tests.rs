//! The rules, case by case.

use super::*;

/// Rows of `O` for white and `X` for black, in the corner of a board of `size`; and the cell of `?`.
pub fn diagram(rule: Rule, size: &str, rows: &str, to_move: Colour) -> (Board, Cell) {
    let (mut stones, mut asked) = (Vec::new(), Cell::new(0, 0));
    for (row, text) in (0..).zip(rows.split_whitespace()) {
        for (col, symbol) in (0..).zip(text.chars()) {
            let colour = Colour::BOTH.into_iter().find(|colour| colour.symbol() == symbol);
            stones.extend(colour.map(|colour| (Cell::new(row, col), colour)));
            if symbol == '?' {
                asked = Cell::new(row, col);
            }
        }
    }
    (Board::from_stones_under(rule, size.parse().unwrap(), &stones, to_move).unwrap(), asked)
}

#[test]
fn each_rule_has_its_winning_lines() {
    // Under freestyle, standard, renju, caro and caro-six: who wins with such a line.
    for (line, winners) in [
        (".OO?OO.", ["both", "both", "both", "both", "both"]),
        ("XOO?OO.", ["both", "both", "both", "both", "both"]),
        ("OO?OOX", ["both", "both", "both", "both", "both"]),
        ("X.OO?OOX", ["both", "both", "both", "both", "both"]),
        ("XOO?OOX", ["both", "both", "both", "none", "none"]),
        (".OO?OOO.", ["both", "none", "second", "none", "both"]),
        ("XOOOO?OOOOX", ["both", "none", "second", "none", "both"]),
        (".OO?O.O", ["none"; 5]),
    ] {
        let exchanged = line.replace('O', "#").replace('X', "O").replace('#', "X");
        for (&rule, winners) in Rule::ALL.iter().zip(winners) {
            let wins = |line, colour| {
                let (mut board, cell) = diagram(rule, "15", line, colour);
                board.play(cell).unwrap();
                board.outcome() == Some(Outcome::Win(colour))
            };
            let found = [wins(line, Colour::White), wins(&exchanged, Colour::Black)];
            assert_eq!(found, [winners == "both", winners != "none"], "{rule}: {line}");
        }
    }
}

#[test]
fn fouls_follow_the_rule_book() {
    use Foul::{DoubleFour, DoubleThree, Overline};
    for (case, foul, rows) in [
        ("two threes", Some(DoubleThree), ". ...O ...O .OO?"),
        ("a three against the edge", None, ". ..O ..O OO?"),
        ("a three with room for five only", None, ". ....O ....O X.OO?.X"),
        ("a three whose four would end in an overline", None, ". .....O .....O O..OO?..O"),
        ("a four and a three", None, ". ....O ....O .OOO?"),
        ("a four and two threes", Some(DoubleThree), ". ..O.O ...OO .OOO?"),
        ("two fours", Some(DoubleFour), "...O ...O ...O OOO?"),
        ("a four that can only become six", None, ".....O .....O .....O O.OOO?X"),
        ("a straight four", None, ".OO?O."),
        ("two fours on a line", Some(DoubleFour), "O.O?O.O"),
        ("two more", Some(DoubleFour), "OO.?O.OO"),
        ("and two more", Some(DoubleFour), "OOO.?.OOO"),
        ("six", Some(Overline), "OOO?OO"),
        ("five beside six", None, "...O ...O ...O OOO?OO ...O"),
        ("five beside two fours", None, "O..O .O.O ..OO OOO?O"),
        ("a broken three", Some(DoubleThree), ". . . .O.O? ....O ....O"),
        ("its gap is a double four", None, "..O ..O ..O .O.O? ....O ....O"),
        ("its gap makes five", None, "..O ..O ..O ..O .O.O? ....O ....O"),
        ("its gap is a double three", None, ". . ....O ....O ...O.O? ......O ..O...O .O"),
        (
            "that double three is itself false",
            Some(DoubleThree),
            ". . ....O ....O ...O.O? ......O ..OO..O .O.O",
        ),
    ] {
        let (board, cell) = diagram(Rule::Renju, "15", rows, Colour::White);
        for symmetry in Symmetry::all(board.size()) {
            let stones: Vec<_> =
                board.stones().map(|(at, own)| (symmetry.apply(at), own)).collect();
            let image = Board::from_stones_under(Rule::Renju, board.size(), &stones, Colour::White);
            assert_eq!(image.unwrap().foul_at(symmetry.apply(cell)), foul, "{case}");
        }
        assert_eq!(diagram(Rule::Standard, "15", rows, Colour::White).0.foul_at(cell), None);
    }
}

#[test]
fn a_foul_is_played_and_loses() {
    let (before, cell) = diagram(Rule::Renju, "15", ". ...O ...O .OO?", Colour::White);
    assert_eq!(before.forbidden_cells().collect::<Vec<_>>(), [cell]);
    assert!(before.legal_cells().all(|legal| legal != cell));
    let mut board = before.clone();
    board.play(cell).unwrap();
    assert_eq!(board.outcome(), Some(Outcome::Win(Colour::Black)));
    assert_eq!((board.foul(), board.winning_line()), (Some(Foul::DoubleThree), None));
    board.undo().unwrap();
    assert_eq!(board, before);

    let (mut board, cell) = diagram(Rule::Renju, "15", ". ...X ...X .XX?", Colour::Black);
    board.play(cell).unwrap();
    assert_eq!(board.outcome(), None);
}

#[test]
fn nobody_is_made_to_commit_a_foul() {
    for (top, outcome) in [("?XOOOX", Outcome::Draw), ("?XOXOX", Outcome::Win(Colour::Black))] {
        let rows = format!("{top} OOXXXO OOO.OO XXXXOX OOOXXO XOXOOX");
        let (mut board, cell) = diagram(Rule::Renju, "6", &rows, Colour::Black);
        board.play(cell).unwrap();
        assert_eq!((board.outcome(), board.foul()), (Some(outcome), None));
    }
}

#[test]
fn a_rule_is_read_by_name_or_number() {
    for &rule in Rule::ALL {
        assert_eq!(format!(" {rule}\r").to_uppercase().parse(), Ok(rule));
        assert_eq!(rule.gomocup_number().to_string().parse(), Ok(rule));
    }
    for text in ["", "2", "-1", "gomoku"] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(Rule::ALL.iter().all(|rule| message.contains(rule.name())), "{message}");
    }
}

#[test]
fn swap2_goes_by_stages_and_a_refused_decision_changes_nothing() {
    let decision = |moves| Swap2Decision::from_cells(&parse_moves(moves).unwrap()).unwrap();
    let mut board = Board::under(Rule::Standard, "9".parse().unwrap());
    for (seat, refused, made) in [
        (0, ["", "a1", "a1b1a1"], "a1b1c1"),
        (1, ["d1e1f1", "d1a1", "d1k1"], "d1e1"),
        (0, ["f1g1", "f1g1h1", "a1"], "f1"),
    ] {
        let before = board.clone();
        assert_eq!(Swap2Stage::of(&board).map(Swap2Stage::seat), Ok(seat));
        assert!(refused.iter().all(|moves| decision(moves).apply(&mut board).is_err()));
        assert_eq!(board, before);
        decision(made).apply(&mut board).unwrap();
    }
    assert_eq!(Swap2Stage::of(&board), Err(GameError::NoSwap2Stage));
    assert_eq!(format_moves(board.moves()), "a1b1c1d1e1f1");
}
