//! A seeded mutation fuzzer for the readers.
//!
//! Each test tries a fixed number of cases, or runs for `GOMOKU_FUZZ_SECONDS` if that is set.
//! Beside panics, it looks for games that change when they are written and read back.

use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::collection::Collection;
use super::format::Format;
use super::reading::Reading;
use crate::game::{Board, Convention, Rule, Size};

const QUICK_CASES: u64 = 3_000;
const MAX_CASE_BYTES: usize = 2_048;
const MAX_POOL: usize = 512;

#[rustfmt::skip]
const FRAGMENTS: &[&[u8]] = &[
    b"(", b")", b"(;", b";", b"[", b"]", b"\\", b":", b",", b"-", b"+", b" ", b"\n", b"\r", b"\t",
    b"#", b"x", b"\0", b"\x1a", b"0", b"1", b"20", b"255", b"256", b"-9223372036854775808",
    b"9223372036854775807", b"99999999999999999999", b";B[aa]", b";W[tt]", b"B[]", b"AB[aa:ee]",
    b"AW[ab][ba]", b"AE[aa]", b"PL[W]", b"SZ[5:20]", b"SZ[20]", b"RE[W+R]", b"C[1e300 ms]",
    b"PB[1,2,3]", b"PW[Piskvorky 9x9]", b"PB[7]", b"CA[Big5]", b"CA[UTF-16]", b"AddBlack",
    b"Piskvorky 5x20, 1:1, 0\n", b"3,3,0\n", b"5x5 ", b"t20", b"\xef\xbb\xbf", b"\xff\xfe",
    b"\xfe\xff", b"\xe9", b"\x81\x5d", b"\x95\x5c", b"\xc3\x97", b"\xe3\x80\x80",
    b"RU[4]", b"RU[caro]", b"1,Renju\n", b"PW[2,Caro]", b"1.", b"2.", b"1-0", b"1/2-1/2", b"*",
    b" white ", b"--", b"%2C", b"&", b"=", b"\"]", b"<", b"</game>", b"<game/>", b"&amp;", b"\0\0",
    b"\x78\x80", b"\x11\xc0", b"\x22\x43\0\x01", b"\x33\x20",
];

#[test]
fn sgf() {
    fuzz(&[
        b"(;FF[4]GM[4]SZ[7:10]PB[a\\]b]PW[c]RE[B+T];B[aa]C[3 ms];W[bb](;B[cc];W[dd])(;B[ee]))",
        b"Mail\n(;SZ[9]AB[aa:ac][ee]AW[ba]PL[W];W[cc];B[ad](;)(;AE[aa];W[aa]))(;GM[5];W[hh];)",
        b"(;CA[GB2312]PB[\xba\xda]C[\x81\x5d];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])",
    ]);
}

#[test]
fn psq() {
    fuzz(&[
        b"Piskvorky 7x10, 11:11, 0\r\n1,1,0\r\n7,10,52\r\n2,2,9\r\none.exe\r\ntwo.zip\r\n-1\r\n1,Free\r\n",
        b"Piskvorky 5x5, 0:0, 1\n1,1\n1,2\n2,1\n2,2\n3,1\n3,2\n4,1\n4,2\n5,1\n0\n",
    ]);
}

#[test]
fn rec() {
    fuzz(&[b"one\r\ntw\xf6\r\n0,0,1\r\n0,1,2\r\n1,0,3\r\n1,1,4\r\n2,0,5\r\n19,19,6\r\n3,0,7\r\n"]);
}

#[test]
fn lists() {
    fuzz(&[b"# even\nh8i9\n10x7 a1 G10,c3\n\n5x5 \n", b"-2,-9, -1,-9\r\n0,0,9,9\n9x19 4,-4\n"]);
}

#[test]
fn pasted() {
    fuzz(&[
        b"1. h8 i9 2. j8 white 3. -- g7\n4. g6 0-1\n1.a1a22.b1b23.c1c24.d1d25.e11-0\n9x9 1) E5 *\n",
        b"https://a.example/#/h8i9\nwww.a.example/renju.html#H8I9&&&13&0\n",
        b"https://renjuportal.com/board?mvs=7786\nhttps://a.example/#g:H8,c:1,p:A1\n",
        b"https://a.example/p/?g=gm.W0JsYWNrICJhIl0gMS4gaDggKg#1\n",
    ]);
}

#[test]
fn playok() {
    fuzz(&[b"[Black \"a\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. j8 a1 3. b2 -- 4. white --\n5. c3 1-0\n\n[White \"b\"] 1. a1 *\n"]);
}

