//! What the offline pages share: `base.html`, which their templates extend, and the replay.

mod replay;

use std::fmt::{self, Display};

use askama::filters::{Escaper, Html, HtmlSafe};
use serde::Serialize;

pub use replay::ReplayGame;

pub const STYLE: &str = concat!(include_str!("base.css"), include_str!("replay.css"));
pub const SCRIPT: &str =
    concat!(include_str!("page.js"), include_str!("board.js"), include_str!("replay.js"));

/// A text in English and in Portuguese, of which the page shows the reader's.
pub fn both(english: impl Display, portuguese: impl Display) -> impl HtmlSafe {
    Both([("en", english.to_string()), ("pt-BR", portuguese.to_string())])
}

struct Both([(&'static str, String); 2]);

impl HtmlSafe for Both {}

impl Display for Both {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(language, text)| {
            write!(f, "<span lang=\"{language}\">")?;
            Html.write_escaped_str(&mut *f, text)?;
            f.write_str("</span>")
        })
    }
}

/// JSON for the `data` block, in which no text can end the `<script>` element.
pub fn json(data: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', "\\u003c"))
}
