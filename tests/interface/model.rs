//! Random calls, valid and not, against a simple model of the interface. After each call, all that
//! can be seen of every game must match the model, so a refusal can have changed nothing.

use std::collections::BTreeSet;

use gomoku::ffi::{
    self, GOMOKU_ERROR_BAD_ARGUMENT as BAD_ARGUMENT, GOMOKU_ERROR_BAD_HANDLE as BAD_HANDLE,
    GOMOKU_ERROR_BAD_SIZE as BAD_SIZE, GOMOKU_ERROR_GAME_OVER as GAME_OVER,
    GOMOKU_ERROR_NOT_STARTED as NOT_STARTED, GOMOKU_ERROR_OCCUPIED as OCCUPIED,
    GOMOKU_ERROR_OFF_BOARD as OFF_BOARD, GOMOKU_NO_MOVE as NO_MOVE, GomokuHandle, GomokuStone,
};
use gomoku::game::{Board, Colour, Outcome, Size};
use gomoku::{Engine, Options};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::calls::{self, Answer, done};

struct Game {
    board: Board,
    time_ms: u64,
}

struct Model {
    random: StdRng,
    global: Option<Board>,
    global_move: Option<(i32, i32)>,
    /// Handles, with no game once they are freed.
    engines: [(GomokuHandle, Option<Game>); 3],
    statuses_seen: BTreeSet<i32>,
}

fn board(rows: i32, cols: i32, longest: i32) -> Answer<Board> {
    let allowed = (5..=longest).contains(&rows) && (5..=longest).contains(&cols);
    if allowed { Ok(Board::new(Size::new(rows, cols).unwrap())) } else { Err(BAD_SIZE) }
}

fn ongoing(board: &Board) -> Answer<()> {
    board.outcome().map_or(Ok(()), |_| Err(GAME_OVER))
}

fn play(board: &mut Board, (row, col): (i32, i32)) -> Answer<()> {
    ongoing(board)?;
    board.play(board.size().cell(row, col).or(Err(OFF_BOARD))?).or(Err(OCCUPIED))
}

/// Random moves alone would never end a game before the engine does.
fn good_move(board: &Board) -> Option<(i32, i32)> {
    let mut engine = Engine::new(board.size(), Options::default());
    for key in ["node_limit", "threads", "hash_mb", "seed"] {
        engine.set_option(key, 1).unwrap();
    }
    engine.set_board(board.clone());
    let cell = engine.search().ok()?.best_move();
    Some((cell.row.into(), cell.col.into()))
}

fn colour(code: i32) -> Answer<Colour> {
    [Colour::White, Colour::Black].get(code.wrapping_sub(1) as usize).copied().ok_or(BAD_ARGUMENT)
}

fn position(size: Size, stones: &[GomokuStone], to_move: i32) -> Answer<Board> {
    let check =
        |s: &GomokuStone| Ok((size.cell(s.row, s.col).or(Err(OFF_BOARD))?, colour(s.colour)?));
    let stones = stones.iter().map(check).collect::<Answer<Vec<_>>>()?;
    Board::from_stones(size, &stones, colour(to_move)?).or(Err(OCCUPIED))
}

fn outcome(board: &Board) -> i32 {
    match board.outcome() {
        None => 0,
        Some(Outcome::Win(colour)) => colour.index() as i32 + 1,
        Some(Outcome::Draw) => 3,
    }
}

/// Checks a call's status against the model's, and returns it.
fn agree<T, U>(actual: &Answer<T>, expected: Answer<U>) -> i32 {
    let status = expected.err().unwrap_or(0);
    assert_eq!(actual.as_ref().err().copied().unwrap_or(0), status, "{}", calls::last_error());
    status
}

impl Model {
    /// Mostly a number in `usual`, and now and then one at or past a limit.
    fn number(&mut self, usual: std::ops::Range<i32>) -> i32 {
        const RARE: [i32; 11] = [i32::MIN, -1, -1, 0, 2, 4, 19, 20, 21, 261, i32::MAX];
        if self.random.random_ratio(1, 12) {
            RARE[self.random.random_range(0..RARE.len())]
        } else {
            self.random.random_range(usual)
        }
    }

    fn pair(&mut self, usual: std::ops::Range<i32>) -> (i32, i32) {
        (self.number(usual.clone()), self.number(usual))
    }

    fn start(&mut self) -> i32 {
        let ((rows, cols), inicia) = (self.pair(5..8), self.number(0..2));
        let expected = board(rows, cols, 19).and_then(|board| {
            if inicia == 0 || inicia == 1 { Ok(board) } else { Err(BAD_ARGUMENT) }
        });
        let status = agree(&done(ffi::gomoku_start(rows, cols, inicia)), expected.clone());
        if let Ok(mut board) = expected {
            self.global_move = (inicia == 1).then(|| calls::last_move().unwrap());
            self.global_move.inspect(|&opening| play(&mut board, opening).unwrap());
            self.global = Some(board);
        }
        status
    }

    fn joga(&mut self) -> i32 {
        let random = if self.random.random_ratio(1, 20) { (-1, -1) } else { self.pair(0..7) };
        let skilful = self.global.as_ref().filter(|_| self.random.random_ratio(2, 3));
        let cell = skilful.and_then(good_move).unwrap_or(random);
        let reply = calls::joga(cell.0, cell.1);
        let expected = self.global.as_mut().ok_or(NOT_STARTED).and_then(|board| {
            if cell == (-1, -1) && board.moves().len() == 1 {
                assert_eq!(reply.ok(), self.global_move);
                return Ok(());
            }
            play(board, cell)?;
            ongoing(board).or(Err(NO_MOVE))?;
            play(board, reply.unwrap()).unwrap();
            self.global_move = reply.ok();
            Ok(())
        });
        agree(&reply, expected)
    }

