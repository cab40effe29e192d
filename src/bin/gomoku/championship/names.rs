//! Players' names, as people type them and as files are called after them.

use anyhow::bail;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The most characters of a name that go into a file's name.
const SLUG_CHARS: usize = 60;

/// The index in `names` of the one that a person means by `wanted`. Letter case, accents,
/// punctuation, a file's extension and what Moodle adds to a name matter only to break a tie.
pub fn find_name(wanted: &str, names: &[&str]) -> anyhow::Result<usize> {
    let exact: String = wanted.trim().nfc().collect();
    if let Some(index) = names.iter().position(|name| *name == exact) {
        return Ok(index);
    }
    let stem = exact
        .rsplit_once('.')
        .filter(|(_, extension)| is_extension(extension))
        .map(|(stem, _)| stem.strip_suffix(".tar").unwrap_or(stem));
    let whole: fn(&str) -> &str = |name| name;
    for (wanted, part) in
        [(Some(&*exact), whole), (stem, whole), (Some(&*exact), without_moodle_suffix)]
    {
        let Some(wanted) = wanted.map(fold).filter(|wanted| !wanted.is_empty()) else { continue };
        let mut found = (0..names.len()).filter(|&index| fold(part(names[index])) == wanted);
        match (found.next(), found.next()) {
            (Some(index), None) => return Ok(index),
            (Some(one), Some(other)) => {
                bail!("{exact:?} could be {:?} or {:?}", names[one], names[other])
            }
            _ => {}
        }
    }
    bail!("there is no player called {exact:?}")
}

fn is_extension(text: &str) -> bool {
    let known = "lisp lsp cl pl pro prolog java class jar c so zip tar tgz gz bz2 xz zst sh py";
    known.split(' ').any(|extension| text.eq_ignore_ascii_case(extension))
}

/// Moodle calls a student's folder `Name_1234_assignsubmission_file`.
fn without_moodle_suffix(name: &str) -> &str {
    let numbered =
        name.split_once("_assignsubmission_").and_then(|(start, _)| start.rsplit_once('_'));
    numbered.map_or(name, |(student, _)| student)
}

fn without_accents(text: &str) -> impl Iterator<Item = char> {
    text.nfd().filter(|&c| !is_combining_mark(c))
}

/// The letters and digits of `text`, in lower case and without accents.
pub fn fold(text: &str) -> String {
    without_accents(text).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A name as part of a file's name, safe in any shell and on any file system. No two share one.
pub fn slug(name: &str) -> String {
    let safe =
        |c: char| if c.is_ascii_alphanumeric() || c == '_' { c.to_ascii_lowercase() } else { '-' };
    let plain: String = without_accents(name).map(safe).take(SLUG_CHARS).collect();
    if plain == name {
        return plain;
    }
    let hash = Sha256::digest(name);
    format!("{plain}+{:02x}{:02x}{:02x}", hash[0], hash[1], hash[2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_as_people_type_it() {
        let names = [
            "Ação Rápida",
            "first.try",
            "pbrain-x",
            "Team B_77_assignsubmission_file_",
            "tie",
            "Tie",
        ];
        let found =
            ["ACAO  rapida", "acao_rapida.LISP", "first.try", "pbrain-x.tar.gz", "team b", "Tie"];
        assert_eq!(found.map(|name| find_name(name, &names).unwrap()), [0, 0, 1, 2, 3, 5]);
        for name in ["TIE", "first", "pbrain-x.y", "", "-"] {
            assert!(find_name(name, &names).is_err(), "{name}");
        }
    }

    #[test]
    fn names_that_look_alike_have_files_of_their_own() {
        let slugs = ["a-b", "a b", "A-b", "á-b", "a/b"].map(slug);
        assert_eq!(slugs[0], "a-b");
        assert!(slugs.iter().all(|slug| slug.starts_with("a-b")));
        assert_eq!(slugs.iter().collect::<std::collections::HashSet<_>>().len(), 5);
    }
}
