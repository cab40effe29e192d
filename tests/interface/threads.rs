//! Many threads at once, on the global game and on handles.

use std::collections::BTreeSet;
use std::sync::RwLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use gomoku::ffi::{
    self, GOMOKU_ERROR_BAD_HANDLE as BAD_HANDLE, GOMOKU_ERROR_BUSY as BUSY,
    GOMOKU_ERROR_GAME_OVER as GAME_OVER, GOMOKU_ERROR_NOT_STARTED as NOT_STARTED,
    GOMOKU_ERROR_OCCUPIED as OCCUPIED, GOMOKU_NO_MOVE as NO_MOVE, GomokuHandle,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::calls::{self, done};
use crate::rounds;

const THREADS: u64 = 32;

/// Runs `work` on every thread, with that thread's number.
fn on_all_threads<T: Send>(work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        let threads: Vec<_> =
            (0..THREADS).map(|number| scope.spawn(move || work(number))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn expect_among(answer: calls::Answer<()>, refusals: &[i32]) {
    assert!(
        answer.err().is_none_or(|status| refusals.contains(&status)),
        "{}",
        calls::last_error()
    );
}

#[test]
fn threads_that_share_the_global_game_never_share_a_cell() {
    let _turn = calls::reserve_global_game();
    calls::make_quick(None, 1).unwrap();
    for _ in 0..rounds(5, 500) {
        done(ffi::gomoku_start(16, 16, 0)).unwrap();
        let played = on_all_threads(|number| {
            // Stones so far apart make no five, so the game lasts until the engine wins.
            let cell = (number as i32 / 6 * 3, number as i32 % 6 * 3);
            let reply = calls::joga(cell.0, cell.1);
            expect_among(reply.map(drop), &[OCCUPIED, GAME_OVER, BUSY]);
            reply.map(|reply| [cell, reply])
        });
        let cells: Vec<_> = played.into_iter().flatten().flatten().collect();
        assert_eq!(cells.len(), BTreeSet::from_iter(&cells).len(), "{cells:?}");
        assert!(cells.contains(&calls::last_move().unwrap()));
    }
}

#[test]
fn the_global_game_survives_restarts_and_releases() {
    let _turn = calls::reserve_global_game();
    calls::make_quick(None, 1).unwrap();
    // Releasing forgets the options, so no game starts until they are restored.
    let options = RwLock::new(());
    on_all_threads(|number| {
        let mut random = StdRng::seed_from_u64(number);
        for _ in 0..rounds(30, 3000) {
            let answer = match random.random_range(0..20) {
                0 => {
                    let _restoring = options.write().unwrap();
                    done(ffi::gomoku_release()).and_then(|()| calls::make_quick(None, number))
                }
                1..4 => {
                    let _quick = options.read().unwrap();
                    done(ffi::gomoku_start(7, 7, random.random_range(0..2)))
                }
                _ => calls::joga(random.random_range(0..7), random.random_range(0..7)).map(drop),
            };
            expect_among(answer, &[NO_MOVE, NOT_STARTED, OCCUPIED, GAME_OVER, BUSY]);
        }
    });
}

/// A game that depends only on `number`.
fn seeded_game(number: u64) -> Vec<(i32, i32)> {
    let engine = calls::create(5 + number as i32 % 4, 5 + number as i32 / 8).unwrap();
    calls::make_quick(Some(engine), number).unwrap();
    let moves = std::iter::from_fn(|| calls::play_best(engine).ok()).collect();
    assert!(calls::outcome(Some(engine)).unwrap() != ffi::GOMOKU_OUTCOME_PLAYING);
    done(ffi::gomoku_engine_free(engine)).unwrap();
    moves
}

#[test]
fn games_played_at_once_are_those_played_alone() {
    let alone: Vec<_> = (0..THREADS).map(seeded_game).collect();
    for _ in 0..rounds(1, 100) {
        assert_eq!(on_all_threads(seeded_game), alone);
    }
}

#[test]
fn shared_handles_survive_stop_restart_and_free() {
    let quick_engine = || {
        let engine = calls::create(9, 9).unwrap();
        calls::make_quick(Some(engine), 1).unwrap();
        engine
    };
    let shared = [(); 4].map(|()| AtomicU64::new(quick_engine()));
    on_all_threads(|number| {
        let mut random = StdRng::seed_from_u64(number);
        for _ in 0..rounds(100, 10_000) {
            let slot = &shared[random.random_range(0..shared.len())];
            let engine = slot.load(Ordering::SeqCst);
            let answer = match random.random_range(0..12) {
                0 => {
                    let replaced = slot.swap(quick_engine(), Ordering::SeqCst);
                    done(ffi::gomoku_engine_free(replaced)).unwrap();
                    assert_eq!(calls::outcome(Some(replaced)), Err(BAD_HANDLE));
                    Ok(())
                }
                1 => done(ffi::gomoku_engine_restart(engine, 9, 9)),
                2..5 => done(ffi::gomoku_engine_stop(engine)),
                5..8 => calls::search(engine, 4).map(drop),
                _ => calls::play_best(engine).map(drop),
            };
            expect_among(answer, &[BAD_HANDLE, BUSY, GAME_OVER]);
        }
    });
}

#[test]
fn stop_and_free_end_a_search_that_keeps_others_out() {
    let ends: [extern "C" fn(GomokuHandle) -> i32; 2] =
        [ffi::gomoku_engine_stop, ffi::gomoku_engine_free];
    for (end, afterwards) in ends.into_iter().zip([Ok(0), Err(BAD_HANDLE)]) {
        let engine = calls::create(19, 19).unwrap();
        calls::set_option(Some(engine), c"time_ms", 86_400_000).unwrap();
        done(ffi::gomoku_engine_play(engine, 9, 9)).unwrap();
        let search = thread::spawn(move || calls::search(engine, 1));
        while calls::outcome(Some(engine)) != Err(BUSY) {
            assert!(!search.is_finished());
            thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(ffi::gomoku_engine_play(engine, 0, 0), BUSY);
        assert_eq!(ffi::gomoku_engine_restart(engine, 5, 5), BUSY);
        assert_eq!(calls::play_best(engine), Err(BUSY));
        done(end(engine)).unwrap();
        assert_eq!(search.join().unwrap().unwrap().1.len(), 1);
        assert_eq!(calls::outcome(Some(engine)), afterwards);
    }
}

#[test]
fn each_thread_keeps_its_own_last_error() {
    on_all_threads(|number| {
        assert_eq!(calls::last_error(), "");
        assert!(calls::create(100 + number as i32, 5).is_err());
        thread::yield_now();
        assert!(calls::last_error().contains(&format!("{}x5", 100 + number)));
    });
}
