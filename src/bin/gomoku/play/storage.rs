//! Saving and loading during a game.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gomoku::game::Rule;
use gomoku::records::{Format, Record};

use crate::convention;
use crate::files::write_file;
use crate::game_files::{lost_rule, read_file, reading, tell_error, tell_warning};

pub struct Storage {
    /// For a file that states none.
    rule: Option<Rule>,
    /// The file that was saved last, or that the person was warned about.
    replaceable: Option<PathBuf>,
}

impl Storage {
    pub fn new(rule: Option<Rule>) -> Self {
        Self { rule, replaceable: None }
    }

    /// Writes the format that the extension names, or SGF.
    pub fn save(&mut self, game: &Record, path: &Path) -> Result<String> {
        let name = path.display();
        let old = fs::metadata(path).ok();
        // Opening a pipe would stop the game until someone read it.
        ensure!(
            old.as_ref().is_none_or(fs::Metadata::is_file),
            tr!("{name} is not a plain file.", "{name} não é um arquivo comum.")
        );
        let was_replaceable = self.replaceable.replace(path.into()).as_deref() == Some(path);
        if old.is_some_and(|old| old.len() > 0) && !was_replaceable {
            bail!(tr!(
                "{name} exists: save again to replace it.",
                "{name} já existe: salve de novo para substituí-lo."
            ));
        }
        let format = path.extension().and_then(|end| end.to_str()?.parse().ok());
        let format = format.unwrap_or(Format::Sgf);
        let text =
            format.write_in(game, convention::current()).map_err(|error| tell_error(&error))?;
        write_file(path, text)?;
        let warning = lost_rule(format, game.board.rule()).map(|warning| format!(": {warning}"));
        Ok(tr!("Saved {name}{}.", "{name} foi salvo{}.", warning.unwrap_or_default()))
    }

    /// The first game of a file, and what to tell the person about it.
    pub fn load(&self, path: &Path) -> Result<(Record, String)> {
        let name = path.display();
        ensure!(
            path.is_file() && path != Path::new("-"),
            tr!("There is no file {name}.", "Não existe o arquivo {name}.")
        );
        let collection = read_file(path, reading(None, self.rule))?;
        let notice = match (
            collection.games().len(),
            collection.warnings().next().as_ref().map(tell_warning),
        ) {
            (1, None) => tr!("Loaded {name}.", "{name} foi aberto."),
            (1, Some(warning)) => tr!("Loaded {name}: {warning}.", "{name} foi aberto: {warning}."),
            (count, _) => tr!(
                "Loaded the first of the {count} games in {name}.",
                "Foi aberta a primeira das {count} partidas de {name}."
            ),
        };
        Ok((collection.into_games().swap_remove(0), notice))
    }
}
