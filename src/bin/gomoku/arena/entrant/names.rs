//! What a file's name says: whose it is, and whether it is litter.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

const LITTER_NAMES: [&str; 5] =
    ["__macosx", "thumbs.db", "desktop.ini", "__pycache__", "node_modules"];
const LITTER_ENDINGS: [&str; 10] = [
    "~",
    "#",
    ".bak",
    ".swp",
    ".orig",
    ".fasl",
    ".qlf",
    ".part",
    ".crdownload",
    ":zone.identifier",
];

/// Whether an editor, a compiler or a download left a file of this name.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || LITTER_NAMES.contains(&name.as_str())
        || LITTER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// A file's name as text: from UTF-8 or else Latin-1, composed, with no control characters.
pub fn to_text(name: &OsStr) -> String {
    let text = name.to_str().map_or_else(|| WINDOWS_1252.decode(name.as_bytes()).0, Into::into);
    text.nfc().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The name of the entrant at `path`: a file's stem, or a folder's whole name.
pub fn name_of(path: &Path) -> String {
    let whole = path.canonicalize().ok().filter(|_| path.file_name().is_none());
    let name = to_text(whole.as_deref().unwrap_or(path).file_name().unwrap_or_default());
    let stem = match name.rsplit_once('.') {
        // In `pbrain-1.2` the dot begins no extension.
        Some((stem, extension)) if !path.is_dir() && extension.contains(char::is_alphabetic) => {
            stem.strip_suffix(".tar").unwrap_or(stem)
        }
        _ => &name,
    };
    if stem.trim().is_empty() { name.clone() } else { stem.trim().to_owned() }
}

/// The extension of `path`, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reads_the_same_however_it_was_saved() {
        let spellings: [&[u8]; 3] = [
            "ação 2.LISP".as_bytes(),
            b"a\xe7\xe3o 2.pl",
            "ac\u{327}a\u{303}o 2.tar.gz".as_bytes(),
        ];
        for spelling in spellings {
            assert_eq!(name_of(Path::new(OsStr::from_bytes(spelling))), "ação 2");
        }
        assert_eq!(name_of(Path::new("pbrain-1.2")), "pbrain-1.2");
    }
}
