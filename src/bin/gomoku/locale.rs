//! The language in which the terminal speaks to students and instructors.

use std::ffi::OsString;
use std::sync::LazyLock;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Locale {
    #[value(name = "en")]
    English,
    #[value(name = "pt", alias = "pt-BR")]
    Portuguese,
}

impl Locale {
    /// The one that `--locale` names, or else the environment's.
    pub fn current() -> Self {
        static CURRENT: LazyLock<Locale> = LazyLock::new(|| {
            // Unit tests compare messages, whatever the machine's locale.
            if cfg!(test) {
                return Locale::English;
            }
            Locale::in_arguments(std::env::args_os())
                .unwrap_or_else(|| Locale::of_tag(&sys_locale::get_locale().unwrap_or_default()))
        });
        *CURRENT
    }

    /// Its own of two texts, the English and the Portuguese.
    pub fn pick<Text>(self, [english, portuguese]: [Text; 2]) -> Text {
        match self {
            Self::English => english,
            Self::Portuguese => portuguese,
        }
    }

    /// Help texts are translated as the parser is built, so the option is read ahead of it.
    fn in_arguments(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        Self::from_str(&read_ahead("--locale", arguments)?, true).ok()
    }

    /// Of a language tag such as `pt-BR`.
    fn of_tag(tag: &str) -> Self {
        match tag.split('-').next() {
            Some("pt") => Self::Portuguese,
            _ => Self::English,
        }
    }
}

/// The value of the option `name`, for what must be known before the arguments are parsed.
pub fn read_ahead(name: &str, arguments: impl Iterator<Item = OsString>) -> Option<String> {
    let mut words =
        arguments.map(|word| word.to_string_lossy().into_owned()).take_while(|word| word != "--");
    let option = words.find(|word| word.split('=').next() == Some(name))?;
    option.split_once('=').map(|(_, value)| value.to_owned()).or_else(|| words.next())
}

/// Formats the English or the Portuguese text, as `format!` would: `tr!("{n} games", "{n} partidas")`.
/// `tr!(in locale, ...)` takes that locale in place of the current one.
macro_rules! tr {
    (in $locale:expr, $english:literal, $portuguese:literal $(, $($argument:tt)*)?) => {
        match $locale {
            $crate::locale::Locale::English => format!($english $(, $($argument)*)?),
            $crate::locale::Locale::Portuguese => format!($portuguese $(, $($argument)*)?),
        }
    };
    ($english:literal, $($rest:tt)+) => {
        tr!(in $crate::locale::Locale::current(), $english, $($rest)+)
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_option_is_found_in_either_spelling() {
        let found = |line: &str| Locale::in_arguments(line.split(' ').map(OsString::from));
        assert_eq!(found("gomoku check --locale pt"), Some(Locale::Portuguese));
        assert_eq!(found("gomoku --locale=en check"), Some(Locale::English));
        assert_eq!(found("gomoku check -- --locale pt"), None);
        assert_eq!(found("gomoku --locale"), None);
    }

    #[test]
    fn every_kind_of_portuguese_is_portuguese() {
        assert_eq!(Locale::of_tag("pt-BR"), Locale::Portuguese);
        assert_eq!(Locale::of_tag("pt"), Locale::Portuguese);
        assert_eq!(Locale::of_tag("C"), Locale::English);
    }
}
