//! The manager's side of the Gomocup protocol, where a cell is `column,row`.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use gomoku::game::{Board, Cell, Swap2Decision, Swap2Stage};

use super::player::{Contender, Decided, Move, Player, Seat, Sequel, two_numbers};
use crate::arena::fault::phrases::{IN_SWAP2, NO_MOVE_FOLLOWED};
use crate::arena::process::{Clock, GameClock, Process, TimeLimit};
use crate::arena::system::Wiring;
use crate::arena::{Cause, Failure, Fault};

/// How long a program runs on after an answer. Some drop a command that comes sooner.
const LINGER: Duration = Duration::from_millis(20);
/// How the protocol says that the game as a whole has no time limit.
const UNLIMITED_MS: u128 = i32::MAX as u128;

/// A program's limits, and what else it is told before the game.
#[derive(Clone)]
pub struct Briefing {
    pub startup: Duration,
    pub limit: TimeLimit,
    /// Further `INFO` keys, with their values.
    pub info: Vec<(String, String)>,
    /// Whether it is paused on its opponent's turn.
    pub is_paused: bool,
    /// Whether the lines that it is sent end in CRLF.
    pub wants_crlf: bool,
    /// Whether each stone of `SWAP2BOARD` has a field, as in `BOARD`. The protocol gives it none.
    pub wants_fields: bool,
}

/// A Gomocup program that the user trusts: it runs with no sandbox.
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub briefing: Briefing,
}

impl Contender for Program {
    fn start(&self, seat: &Seat) -> Result<Box<dyn Player>, Failure> {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        // Programs look for their data where they run, but arguments name files from here.
        if let Some(folder) = self.path.parent().filter(|folder| folder.is_absolute())
            && self.arguments.is_empty()
        {
            command.current_dir(folder);
        }
        let process = Process::spawn(command, Wiring::Standard, None, &seat.log)?;
        Ok(Box::new(GomocupPlayer::start(process, seat, &self.briefing)?))
    }
}

/// A Gomocup program in a game.
pub struct GomocupPlayer {
    process: Process,
    clock: GameClock,
    is_paused: bool,
    wants_crlf: bool,
    wants_fields: bool,
    /// The game as the program knows it. Swap2 leaves it empty, so that `BOARD` gives the colours.
    known: Board,
}

impl GomocupPlayer {
    pub fn start(process: Process, seat: &Seat, briefing: &Briefing) -> Result<Self, Failure> {
        let Briefing { limit, is_paused, wants_crlf, wants_fields, .. } = *briefing;
        let (clock, known) = (GameClock::new(limit), seat.empty_board());
        let mut player = Self { process, clock, is_paused, wants_crlf, wants_fields, known };
        let (size, rule) = (seat.size, seat.rule.gomocup_number());
        player.send(&if size.rows() == size.cols() {
            format!("START {}\n", size.rows())
        } else {
            format!("RECTSTART {},{}\n", size.cols(), size.rows())
        });
        let clock = Clock::for_setup(briefing.startup, Cause::Startup);
        player
            .expect(&clock, Cause::Startup, |line| line.eq_ignore_ascii_case("OK").then_some(()))
            .map_err(|failure| player.process.explain(failure))?;
        player.process.linger(LINGER)?;

        let (turn, whole) =
            (limit.time.as_millis(), limit.game.map_or(0, |game| game.whole.as_millis()));
        let mut info =
            format!("INFO timeout_turn {turn}\nINFO timeout_match {whole}\nINFO rule {rule}\n");
        if let Some(game) = limit.game.filter(|game| !game.increment.is_zero()) {
            let _ = writeln!(info, "INFO time_increment {}", game.increment.as_millis());
        }
        for (key, value) in &briefing.info {
            let _ = writeln!(info, "INFO {key} {value}");
        }
        player.send(&info);
        player.rest()?;
        Ok(player)
    }

    fn send(&mut self, lines: &str) {
        self.process.send(&lines.replace('\n', if self.wants_crlf { "\r\n" } else { "\n" }));
    }

    /// Puts `question` on the clock. `judge` is given each line, and the time until it came.
    fn ask<T>(
        &mut self,
        question: &str,
        judge: impl Fn(&str, Duration) -> Option<Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let left = self.clock.left.map_or(UNLIMITED_MS, |left| left.as_millis());
        let clock = self.clock.start_move();
        self.send(&format!("INFO time_left {left}\n{question}"));
        let answer = self.expect(&clock, Cause::Exception, |line| judge(line, clock.elapsed()));
        self.clock.end_move(clock.elapsed());
        let answer = answer.flatten().map_err(|failure| {
            self.process.pause();
            self.process.explain(failure)
        })?;
        self.rest()?;
        Ok(answer)
    }

    fn rest(&mut self) -> Result<(), Failure> {
        self.process.linger(LINGER)?;
        if self.is_paused {
            self.process.pause();
        }
        Ok(())
    }

