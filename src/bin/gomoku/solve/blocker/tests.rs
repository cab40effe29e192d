use gomoku::game::Colour;
use gomoku::internals::proof::{Block, StrategyNode, check, pairing};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::solve::encoder::Encoder;

fn blocker(size: &str, shard: &str) -> Blocker {
    let settings = Settings { shard: shard.parse().unwrap(), ..Settings::new(256) };
    Blocker::new(&Board::new(size.parse().unwrap()), &settings).unwrap()
}

fn run(blocker: &Blocker, reason: StopReason) -> Vec<u8> {
    assert_eq!(blocker.run(&mut || Ok(true)).unwrap(), reason);
    blocker.certificate(Form::Whole)
}

fn verdict(bytes: &[u8]) -> Result<u64, String> {
    check(&Certificate::new(bytes).unwrap(), &|_| {}).map_err(|error| error.to_string())
}

#[test]
fn a_draw_on_a_board_or_a_strip_covers_the_smaller_ones() {
    for size in ["5x5", "6x8", "7x7", "5x11", "12x5"] {
        let proof = run(&blocker(size, "1/1"), StopReason::Solved);
        verdict(&proof).unwrap();
        assert!(Certificate::new(&proof).unwrap().covers(Size::SMALLEST));
    }
}

#[test]
fn shards_are_joined_with_next_to_no_more_work() {
    let shards = ["1/2", "2/2"].map(|shard| blocker("7x7", shard));
    let mut whole = blocker("7x7", "1/1");
    for shard in &shards {
        let part = run(shard, StopReason::NoMoves);
        assert!(verdict(&part).unwrap_err().contains("gap"));
        whole.start_from(&Certificate::new(&part).unwrap()).unwrap();
    }
    verdict(&run(&whole, StopReason::Solved)).unwrap();
    assert!(3 * whole.work() < shards[0].work() + shards[1].work(), "{}", whole.work());
}

/// Whether the side that moves first fills one of the windows, by trying every move.
fn is_filled(windows: &[Bits], known: &mut std::collections::HashMap<Vec<Bits>, bool>) -> bool {
    if let Some(&result) = known.get(windows) {
        return result;
    }
    let cells = windows.iter().fold(0, |all, holes| all | holes);
    let result = windows.iter().any(|holes| holes.count_ones() < 2)
        || members(cells).any(|own| {
            members(cells ^ 1 << own).all(|block| {
                let open = windows.iter().filter(|&holes| holes >> block & 1 == 0);
                is_filled(&open.map(|holes| holes & !(1 << own)).collect::<Vec<_>>(), known)
            })
        });
    known.insert(windows.to_vec(), result);
    result
}

/// A game of 7x7 in which a few cells are left, and each open window has two or more.
fn random_game(blocker: &Blocker, random: &mut ChaCha8Rng) -> Game {
    let centre =
        (0..49).filter(|cell| (1..5).contains(&(cell / 7)) && (1..5).contains(&(cell % 7)));
    let cells: Bits = centre.sample(random, 10).into_iter().map(|cell| 1 << cell).sum();
    let picked: Bits = random.random::<Bits>() & random.random::<Bits>();
    blocker.game(cells, |number, it| picked >> number & 1 == 1 && (it & cells).count_ones() >= 2)
}

#[test]
fn the_search_and_the_pairings_agree_with_trying_every_move() {
    let (blocker, mut random) = (blocker("7x7", "1/1"), ChaCha8Rng::seed_from_u64(1));
    let mut seen = [0; 3];
    for _ in 0..400 {
        let game = random_game(&blocker, &mut random);
        let is_lost = is_filled(&game.holes, &mut std::collections::HashMap::new());
        let result = Worker::new(&blocker, false).hold(&game).unwrap();
        assert_eq!(matches!(result, Known::Fails(_)), is_lost, "{:?}", game.holes);
        let is_paired = pairing(&game.holes, u32::MAX).is_some();
        assert!(!(is_paired && is_lost));
        seen[usize::from(is_lost) + 2 * usize::from(is_paired)] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}

/// The certificate with its nodes written again, after `change` has seen each.
fn rewritten(bytes: &[u8], claim: Outcome, mut change: impl FnMut(&mut Blockade)) -> Vec<u8> {
    let old = Certificate::new(bytes).unwrap();
    let (mut new, mut moved) = (Encoder::new(old.board.size()), std::collections::HashMap::new());
    for (offset, mut blockade) in old.blockades().map(Result::unwrap) {
        change(&mut blockade);
        let links: Vec<&mut u32> = match &mut blockade.method {
            Method::Parts(parts) => parts.iter_mut().collect(),
            Method::Answers(answers) => answers.iter_mut().flat_map(|it| &mut it.1.next).collect(),
        };
        for link in links {
            *link = moved[link];
        }
        moved.insert(offset, new.bytes.len() as u32);
        new.node(&StrategyNode::Blockade(blockade));
    }
    let Link::Node(root) = old.roots[0] else { panic!() };
    new.certificate(&old.board, old.least, claim, false, [Link::Node(moved[&root]); 2])
}

#[test]
fn a_blockade_that_leaves_anything_out_is_rejected() {
    let proof = run(&blocker("5x12", "1/1"), StopReason::Solved);
    let rejection = |change: &dyn Fn(&mut Blockade)| {
        verdict(&rewritten(&proof, Outcome::Draw, change)).unwrap_err()
    };
    let of_parts = |change: fn(&mut Vec<u32>)| {
        rejection(&|it| {
            if let Method::Parts(parts) = &mut it.method {
                change(parts);
            }
        })
    };
    let of_answers = |change: fn(&mut Vec<(Bits, Block)>)| {
        rejection(&|it| {
            if let Method::Answers(answers) = &mut it.method {
                change(answers);
            }
        })
    };
    verdict(&rewritten(&proof, Outcome::Draw, |_| {})).unwrap();
    assert!(
        verdict(&rewritten(&proof, Outcome::Win(Colour::White), |_| {}))
            .unwrap_err()
            .contains("cannot win")
    );
    assert!(of_parts(|parts| parts.truncate(1)).contains("nothing blocks"));
    assert!(of_parts(|parts| parts[1] = parts[0]).contains("not free"));
    assert!(of_answers(|answers| _ = answers.pop()).contains("no answer"));
    assert!(of_answers(|answers| answers[0].1.next = None).contains("no pairing"));
    assert!(of_answers(|it| it[0].1.cell = it[0].0.ilog2() as u8).contains("not free"));
    assert!(rejection(&|it| it.windows &= it.windows - 1).contains("nothing blocks"));
}

#[test]
fn a_damaged_blockade_never_stops_the_checker_or_the_blocker() {
    let proof = run(&blocker("5x10", "1/1"), StopReason::Solved);
    let (mut random, mut rejected) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..1000 {
        let mut bytes = proof.clone();
        let at = random.random_range(0..bytes.len());
        bytes[at] = *[0, 0xff, random.random()].choose(&mut random).unwrap();
        if let Ok(certificate) = Certificate::new(&bytes) {
            rejected += u32::from(check(&certificate, &|_| {}).is_err());
            _ = blocker("5x10", "1/1").start_from(&certificate);
        }
    }
    assert!(rejected > 300, "{rejected}");
}
