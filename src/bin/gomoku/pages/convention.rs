//! Names that differ by convention. A page holds both, and shows the reader's.

use std::borrow::Borrow;
use std::fmt::{self, Display};

use askama::filters::HtmlSafe;
use gomoku::game::{Cell, Convention, Size};

use super::language::pair;

/// The texts for each of `Convention::ALL`, each in English and in Portuguese.
pub fn either<Text: Display>(texts: impl Borrow<[[Text; 2]; 2]>) -> impl HtmlSafe {
    Either(texts.borrow().each_ref().map(|texts| pair::<Text>(texts).to_string()))
}

/// The name of a cell.
pub fn cell_text(cell: impl Borrow<Cell>, size: impl Borrow<Size>) -> impl HtmlSafe {
    Either(Convention::ALL.map(|own| own.cell(*cell.borrow(), *size.borrow()).to_string()))
}

/// Its texts are markup.
struct Either([String; 2]);

impl HtmlSafe for Either {}

impl Display for Either {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0[0] == self.0[1] {
            return f.write_str(&self.0[0]);
        }
        let mut texts = Convention::ALL.iter().zip(&self.0);
        texts.try_for_each(|(convention, text)| {
            write!(f, "<span class=\"{convention}\">{text}</span>")
        })
    }
}
