//! Reads the commands that Yixin-Board adds to the protocol.

use std::io::BufRead;

use crate::lines::{Lines, Owner, Parsed, Xy, numbers, split_word, stone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extension {
    /// `START` with two sides. Yixin-Board's points are row first, so it sees the board transposed.
    Start {
        width: i32,
        height: i32,
    },
    Board(Vec<(Xy, Owner)>),
    ShowForbid,
    Stop,
    NBest(usize),
    SearchDefend,
    /// So many moves, which leave a score near this one.
    Balance {
        moves: u32,
        score: i32,
    },
    /// A step of Swap2, by the number of stones that it follows.
    Swap2(usize),
    Block(Vec<Xy>),
    Unblock(Vec<Xy>),
    UnblockAll,
    HashClear,
    ShowHashUsage,
    QueryDatabase,
    /// It asks for nothing, or to undo what is never done here.
    Idle,
    /// The name of what is not offered.
    Unsupported(&'static str),
}

const DATABASE: Extension = Extension::Unsupported("a database");
const HASH_FILE: Extension = Extension::Unsupported("a file of the hash table");
const PATHS: Extension = Extension::Unsupported("blocking a path");
const SOOSORV: Extension = Extension::Unsupported("the Soosorv opening");

impl Extension {
    /// The command that begins `name rest`, if there is one. It is read whole even if it is not
    /// supported, so that its further lines are not taken for commands.
    pub fn read(
        name: &str,
        rest: &str,
        lines: &mut Lines<impl BufRead>,
    ) -> Option<Parsed<Option<Self>>> {
        let number = |usual| if rest.is_empty() { Ok([usual]) } else { numbers(rest, "a number") };
        let mut after_block = |command| lines.block(|_| Ok(())).map(|_| Ok(command));
        let command = match name {
            "start" => {
                let (first, second) = split_word(rest);
                let sides = first.parse().ok().zip(second.parse().ok());
                let start = sides.map(|(height, width)| Self::Start { width, height });
                start.ok_or_else(|| format!("expected a size, not {rest:?}"))
            }
            "yxboard" => lines.block(stone)?.map(Self::Board),
            "yxshowforbid" => Ok(Self::ShowForbid),
            "yxstop" => Ok(Self::Stop),
            "yxnbest" => number(2).map(|[count]| Self::NBest(count.max(1) as usize)),
            "yxsearchdefend" => Ok(Self::SearchDefend),
            "yxbalanceone" => number(0).map(|[score]| Self::Balance { moves: 1, score }),
            "yxbalancetwo" => number(0).map(|[score]| Self::Balance { moves: 2, score }),
            "yxswap2step1" => Ok(Self::Swap2(0)),
            "yxswap2step2" => Ok(Self::Swap2(3)),
            "yxswap2step3" => Ok(Self::Swap2(5)),
            "yxblock" => lines.block(Xy::parse)?.map(Self::Block),
            "yxblockundo" => lines.block(Xy::parse)?.map(Self::Unblock),
            "yxblockreset" => Ok(Self::UnblockAll),
            "yxhashclear" => Ok(Self::HashClear),
            "yxshowhashusage" => Ok(Self::ShowHashUsage),
            "yxquerydatabaseall" => after_block(Self::QueryDatabase)?,
            "yxshowinfo" | "yxblockpathreset" => Ok(Self::Idle),
            "yxblockpathundo" => after_block(Self::Idle)?,
            "yxblockpath" => after_block(PATHS)?,
            "yxquerydatabaseone"
            | "yxsetbestmovedatabase"
            | "yxclearbestmovedatabase"
            | "yxeditlabeldatabase"
            | "yxedittvddatabase"
            | "yxdeletedatabaseone"
            | "yxdeletedatabaseall" => after_block(DATABASE)?,
            "yxsetdatabase" | "yxdbtopos" | "yxdbtotxt" | "yxtxttodb" => {
                lines.line().map(|_file| Ok(DATABASE))?
            }
            "yxdbcheck" | "yxdbfix" => Ok(DATABASE),
            "yxhashdump" | "yxhashload" => lines.line().map(|_file| Ok(HASH_FILE))?,
            "yxsoosorvstep1" => Ok(SOOSORV),
            _ if name.starts_with("yxsoosorvstep") => after_block(SOOSORV)?,
            "yxforbid" => Ok(Self::Unsupported("forbidding a point by hand")),
            "yxdraw" | "yxresign" => Ok(Self::Unsupported("ending a game by agreement")),
            "yxprintfeature" => Ok(Self::Unsupported("printing features")),
            _ => return Some(Ok(None)),
        };
        Some(command.map(Some))
    }
}
