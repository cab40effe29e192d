//! What the offline pages share: `base.html`, which their templates extend, the two languages and
//! the two conventions, the address that holds a page's state, and the replay.

mod convention;
mod forfeit;
mod language;
mod marks;
mod replay;

use serde::Serialize;

pub use convention::{cell_text, either};
pub use forfeit::ForfeitText;
pub use language::{both, decimal, pair};
pub use marks::rule_marks;
pub use replay::ReplayGame;

pub const STYLE: &str = concat!(include_str!("base.css"), include_str!("replay.css"));
/// Each file uses only those before it.
pub const SCRIPT: &str = concat!(
    include_str!("page.js"),
    include_str!("address.js"),
    include_str!("language.js"),
    include_str!("convention.js"),
    include_str!("rules.js"),
    include_str!("tables.js"),
    include_str!("board.js"),
    include_str!("marks.js"),
    include_str!("controls.js"),
    include_str!("replay.js"),
);

/// JSON for the `data` block, in which no text can end the `<script>` element.
pub fn json(data: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', "\\u003c"))
}
