//! `gomoku review`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gomoku::game::{Colour, Rule, Size};
use gomoku::records::{Record, one_line};
use gomoku::review::{Finding, Forfeit, Review};

use super::search::SearchArguments;
use crate::commands::progress::Progress;
use crate::commands::source::GameSource;
use crate::convention::{self, cell_name, colour_name, move_list};
use crate::files::write_file;
use crate::fouls;
use crate::locale::Locale;
use crate::review::{self, Notes};

/// With the second looks, this keeps a game of 60 moves near 12 seconds at the most.
const DEFAULT_TIME_MS: &str = "120";

#[derive(clap::Args)]
#[command(mut_arg("time_ms", |arg| {
    arg.default_value(DEFAULT_TIME_MS).help(tr!(
        "The time for a position; critical ones get more",
        "O tempo por posição; as críticas recebem mais"
    ))
}))]
pub struct Arguments {
    #[command(flatten)]
    source: GameSource,

    #[arg(long, short, value_name = "FILE", help = tr!(
        "The page to write [default: NAME-review.html, in the current folder]",
        "A página a escrever [padrão: NOME-review.html, na pasta atual]"
    ))]
    out: Option<PathBuf>,

    #[arg(long, value_name = "N", help = tr!(
        "The first N moves were imposed, so do not judge them [default: those that took no time]",
        "As N primeiras jogadas foram impostas: não as avalia [padrão: as que não levaram tempo]"
    ))]
    opening: Option<usize>,

    #[command(flatten)]
    search: SearchArguments,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut game = self.source.load()?;
        game.opening = self.opening.unwrap_or(game.opening).min(game.board.moves().len());
        let page = self.page_path()?;
        let review = self.review(&game)?;
        write_file(&page, &review::to_html(&game, &review)?)?;
        let mut out = io::stdout().lock();
        let findings = review.findings.iter().map(|finding| describe(finding, game.board.size()));
        let rule = Some(game.board.rule()).filter(|&rule| rule != Rule::Freestyle);
        let rule = rule.map(|rule| tr!("Rule: {rule}", "Regra: {rule}"));
        let forfeit = review.forfeit.map(|forfeit| describe_forfeit(&game, forfeit));
        let ending = forfeit.or_else(|| describe_foul(&game));
        for line in rule.into_iter().chain(describe_opening(&game)).chain(findings).chain(ending) {
            writeln!(out, "{line}")?;
        }
        let page = page.display();
        Ok(writeln!(out, "{}", tr!("The review is in {page}", "A análise está em {page}"))?)
    }

    /// Checked before the search, so that none of it is wasted.
    fn page_path(&self) -> Result<PathBuf> {
        let file = self.source.file();
        let page = self.out.clone().unwrap_or_else(|| {
            let stem = file.and_then(Path::file_stem).filter(|&stem| stem != "-");
            let mut name = stem.unwrap_or("game".as_ref()).to_owned();
            name.push("-review.html");
            name.into()
        });
        let has_folder = std::path::absolute(&page)?.parent().is_some_and(Path::is_dir);
        let name = page.display();
        ensure!(
            has_folder,
            tr!(
                "cannot write {name}: its folder does not exist",
                "não é possível escrever {name}: a pasta não existe"
            )
        );
        ensure!(
            !page.is_dir(),
            tr!(
                "cannot write {name}: it is a folder",
                "não é possível escrever {name}: é uma pasta"
            )
        );
        if let Some(Ok(file)) = file.map(fs::canonicalize) {
            let is_the_game = fs::canonicalize(&page).is_ok_and(|page| page == file);
            ensure!(
                !is_the_game,
                tr!(
                    "the page would replace the game: choose another --out",
                    "a página substituiria a partida: escolha outro --out"
                )
            );
        }
        Ok(page)
    }

    fn review(&self, game: &Record) -> Result<Review> {
        let options = self.search.options()?;
        let progress = Progress::of_share(match Locale::current() {
            Locale::English => "Reviewing",
            Locale::Portuguese => "Analisando",
        });
        Ok(Review::of(game, options, |share| progress.show_share(share))?)
    }
}

fn describe(finding: &Finding, size: Size) -> String {
    let Finding { number, colour, played, chances: [before, after], .. } = finding;
    let mut remarks = Vec::new();
    if finding.missed_win {
        remarks.push(tr!(
            "missed the forced win {}",
            "deixou escapar a vitória forçada {}",
            move_list(&finding.better, size)
        ));
    } else if let Some(better) = finding.better.first().map(|&cell| cell_name(cell, size)) {
        remarks.push(tr!("{better} was better", "{better} era melhor"));
    }
    if !finding.allowed_win.is_empty() {
        remarks.push(tr!(
            "allowed the forced win {}",
            "permitiu a vitória forçada {}",
            move_list(&finding.allowed_win, size)
        ));
    }
    let played = cell_name(*played, size);
    let (colour, remarks) = (colour_name(*colour), remarks.join("; "));
    tr!(
        "Move {number}, {colour} {played} ({before:.0}% to {after:.0}%): {remarks}",
        "Jogada {number}, {colour} {played} (de {before:.0}% a {after:.0}%): {remarks}"
    )
}

fn describe_opening(game: &Record) -> Option<String> {
    let moves = move_list(&game.board.moves()[..game.opening], game.board.size());
    (game.opening > 0).then(|| {
        tr!(
            "The opening {moves} is taken as imposed, and not judged; --opening changes that",
            "A abertura {moves} é considerada imposta, e não é avaliada; --opening muda isso"
        )
    })
}

fn describe_forfeit(game: &Record, Forfeit { colour, chances, .. }: Forfeit) -> String {
    let fault = Notes::of(game).faults[colour.index()].take();
    let cause = fault.map(|fault| one_line(&fault.told())).or_else(|| foul_cause(game));
    let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
    let (number, colour) = (game.board.moves().len() + 1, colour_name(colour));
    tr!(
        "Move {number}, {colour} ({chances:.0}% to 0%): lost by forfeit{cause}",
        "Jogada {number}, {colour} (de {chances:.0}% a 0%): desclassificação{cause}"
    )
}

fn describe_foul(game: &Record) -> Option<String> {
    let cause = foul_cause(game)?;
    let number = game.board.moves().len() + usize::from(game.board.foul().is_none());
    let colour = colour_name(Colour::White);
    Some(tr!(
        "Move {number}, {colour}: lost by a foul: {cause}",
        "Jogada {number}, {colour}: derrota por falta: {cause}"
    ))
}

fn foul_cause(game: &Record) -> Option<String> {
    fouls::explain(game, convention::current()).map(|cause| Locale::current().pick(cause))
}
