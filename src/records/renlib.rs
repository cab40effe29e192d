//! RenLib's `.lib`: a tree of moves on 15x15, with comments. It is read by way of SGF, which holds
//! the same.
//!
//! After a header of 20 bytes come the nodes, each before its children. A node is a byte for its
//! point, a byte of flags, and whatever the flags announce, in pairs of bytes.

use super::collection::Collection;
use super::error::{ErrorKind, RecordError, Result};
use super::reading::{Reading, usual_size};
use super::sgf;
use super::text::{Origin, decode};
use super::warning::Warning;
use crate::game::{Foul, Rule};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const LAST_VERSION: [u8; 2] = [3, 4];

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
/// The point only carries a label.
const IS_NO_MOVE: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// In the extension's second byte.
const HAS_LABEL: u8 = 0x01;

/// Parts the texts while they are decoded together. No charset uses it inside a character.
const BETWEEN_TEXTS: u8 = 1;

pub(super) fn is_renlib(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn read(bytes: &[u8], reading: Reading) -> Result<Collection> {
    let (header, _) =
        bytes.split_first_chunk::<HEADER_BYTES>().ok_or(ErrorKind::DamagedLibrary(bytes.len()))?;
    let version = [header[SIGNATURE.len()], header[SIGNATURE.len() + 1]];
    if version > LAST_VERSION {
        return Err(ErrorKind::NewerLibrary(version[0], version[1]).into());
    }
    let tree = to_sgf(bytes)?;
    let read_under = |rule| read_tree(&tree, reading.with_rule(Some(rule)));
    if let Some(rule) = reading.rule {
        return read_under(rule);
    }
    // Most libraries are of renju, but a guess at the rule should not be what ends the game.
    let mut collection = read_under(Rule::Renju)?;
    if collection.games()[0].board.foul().is_some_and(|foul| foul != Foul::Overline) {
        collection = read_under(Rule::Freestyle)?;
    }
    collection.warn_first(Warning::AssumedRule(collection.games()[0].board.rule()));
    Ok(collection)
}

fn read_tree(tree: &str, reading: Reading) -> Result<Collection> {
    let mut read = sgf::read(tree, reading.with_size(Some(usual_size())));
    match &mut read {
        Ok(collection) => collection.forget_lines(),
        Err(error) => error.forget_lines(),
    }
    read
}

struct Node<'a> {
    /// The row from 0 at the top, times 16, plus the column from 1. It is 0 for the root or a pass.
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

impl Node<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

struct Nodes<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Nodes<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: HEADER_BYTES }
    }

    fn damaged(&self) -> RecordError {
        ErrorKind::DamagedLibrary(self.at).into()
    }

    fn next(&mut self) -> Result<Option<Node<'a>>> {
        // An editor may have ended the file with a line end.
        if matches!(self.bytes[self.at..], [] | [b'\n']) {
            return Ok(None);
        }
        let [point, flags] = self.pair()?;
        if point != 0 && (point % 16 == 0 || point / 16 == 15) {
            return Err(self.damaged());
        }
        let mut node = Node { point, flags, comment: &[], label: &[] };
        let extension = if node.has(HAS_EXTENSION) { self.pair()?[1] } else { 0 };
        if node.has(HAS_OLD_COMMENT) {
            node.comment = self.text(|byte| !byte.is_ascii())?;
        } else if node.has(HAS_COMMENT) {
            node.comment = self.text(|byte| byte == 0)?;
        }
        if extension & HAS_LABEL != 0 {
            node.label = self.text(|byte| byte == 0)?;
        }
        Ok(Some(node))
    }

    fn pair(&mut self) -> Result<[u8; 2]> {
        let pair = *self.bytes[self.at..].first_chunk().ok_or_else(|| self.damaged())?;
        self.at += 2;
        Ok(pair)
    }

    fn text(&mut self, is_end: impl Fn(u8) -> bool) -> Result<&'a [u8]> {
        let start = self.at;
        while !self.pair()?.into_iter().any(&is_end) {}
        Ok(self.bytes[start..self.at].split(|&byte| is_end(byte)).next().unwrap_or_default())
    }
}

