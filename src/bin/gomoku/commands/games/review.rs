//! `gomoku review`

use std::cell::Cell;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gomoku::game::format_moves;
use indicatif::{ProgressBar, ProgressStyle};

use super::search::SearchArgs;
use crate::commands::source::GameSource;
use crate::records::{self, Record};
use crate::review::{self, Finding, Review};

/// With the second looks, this keeps a game of 60 moves near 12 seconds at the most.
const DEFAULT_TIME_MS: &str = "120";

#[derive(clap::Args)]
#[command(mut_arg("time_ms", |arg| {
    arg.default_value(DEFAULT_TIME_MS).help("The time for a position; critical ones get more")
}))]
pub struct Args {
    #[command(flatten)]
    source: GameSource,

    /// The page to write [default: NAME-review.html, in the current folder]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = self.source.load()?;
        let page = self.page_path()?;
        let review = self.review(&game)?;
        records::write_file(&page, &review::to_html(&game, &review)?)?;
        let mut out = io::stdout().lock();
        for finding in &review.findings {
            writeln!(out, "{}", describe(finding))?;
        }
        Ok(writeln!(out, "The review is in {}", page.display())?)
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
        ensure!(has_folder, "cannot write {}: its folder does not exist", page.display());
        ensure!(!page.is_dir(), "cannot write {}: it is a folder", page.display());
        if let Some(Ok(file)) = file.map(fs::canonicalize) {
            let is_the_game = fs::canonicalize(&page).is_ok_and(|page| page == file);
            ensure!(!is_the_game, "the page would replace the game: choose another --out");
        }
        Ok(page)
    }

    fn review(&self, game: &Record) -> Result<Review> {
        let mut options = self.search.options()?;
        options.set("level", 10)?;
        // The book has one of many winning moves, so leaving it is no sign of a mistake.
        options.set("book", 0)?;
        let style = ProgressStyle::with_template("Reviewing {bar:40} {percent}%")?;
        let bar = ProgressBar::new(100).with_style(style);
        let quarters_told = Cell::new(0);
        let review = Review::of(game, options, |share| {
            let percent = (share * 100.0) as u64;
            bar.set_position(percent);
            // With no terminal to draw the bar on, a few lines stand for it.
            if bar.is_hidden() && quarters_told.replace(percent / 25) < percent / 25 {
                eprintln!("Reviewing: {percent}%");
            }
        });
        bar.finish_and_clear();
        review
    }
}

fn describe(finding: &Finding) -> String {
    let Finding { number, colour, played, chances: [before, after], .. } = finding;
    let mut remarks = Vec::new();
    if finding.missed_win {
        remarks.push(format!("missed the forced win {}", format_moves(&finding.better)));
    } else if let Some(better) = finding.better.first() {
        remarks.push(format!("{better} was better"));
    }
    if !finding.allowed_win.is_empty() {
        remarks.push(format!("allowed the forced win {}", format_moves(&finding.allowed_win)));
    }
    format!(
        "Move {number}, {colour} {played} ({before:.0}% to {after:.0}%): {}",
        remarks.join("; ")
    )
}