    fn release(&mut self) -> i32 {
        (self.global, self.global_move) = (None, None);
        agree(&done(ffi::gomoku_release()), calls::make_quick(None, self.random.random()))
    }

    /// Frees an engine, or replaces one that is already freed.
    fn free_or_create(&mut self, slot: usize) -> i32 {
        let (rows, cols) = self.pair(5..8);
        let (handle, game) = &mut self.engines[slot];
        let status = agree(&done(ffi::gomoku_engine_free(*handle)), game.take().ok_or(BAD_HANDLE));
        if status == 0 {
            return status;
        }
        let created = calls::create(rows, cols);
        if let (Ok(new), Ok(board)) = (created, board(rows, cols, 20)) {
            assert!(new > *handle, "a handle was reused");
            calls::make_quick(Some(new), self.random.random()).unwrap();
            let time_ms = calls::get_option(Some(new), c"time_ms").unwrap();
            (*handle, *game) = (new, Some(Game { board, time_ms }));
        }
        agree(&created, board(rows, cols, 20))
    }

    fn use_engine(&mut self, slot: usize) -> i32 {
        let (cell, (rows, cols), to_move) = (self.pair(0..7), self.pair(5..8), self.number(1..3));
        let stones: Vec<_> = (0..self.random.random_range(0..7))
            .map(|_| (self.pair(0..5), self.number(1..3)))
            .map(|((row, col), colour)| GomokuStone { row, col, colour })
            .collect();
        let (handle, game) = &mut self.engines[slot];
        let (handle, game) = (*handle, game.as_mut().ok_or(BAD_HANDLE));
        match self.random.random_range(0..100) {
            0 => agree(
                &done(ffi::gomoku_engine_restart(handle, rows, cols)),
                game.and_then(|game| board(rows, cols, 20).map(|board| game.board = board)),
            ),
            1..3 => agree(
                &calls::set_position(handle, &stones, to_move),
                game.and_then(|game| {
                    position(game.board.size(), &stones, to_move).map(|board| game.board = board)
                }),
            ),
            3..8 => agree(&done(ffi::gomoku_engine_stop(handle)), game),
            8..15 => agree(
                &calls::set_option(Some(handle), c"time_ms", cell.0 as u64),
                game.and_then(|game| match cell.0 {
                    1..=86_400_000 => Ok(std::mem::replace(&mut game.time_ms, cell.0 as u64)),
                    _ => Err(BAD_ARGUMENT),
                }),
            ),
            15..25 => agree(
                &done(ffi::gomoku_engine_undo(handle)),
                game.and_then(|game| game.board.undo().or(Err(BAD_ARGUMENT))),
            ),
            25..32 => {
                let found = calls::search(handle, stones.len());
                if let (Ok((analysis, line)), Ok(game)) = (&found, &game) {
                    let mut board = game.board.clone();
                    line.iter()
                        .try_for_each(|cell| play(&mut board, (cell.row, cell.col)))
                        .unwrap();
                    play(&mut game.board.clone(), (analysis.row, analysis.col)).unwrap();
                    assert!((-1000..=1000).contains(&analysis.score));
                }
                agree(&found, game.and_then(|game| ongoing(&game.board)))
            }
            32..50 => {
                let best = calls::play_best(handle);
                let expected = game.and_then(|game| {
                    ongoing(&game.board).map(|()| play(&mut game.board, best.unwrap()).unwrap())
                });
                agree(&best, expected)
            }
            _ => agree(
                &done(ffi::gomoku_engine_play(handle, cell.0, cell.1)),
                game.and_then(|game| play(&mut game.board, cell)),
            ),
        }
    }

    fn compare(&self) {
        let global = self.global.as_ref().ok_or(NOT_STARTED);
        assert_eq!(calls::outcome(None), global.map(outcome));
        assert_eq!(calls::last_move(), global.and(self.global_move.ok_or(NO_MOVE)));
        for (handle, game) in &self.engines {
            let (handle, game) = (*handle, game.as_ref().ok_or(BAD_HANDLE));
            let board = game.map(|game| &game.board);
            assert_eq!(calls::diagram(handle), board.map(Board::to_string));
            assert_eq!(calls::to_move(handle).and_then(colour), board.map(Board::to_move));
            assert_eq!(calls::outcome(Some(handle)), board.map(outcome));
            assert_eq!(calls::get_option(Some(handle), c"time_ms"), game.map(|game| game.time_ms));
        }
    }
}

#[test]
fn random_calls_match_the_model() {
    let _turn = calls::reserve_global_game();
    let mut model = Model {
        random: StdRng::seed_from_u64(1),
        global: None,
        global_move: None,
        engines: [(0, None), (0, None), (0, None)],
        statuses_seen: BTreeSet::new(),
    };
    model.release();
    for _ in 0..crate::rounds(20_000, 1_000_000) {
        let slot = model.random.random_range(0..model.engines.len());
        let status = match model.random.random_range(0..1000) {
            0 => model.release(),
            1..10 => model.start(),
            10..30 => model.free_or_create(slot),
            30..400 => model.joga(),
            _ => model.use_engine(slot),
        };
        model.statuses_seen.insert(status);
        model.compare();
    }
    let wanted = [
        0,
        NO_MOVE,
        BAD_SIZE,
        BAD_ARGUMENT,
        NOT_STARTED,
        OFF_BOARD,
        OCCUPIED,
        GAME_OVER,
        BAD_HANDLE,
    ];
    assert_eq!(model.statuses_seen, BTreeSet::from(wanted));
}
