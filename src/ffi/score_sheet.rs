//! What an engine keeps of its game beside the board: the file that it came from, and its notes.

use super::status::{Refusal, Result};
use crate::game::{Board, Colour, Convention};
use crate::records::{Collection, Format, Record, RecordError, Ruling};

const RULINGS: [(&str, Ruling); 10] = [
    ("white_forfeit", Ruling::Forfeit(Colour::White)),
    ("black_forfeit", Ruling::Forfeit(Colour::Black)),
    ("white_timeout", Ruling::Timeout(Colour::White)),
    ("black_timeout", Ruling::Timeout(Colour::Black)),
    ("white_resignation", Ruling::Resignation(Colour::White)),
    ("black_resignation", Ruling::Resignation(Colour::Black)),
    ("white_loss", Ruling::Loss(Colour::White)),
    ("black_loss", Ruling::Loss(Colour::Black)),
    ("draw", Ruling::Draw),
    ("void", Ruling::Void),
];

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Self {
        Self::bad_argument(error.to_string())
    }
}

#[derive(Default)]
pub(super) struct ScoreSheet {
    /// The file, and which of its games is on the board.
    file: Option<(Collection, usize)>,
    /// The game as it stood when it was read or last noted.
    noted: Option<Record>,
}

impl ScoreSheet {
    pub fn of(file: Collection) -> Self {
        Self { file: Some((file, 0)), noted: None }
    }

    /// Turns to a game of the file, and gives its board.
    pub fn select(&mut self, index: i32) -> Result<Board> {
        let no_file = || Refusal::bad_argument("this engine's game is from no file".to_owned());
        let (file, selected) = self.file.as_mut().ok_or_else(no_file)?;
        let Some(record) = usize::try_from(index).ok().and_then(|index| file.games().get(index))
        else {
            let last = file.games().len() - 1;
            return Err(Refusal::bad_argument(format!(
                "the file has games 0 to {last}, not {index}"
            )));
        };
        *selected = index as usize;
        Ok(self.noted.insert(record.clone()).board.clone())
    }

    /// The game on `board`, with the notes that still hold: a move that was taken back loses its
    /// time, and any change of the moves loses the ruling.
    pub fn record(&self, board: &Board) -> Record {
        let mut record = self.noted.clone().unwrap_or_else(|| Record::new(board.clone()));
        if record.board != *board {
            let moves = record.board.moves().iter().zip(board.moves());
            let shared = moves.take_while(|(then, now)| then == now).count();
            record.times.truncate(shared);
            record.opening = record.opening.min(shared);
            record.ruling = None;
            record.board = board.clone();
        }
        record
    }

    /// A game that is still as its file had it keeps its SGF variations and comments.
    pub fn write(&self, board: &Board, format: Format, convention: Convention) -> Result<String> {
        let record = self.record(board);
        Ok(match &self.file {
            Some((file, index)) if file.games()[*index] == record => {
                format.convert_in(file, *index, convention)?
            }
            _ => format.write_in(&record, convention)?,
        })
    }

    pub fn note(&self, board: &Board, key: &str) -> Result<String> {
        let mut record = self.record(board);
        Ok(match key {
            "ruling" => {
                let named = RULINGS.iter().find(|(_, ruling)| Some(*ruling) == record.ruling);
                named.map_or("", |(name, _)| name).to_owned()
            }
            "warnings" => {
                let warnings = self.file.iter().flat_map(|(file, _)| file.warnings());
                warnings.map(|warning| warning.to_string()).collect::<Vec<_>>().join("\n")
            }
            _ => std::mem::take(text_note(&mut record, key)?),
        })
    }

    pub fn set_note(&mut self, board: &Board, key: &str, text: &str) -> Result<()> {
        let mut record = self.record(board);
        match key {
            "ruling" if text.is_empty() => record.ruling = None,
            "ruling" => record.ruling = Some(ruling_named(text)?),
            _ => text.clone_into(text_note(&mut record, key)?),
        }
        self.noted = Some(record);
        Ok(())
    }
}

fn text_note<'a>(record: &'a mut Record, key: &str) -> Result<&'a mut String> {
    match key {
        "white" => Ok(&mut record.names[Colour::White.index()]),
        "black" => Ok(&mut record.names[Colour::Black.index()]),
        "title" => Ok(&mut record.title),
        "comment" => Ok(&mut record.comment),
        _ => Err(Refusal::bad_argument(format!(
            "the notes are white, black, title, comment, ruling and, to read, warnings: not {key:?}"
        ))),
    }
}

fn ruling_named(text: &str) -> Result<Ruling> {
    RULINGS.iter().find(|(name, _)| *name == text).map(|&(_, ruling)| ruling).ok_or_else(|| {
        let names = RULINGS.map(|(name, _)| name).join(", ");
        Refusal::bad_argument(format!("the rulings are {names}: not {text:?}"))
    })
}
