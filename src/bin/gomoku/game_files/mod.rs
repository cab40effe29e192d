//! Game files on disk.

mod messages;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use gomoku::game::{Board, Rule, Size};
use gomoku::records::{Collection, Format, Reading};

use crate::convention;

pub use messages::{tell_error, tell_warning};

const MAX_MIB: u64 = 64;

/// How this command reads games: `size` and `rule` are for one that states none.
pub fn reading(size: Option<Size>, rule: Option<Rule>) -> Reading {
    Reading::default().with_size(size).with_rule(rule).with_convention(convention::current())
}

/// What to tell whoever writes a game of `rule` in `format`, if that loses the rule.
pub fn lost_rule(format: Format, rule: Rule) -> Option<String> {
    let name = format.name();
    (!format.holds_rule() && rule != Rule::Freestyle).then(|| {
        tr!(
            "{name} holds no rule, so read it with --rule {rule}",
            "{name} não guarda a regra; leia-o com --rule {rule}"
        )
    })
}

/// Reads every game of a file, or of standard input if `path` is `-`. There is at least one.
pub fn read_file(path: &Path, reading: Reading) -> Result<Collection> {
    let parse = |bytes: Vec<u8>| reading.file(&bytes).map_err(|error| tell_error(&error));
    load(path).and_then(parse).with_context(|| path.display().to_string())
}

/// Reads unfinished games of one size, given by their moves alone.
pub fn read_openings(path: &Path, size: Size) -> Result<Vec<Board>> {
    let games = read_file(path, reading(Some(size), None))?.into_games();
    let openings = games.into_iter().zip(1..).map(|(game, number)| {
        let opening = || format!("{}: opening {number}", path.display());
        let own_size = game.board.size();
        ensure!(own_size == size, "{} is for {own_size}, not for {size}", opening());
        ensure!(game.board.outcome().is_none(), "{} is a finished game", opening());
        ensure!(!game.has_setup(), "{} has set-up stones, but an opening is moves", opening());
        Ok(game.board)
    });
    openings.collect()
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!(tr!("{error}", "esse arquivo não existe")),
        _ => error.into(),
    })
}

fn load(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(open(path)?) };
    let limit = MAX_MIB << 20;
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= limit,
        tr!(
            "larger than {MAX_MIB} MiB, which is the limit",
            "maior que {MAX_MIB} MiB, que é o limite"
        )
    );
    Ok(bytes)
}