#[test]
fn renlib() {
    fuzz(&[b"\xffRenLib\xff\x03\x04..........\0\0\x78\x08a\x08]\0\x68\x90\0\0\x11\x40\x69\xc1\0\x01A\0\x6a\x60o\xeb"]);
}

#[test]
fn renjunet() {
    fuzz(&[
        br#"<database><rule id="1" category="2"/><player id="1" name="a&amp;"/><game rule="1" black="1" bresult="0.5"><move>h8 i9</move><info>x</info></game><game bresult="0"><move>a1 a2 b1 b2 c1 c2 d1 d2 e1 e2</move></game></database>"#,
    ]);
}

fn fuzz(seeds: &[&[u8]]) {
    let seconds = std::env::var("GOMOKU_FUZZ_SECONDS").ok().map(|text| text.parse().unwrap());
    let deadline = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let mut random = ChaCha8Rng::seed_from_u64(seconds.unwrap_or_default());
    let mut pool: Vec<_> = seeds.iter().map(|seed| seed.to_vec()).collect();
    assert!(pool.iter().all(|seed| check(seed, Reading::default())), "a seed is not readable");
    let (mut cases, mut readable) = (0, 0);
    while deadline.map_or(cases < QUICK_CASES, |deadline| Instant::now() < deadline) {
        // Half start from a seed, so that the pool does not drift into another format for good.
        let parents = if random.random() { &pool[..seeds.len()] } else { &pool[..] };
        let mut case = parents.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..=4) {
            mutate(&mut case, &pool, &mut random);
        }
        let size = Size::new(random.random_range(0..=20), random.random_range(0..=20)).ok();
        let reading = Reading::default()
            .with_size(size)
            .with_rule(Rule::ALL.choose(&mut random).copied().filter(|_| random.random()))
            .with_convention(*Convention::ALL.choose(&mut random).unwrap());
        let outcome = catch_unwind(|| check(&case, reading));
        cases += 1;
        if outcome.unwrap_or_else(|_| panic!("{reading:?}: b\"{}\"", case.escape_ascii())) {
            readable += 1;
            if pool.len() == MAX_POOL {
                pool.swap_remove(random.random_range(seeds.len()..MAX_POOL));
            }
            pool.push(case);
        }
    }
    eprintln!("{cases} cases, {readable} of them readable");
    assert!(readable > 0 && readable < cases);
}

fn mutate(case: &mut Vec<u8>, pool: &[Vec<u8>], random: &mut ChaCha8Rng) {
    let span = |bytes: &[u8], random: &mut ChaCha8Rng| {
        let start = random.random_range(0..=bytes.len());
        let longest = *[0, 1, 4, 16, MAX_CASE_BYTES].choose(random).unwrap();
        start..bytes.len().min(start + random.random_range(0..=longest))
    };
    let target = span(case, random);
    let donor = pool.choose(random).unwrap();
    let replacement = match random.random_range(0..7) {
        0 => Vec::new(),
        1 => vec![random.random()],
        2 => vec![random.random_range(b' '..=b'z')],
        3 => donor[span(donor, random)].to_vec(),
        4 => case[target.clone()].repeat(random.random_range(2..5)),
        _ => FRAGMENTS.choose(random).unwrap().to_vec(),
    };
    case.splice(target, replacement);
    case.truncate(MAX_CASE_BYTES);
}

/// Whether `bytes` can be read. If so, each game must survive each format that can hold it.
fn check(bytes: &[u8], reading: Reading) -> bool {
    let collection = match reading.file(bytes) {
        Ok(collection) => collection,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            return false;
        }
    };
    for (index, game) in collection.games().iter().enumerate() {
        let convention = reading.convention;
        let written = Format::ALL.iter().map(|&format| (format, format.write_in(game, convention)));
        let written = written.chain([(Format::Sgf, Format::Sgf.convert(&collection, index))]);
        let written: Vec<_> =
            written.filter_map(|(format, text)| Some((format, text.ok()?))).collect();
        let fits_rec = game.board.size().area() == 400 && !game.board.moves().is_empty();
        assert_eq!(written.len(), if game.has_setup() { 2 } else { 4 + usize::from(fits_rec) });
        for (format, text) in written {
            let rule = (!format.holds_rule()).then_some(game.board.rule());
            let again = reading.with_size(None).with_rule(rule).file(text.as_bytes()).unwrap();
            assert_eq!(boards(&again), [&game.board], "{text}");
            assert!(rule.is_some() || again.games()[0].outcome() == game.outcome(), "{text}");
        }
    }
    true
}

fn boards(collection: &Collection) -> Vec<&Board> {
    collection.games().iter().map(|game| &game.board).collect()
}
