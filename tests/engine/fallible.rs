//! Traps and swindles, against a player that counts stones in windows.

use gomoku::game::{Board, Cell, Colour, Outcome};
use gomoku::{Request, Verdict};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::{cases, engine_at};

fn scorers_move(board: &Board, random: &mut ChaCha8Rng) -> Cell {
    let (size, mover) = (board.size(), board.to_move());
    let mut worths = vec![0; size.area()];
    for window in size.windows() {
        let count = |colour| window.iter().filter(|&&it| board.stone(it) == Some(colour)).count();
        let worth = match (count(mover), count(mover.opponent())) {
            (own, 0) => [1, 7, 50, 600, 1_000_000][own],
            (0, theirs) => [0, 5, 35, 500, 50_000][theirs],
            _ => 0,
        };
        for cell in window {
            worths[size.index(cell)] += worth;
        }
    }
    let mut cells: Vec<Cell> = board.empty_cells().collect();
    cells.shuffle(random);
    cells.into_iter().max_by_key(|&cell| worths[size.index(cell)]).unwrap()
}

/// An analysis has neither traps nor swindles.
fn requests<'a>() -> [Request<'a>; 2] {
    [Request::to_play(), Request::to_analyse(1)]
}

#[test]
fn traps_win_games_that_the_best_moves_draw() {
    let mut wins = [0; 2];
    for (case, mut random) in cases(40, 100).enumerate() {
        for (request, wins) in requests().iter().zip(&mut wins) {
            let (mut board, own) = (Board::new("8x8".parse().unwrap()), Colour::BOTH[case % 2]);
            let mut engine =
                engine_at(&board, &[("node_limit", 10_000), ("seed", random.random())]);
            // By then the windows are gone.
            while board.outcome().is_none() && board.moves().len() < 36 {
                engine.set_board(board.clone());
                let cell = if board.to_move() == own {
                    engine.search_with(request).unwrap().best_move()
                } else {
                    scorers_move(&board, &mut random)
                };
                board.play(cell).unwrap();
            }
            assert_ne!(board.outcome(), Some(Outcome::Win(own.opponent())), "{board}");
            *wins += u32::from(board.outcome().is_some());
        }
    }
    assert!(wins[0] >= wins[1] + 3, "{wins:?}");
}

#[test]
fn a_lost_position_stays_lost_but_may_get_another_defence_than_the_slowest() {
    let (mut lost, mut swindles) = (0, 0);
    for mut random in cases(20, 200) {
        let mut board = Board::new("13x13".parse().unwrap());
        while board.outcome().is_none() && board.moves().len() < 40 {
            let search = |request| {
                engine_at(&board, &[("node_limit", 4000), ("book", 0)])
                    .search_with(request)
                    .unwrap()
            };
            let [to_play, to_analyse] = requests();
            let slowest = search(&to_analyse);
            if slowest.verdict == Verdict::Loss {
                let played = search(&to_play);
                assert!(board.stone(played.best_move()).is_none());
                if played.best_move() != slowest.best_move() {
                    assert_eq!((played.verdict, played.lines[0].score), (Verdict::Loss, -1000));
                    swindles += 1;
                }
                lost += 1;
            }
            board.play(scorers_move(&board, &mut random)).unwrap();
        }
    }
    assert!(swindles >= 2 && swindles < lost, "{swindles} of {lost}");
}