    /// Logs lines until `parse` accepts one. A refusal by the program is a fault of that kind.
    fn expect<T>(
        &mut self,
        clock: &Clock,
        refusal: Cause,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        // A stray line may be chatter, so it is the answer only if no better one comes.
        let mut stray = None;
        let mut after_remark = false;
        loop {
            let line = match (self.process.receive(clock), &stray) {
                (Err(Failure::Player(fault)), Some(stray)) if fault.cause == Cause::Timeout => {
                    let detail = format!("{stray}\n({NO_MOVE_FOLLOWED}: {})", fault.detail);
                    let malformed = Fault::new(Cause::Malformed, detail);
                    return Err(Failure::Player(Fault { in_doubt: fault.in_doubt, ..malformed }));
                }
                (received, _) => received?,
            };
            if let Some(parsed) = parse(&line) {
                return Ok(parsed);
            }
            self.process.log().append(format!("{line}\n").as_bytes());
            let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            match word.to_ascii_uppercase().as_str() {
                "ERROR" | "UNKNOWN" => return Err(Failure::player(refusal, line)),
                "MESSAGE" | "DEBUG" => after_remark = true,
                "SUGGEST" => self.send(&format!("PLAY {rest}\n")),
                // Remarks can hold line ends.
                _ if after_remark => {}
                _ => stray = Some(line),
            }
        }
    }

    /// The shortest command that brings the program to `board`, and asks for its move.
    fn question(&self, board: &Board) -> String {
        match Sequel::of(&self.known, board) {
            Sequel::Reply(last) => format!("TURN {},{}\n", last.col, last.row),
            Sequel::Opening => "BEGIN\n".to_owned(),
            Sequel::Other => {
                let set_up = board.stones().map(|(cell, _)| cell);
                let set_up = set_up.filter(|cell| !board.moves().contains(cell));
                let stone = |cell| owned_stone(board, cell);
                let stones: String = set_up.chain(board.moves().to_vec()).map(stone).collect();
                format!("BOARD\n{stones}DONE\n")
            }
        }
    }
}

/// A line of `BOARD`, for the side to move.
fn owned_stone(board: &Board, cell: Cell) -> String {
    let owner = if board.stone(cell) == Some(board.to_move()) { 1 } else { 2 };
    format!("{},{},{owner}\n", cell.col, cell.row)
}

/// The rows and columns of an answer to `SWAP2BOARD`, if `line` has the form of one.
fn swap2_points(line: &str) -> Option<Vec<(&str, &str)>> {
    if line.eq_ignore_ascii_case("SWAP") {
        return Some(Vec::new());
    }
    let point = |text| two_numbers(text, ',').map(|(col, row)| (row, col));
    point(line).map(|one| vec![one]).or_else(|| line.split_whitespace().map(point).collect())
}

fn judge_swap2(board: &Board, line: &str, time: Duration) -> Option<Result<Decided, Failure>> {
    let judge = |points: Vec<(&str, &str)>| {
        let (mut after, mut cells) = (board.clone(), Vec::new());
        // More than three are no decision, whatever they are.
        for (row, col) in points.into_iter().take(4) {
            let stone = Move::judge(&after, row, col, time)?;
            after = stone.played_on(&after)?;
            cells.push(stone.cell);
        }
        let is_admitted = |&decision: &_| Swap2Stage::of(board).is_ok_and(|at| at.admits(decision));
        let decision = Swap2Decision::from_cells(&cells).filter(is_admitted);
        Ok(Decided {
            decision: decision.ok_or_else(|| Failure::player(Cause::Malformed, line))?,
            time,
        })
    };
    swap2_points(line).map(judge)
}

impl Player for GomocupPlayer {
    fn play(&mut self, board: &Board) -> Result<Move, Failure> {
        let answer = self.ask(&self.question(board), |line, time| {
            two_numbers(line, ',').map(|(col, row)| Move::judge(board, row, col, time))
        })?;
        self.known = answer.played_on(board)?;
        Ok(answer)
    }

    fn decide(&mut self, board: &Board) -> Result<Decided, Failure> {
        let stone = |&cell: &Cell| {
            if self.wants_fields {
                owned_stone(board, cell)
            } else {
                format!("{},{}\n", cell.col, cell.row)
            }
        };
        let stones: String = board.moves().iter().map(stone).collect();
        let question = format!("SWAP2BOARD\n{stones}DONE\n");
        match self.ask(&question, |line, time| judge_swap2(board, line, time)) {
            // The likeliest cause is a program that does not know the command.
            Err(Failure::Player(fault)) if fault.cell().is_none() => {
                let named = Fault::new(fault.cause, format!("({IN_SWAP2}) {}", fault.detail));
                Err(Failure::Player(Fault { in_doubt: fault.in_doubt, ..named }))
            }
            answer => answer,
        }
    }
}

impl Drop for GomocupPlayer {
    fn drop(&mut self) {
        self.send("END\n");
        let _ = self.process.linger(LINGER);
    }
}
