use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::game::{Board, Cell, Colour, Size};
use crate::position::mix;
use crate::proof::books::BOOKS;
use crate::proof::certificate::Certificate;
use crate::simd::InstructionSet;

/// Where a game comes to a gap, if its replies are drawn from those that the book lists.
fn random_gap(book: &Book, random: &mut ChaCha8Rng) -> Stones {
    let mut place = book.root().unwrap();
    loop {
        if let Some(stones) = place.gap() {
            return stones;
        }
        let after = |reply| book.after(&place, reply);
        let listed = book.terms.points.into_iter().filter_map(|reply| after(Some(reply)));
        let listed = listed.filter(|(_, meeting)| matches!(meeting, book::Meeting::Listed(_)));
        // Most replies lead to a gap at once, and the deep ones matter as much.
        let is_deep = random.random_ratio(3, 4);
        let next = listed.filter(|(place, _)| !is_deep || place.gap().is_none()).choose(random);
        place = next.or_else(|| after(None)).unwrap().0;
    }
}

/// A book's gaps are proved with what the finisher finds in them. If this fails, then the finisher,
/// its network or a book has changed. Run `gomoku verify --book` on each book before you change the
/// number.
#[test]
fn the_finisher_finds_what_the_books_were_checked_with() {
    let mut signature = 0;
    for bytes in BOOKS {
        signature = bytes.iter().fold(signature, |hash, &byte| mix(hash ^ u64::from(byte)));
        let book = Book::new(Certificate::new(bytes).unwrap());
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut finisher = Finisher::new(&book.terms, InstructionSet::best());
        for _ in 0..200 {
            let stones = random_gap(&book, &mut random);
            let (proof, nodes) = finisher.finish(Colour::White, stones, &mut |_| true);
            signature = mix(signature ^ proof.unwrap().plan.id() ^ nodes);
        }
    }
    assert_eq!(signature, 12_303_800_383_292_517_133);
}

#[test]
fn the_finisher_finds_the_same_whatever_it_did_before_and_however_it_computes() {
    let book = Book::for_board(&Board::new("15x15".parse().unwrap())).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut warm = Finisher::new(&book.terms, InstructionSet::best());
    for instructions in InstructionSet::available().flat_map(|it| [it; 5]) {
        let stones = random_gap(book, &mut random);
        let [first, second] =
            [&mut warm, &mut Finisher::new(&book.terms, instructions)].map(|it| {
                let (proof, nodes) = it.finish(Colour::White, stones, &mut |_| true);
                (proof.unwrap().plan.id(), nodes)
            });
        assert_eq!(first, second);
    }
}

#[test]
fn the_books_are_small_and_cover_every_board_of_twelve_or_more() {
    assert!(BOOKS.iter().map(|bytes| bytes.len()).sum::<usize>() < 1_700_000);
    for size in Size::course_sizes().filter(|size| size.rows().min(size.cols()) >= 12) {
        assert!(Book::for_board(&Board::new(size)).is_some(), "{size}");
    }
}

#[test]
fn a_lookup_among_countless_orders_is_bounded_and_can_be_stopped() {
    let size: Size = "13x13".parse().unwrap();
    // Pairs of stones in a chequer make no five, and white has the centre.
    let colour = |cell: Cell| Colour::BOTH[usize::from(cell.row + cell.col / 2 + 1) % 2];
    let of =
        |own| size.cells().filter(move |&it| colour(it) == own).take(70).map(move |it| (it, own));
    let stones: Vec<_> = Colour::BOTH.into_iter().flat_map(of).collect();
    let board = Board::from_stones(size, &stones, Colour::White).unwrap();
    let nodes = |most| {
        let book = Book::for_board(&board).unwrap();
        let mut lookup = Lookup::new(book, &board, &[], 0, InstructionSet::best());
        assert_eq!(lookup.in_order(&mut |nodes| nodes < most), None);
        lookup.nodes
    };
    assert_eq!(nodes(100), 100);
    assert!((101..2100).contains(&nodes(u64::MAX)), "{}", nodes(u64::MAX));
}