/// Every comment and label that is not empty, in order. The file names no charset, and one text is
/// too little to tell it.
fn texts(bytes: &[u8]) -> Result<String> {
    let (mut nodes, mut texts) = (Nodes::new(bytes), Vec::new());
    while let Some(node) = nodes.next()? {
        for text in [node.comment, node.label].into_iter().filter(|text| !text.is_empty()) {
            // A backspace parts a comment's heading from the rest.
            let is_break = |byte: u8| byte < b' ' && !matches!(byte, b'\r' | b'\t');
            texts.push(BETWEEN_TEXTS);
            texts.extend(text.iter().map(|&byte| if is_break(byte) { b'\n' } else { byte }));
        }
    }
    Ok(decode(&texts, Origin::Anywhere))
}

fn to_sgf(bytes: &[u8]) -> Result<String> {
    let texts = texts(bytes)?;
    let mut texts = texts.split(char::from(BETWEEN_TEXTS)).skip(1);
    let (mut nodes, mut tree) = (Nodes::new(bytes), Tree::new());
    while let Some(node) = nodes.next()? {
        if tree.is_whole {
            return Err(nodes.damaged());
        }
        let [comment, label] = [node.comment, node.label]
            .map(|raw| if raw.is_empty() { "" } else { texts.next().unwrap_or_default().trim() });
        tree.add(&node, comment, label);
    }
    // A file with no leaf is one position, which RenLib saves with the flags of its library.
    if tree.has_leaf && !tree.is_whole {
        return Err(nodes.damaged());
    }
    Ok(tree.sgf + &")".repeat(tree.open.len() + 1))
}

/// A variation whose `)` is still to come.
struct Open {
    moves_before: usize,
    has_sibling: bool,
}

#[expect(clippy::struct_excessive_bools, reason = "they are facts, and not states of one thing")]
#[derive(Default)]
struct Tree {
    sgf: String,
    open: Vec<Open>,
    moves: usize,
    is_begun: bool,
    /// Whether the next node is another's sibling.
    is_at_fork: bool,
    has_leaf: bool,
    is_whole: bool,
}

impl Tree {
    fn new() -> Self {
        Self { sgf: "(;".to_owned(), ..Self::default() }
    }

    fn add(&mut self, node: &Node<'_>, comment: &str, label: &str) {
        let is_root = node.point == 0 && !self.is_begun;
        self.is_begun = true;
        let point: String = match node.point {
            0 => String::new(),
            at => {
                [at % 16 - 1, at / 16].into_iter().map(|index| char::from(b'a' + index)).collect()
            }
        };
        if !is_root {
            self.begin_node(node);
        }
        let is_move = !is_root && !node.has(IS_NO_MOVE);
        if is_move {
            sgf::push_text(&mut self.sgf, ["B", "W"][self.moves % 2], &point);
            self.moves += 1;
        }
        if node.has(IS_MARKED) && !point.is_empty() {
            sgf::push_text(&mut self.sgf, "MA", &point);
        }
        if !label.is_empty() && !point.is_empty() {
            sgf::push_text(&mut self.sgf, "LB", &format!("{point}:{label}"));
        }
        if !comment.is_empty() {
            sgf::push_text(&mut self.sgf, "C", comment);
        }
        if node.has(IS_LEAF) {
            self.close();
        }
    }

    fn begin_node(&mut self, node: &Node<'_>) {
        // A main line may hold no pass, so it ends before one, which goes on as a variation.
        let leaves_main_line = node.point == 0 && !self.has_leaf;
        if leaves_main_line {
            self.sgf += "(;)";
        }
        if std::mem::take(&mut self.is_at_fork) || node.has(HAS_SIBLING) || leaves_main_line {
            self.sgf.push('(');
            self.open.push(Open { moves_before: self.moves, has_sibling: node.has(HAS_SIBLING) });
        }
        self.sgf.push(';');
    }

    /// Goes back to the last node that has a sibling to come.
    fn close(&mut self) {
        self.has_leaf = true;
        while let Some(variation) = self.open.pop() {
            self.sgf.push(')');
            if variation.has_sibling {
                (self.moves, self.is_at_fork) = (variation.moves_before, true);
                return;
            }
        }
        self.is_whole = true;
    }
}
