//! Answers the manager's commands. A refused command changes nothing.

use anyhow::{Result, anyhow};
use gomoku::game::Size;
use gomoku::{Engine, Request, Stopper};

use crate::command::Command;
use crate::lines::Owner;
use crate::stones::Stones;
use crate::swap2;
use crate::thinker::{Thinker, summary};
use crate::yixin::Yixin;

#[derive(Default)]
pub struct Brain {
    thinker: Thinker,
    /// None until the manager has sent one of Yixin-Board's commands.
    yixin: Option<Yixin>,
}

impl Brain {
    /// The lines that answer `command`, which may be none. `stopper` ends its searches.
    pub fn answer(&mut self, command: Command, stopper: Stopper) -> String {
        self.thinker.stopper = stopper;
        self.obey(command).unwrap_or_else(|error| format!("ERROR {error}"))
    }

    fn obey(&mut self, command: Command) -> Result<String> {
        let (thinker, ok) = (&mut self.thinker, |()| "OK".to_owned());
        match command {
            Command::Start { width, height } => thinker.start(Size::new(height, width)?).map(ok),
            Command::Restart => thinker.size().and_then(|size| thinker.start(size)).map(ok),
            Command::Begin => {
                let mut stones = thinker.game()?.stones.clone();
                stones.settle(Owner::Brain);
                self.reply(stones)
            }
            Command::Turn(point) => {
                let mut stones = thinker.game()?.stones.clone();
                stones.settle(Owner::Opponent);
                stones.add(point, Owner::Opponent)?;
                self.reply(stones)
            }
            Command::Board(points) => {
                let stones = Stones::of(thinker.size()?, points)?;
                self.reply(stones)
            }
            Command::Swap2Board(placed) => swap2::decide(thinker, &placed).map(swap2::answer),
            Command::Takeback(point) => thinker.game()?.stones.remove(point).map(ok),
            Command::Play(point) => {
                thinker.game()?.stones.add(point, Owner::Brain).map(|()| point.to_string())
            }
            Command::Info { key, value } => {
                thinker.info.inform(&key, &value);
                Ok(String::new())
            }
            Command::About => {
                Ok(format!("name=\"gomoku\", version=\"{}\"", env!("CARGO_PKG_VERSION")))
            }
            Command::End => Ok(String::new()),
            Command::Yixin(extension) => {
                self.yixin.get_or_insert_with(|| Yixin::greet(thinker)).obey(extension, thinker)
            }
            Command::Malformed(problem) => Err(anyhow!(problem)),
            Command::Unknown(name) => Ok(format!("UNKNOWN command {name:?}")),
        }
    }

    /// Moves among `stones`.
    fn reply(&mut self, mut stones: Stones) -> Result<String> {
        stones.to_move = Owner::Brain;
        let thinker = &mut self.thinker;
        if let Some(yixin) = &self.yixin {
            return yixin.reply(thinker, stones, None);
        }
        let request = Request::to_play();
        let analysis =
            thinker.think(stones.board(thinker.info.rule()?)?, request, Engine::search_with)?;
        let point = thinker.play(stones, analysis.best_move())?;
        Ok(format!("{}\n{point}", summary(&analysis)))
    }
}
