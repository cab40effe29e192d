//! Renju's fouls and forbidden points in words. Each text is in English and in Portuguese.

use gomoku::game::{Board, Cell, Colour, Convention, Foul, Outcome, Size};
use gomoku::records::Record;

use crate::convention::{colour_names, foul_name};

/// Such as "h8 makes a double three", for each of `points`.
pub fn causes(points: &[(Cell, Foul)], size: Size, convention: Convention) -> [String; 2] {
    [(0, "makes"), (1, "faz")].map(|(language, makes)| {
        let cause = |&(cell, foul): &(Cell, Foul)| {
            format!("{} {makes} {}", convention.cell(cell, size), foul_name(foul)[language])
        };
        points.iter().map(cause).collect::<Vec<_>>().join(", ")
    })
}

/// A sentence that tells what the points marked on `board` are, if it has any.
pub fn legend(board: &Board, convention: Convention) -> Option<[String; 2]> {
    let points = board.forbidden_cells().filter_map(|cell| Some((cell, board.foul_at(cell)?)));
    let points: Vec<_> = points.filter(|_| board.outcome().is_none()).collect();
    let [side, lado] = colour_names(Colour::White, convention);
    let [english, portuguese] = causes(&points, board.size(), convention);
    (!points.is_empty()).then(|| {
        [
            format!("Forbidden to {side} (*): {english}."),
            format!("Proibido às {lado} (*): {portuguese}."),
        ]
    })
}

/// Why the first player lost, if it was by a forbidden point. It is a clause, with no full stop.
pub fn explain(record: &Record, convention: Convention) -> Option<[String; 2]> {
    let board = &record.board;
    let [side, lado] = colour_names(Colour::White, convention);
    if let Some(played) = board.last_move().zip(board.foul()) {
        let [english, portuguese] = causes(&[played], board.size(), convention);
        return Some([
            format!("{english}, which renju forbids to {side}"),
            format!("{portuguese}, o que o renju proíbe às {lado}"),
        ]);
    }
    if board.outcome() == Some(Outcome::Win(Colour::Black)) && board.winning_line().is_none() {
        return Some([
            format!("every point that is left is forbidden to {side}, which cannot stop a five"),
            format!(
                "todas as casas que restam são proibidas às {lado}, que não podem impedir os cinco"
            ),
        ]);
    }
    let omitted = record.omitted_fouls();
    let [english, portuguese] = causes(&omitted, board.size(), convention);
    // A comment, such as our referee's, gives the forfeit's true cause.
    (!omitted.is_empty() && record.comment.is_empty()).then(|| {
        [
            format!(
                "most likely a foul, since the judge does not record a forbidden move: {english}"
            ),
            format!(
                "provavelmente uma falta, pois o juiz não registra uma jogada proibida: {portuguese}"
            ),
        ]
    })
}
