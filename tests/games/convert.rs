//! `gomoku convert` on sound files.

use std::fs;

use crate::support::{WON_GAME, gomoku, output, run};

const PSQ: &str =
    "Piskvorky 7x10, 11:11, 0\n1,1,0\n7,10,520\n2,3,9\none.exe\ntwo.zip\n-1\n1,Freestyle\n";
const REC: &str = "one\ntwo\n0,0,15\n19,2,31\n3,19,0\n";
const SGF: &str = "(;GM[4]SZ[7:10]PB[one]\n;B[aa];W[gj]\n(;B[bc])\n(;B[cc];W[dd]))\n";

/// A file of each format, and its games.
const SAMPLES: [(&str, &str); 5] = [
    (PSQ, "10x7 a1g10b3\n"),
    (REC, "20x20 a1t3d20\n"),
    (SGF, "10x7 a1g10b3\n"),
    ("h8i9\n10x7 g10, a1\n", "15x15 h8i9\n10x7 g10a1\n"),
    ("-2,-9, -1,-9\n0,0,9,-10\n", "20x20 i2j2\n20x20 k11t1\n"),
];

fn convert(format: &str, input: impl AsRef<[u8]>) -> String {
    run(&format!("convert - --to {format}"), input).success()
}

#[test]
fn every_format_is_told_by_its_content_and_survives_every_other() {
    for (file, games) in SAMPLES {
        assert_eq!(convert("pos", file), games);
        for format in ["pos", "psq", "sgf"] {
            assert_eq!(convert("pos", convert(format, file)), games, "{file} as {format}");
        }
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for (file, games) in SAMPLES {
        let marked = format!("\u{feff}{file}");
        let forms: [Vec<u8>; 9] = [
            file.replace('\n', "\r\n").into(),
            file.replace('\n', "\r").into(),
            format!("\n\n{}", file.replace('\n', " \n\t\n")).into(),
            file.trim_end().into(),
            file.to_uppercase().into(),
            file.to_lowercase().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for form in forms {
            assert_eq!(convert("pos", &form), games, "{}", form.escape_ascii());
        }
        let unmarked: Vec<_> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
        run("convert - --to pos", unmarked).refusal("UTF-16 with no byte-order mark");
    }
}

#[test]
fn sgf_is_written_for_other_viewers() {
    let sgf = convert("sgf", PSQ);
    assert!(sgf.starts_with("(;FF[4]GM[4]CA[UTF-8]"), "{sgf}");
    let game = "SZ[7:10]PB[one.exe]PW[two.zip]RE[W+]\n;B[aa]C[0 ms];W[gj]C[520 ms];B[bc]C[9 ms])\n";
    assert!(sgf.ends_with(game), "{sgf}");
    assert_eq!(convert("psq", sgf), PSQ);
}

#[test]
fn the_result_comes_from_the_board_and_not_from_the_trailing_digits() {
    let psq = convert("psq", format!("5x5 {WON_GAME}")) + "2,Freestyle\n";
    assert!(convert("sgf", psq).contains("SZ[5]PB[white]PW[black]RE[B+]"));
}

#[test]
fn real_sgf_in_its_many_shapes() {
    for (file, games) in [
        ("(;GM[1];B[hh])\n(;GM[5]SZ[19];B[ss];)", "15x15 h8\n19x19 s19\n"),
        ("(;B[hh](;)(;W[ii]))", "15x15 h8\n"),
        ("(;;;B[hh];C[;W[aa\\] ) (];W [ii])", "15x15 h8i9\n"),
        ("(;B[tt]SZ[20])", "20x20 t20\n"),
        ("(;SiZe[9];Black[ee];White[ef])", "9x9 e5e6\n"),
        ("From: a club (on Monday)\n(;B[hh])\nRegards", "15x15 h8\n"),
        ("(;W[hh];B[ii])", "15x15 h8i9\n"),
        ("(;SZ[9])", "9x9 \n"),
    ] {
        assert_eq!(convert("pos", file), games, "{file}");
    }
}

#[test]
fn no_charset_swallows_a_move() {
    let files: [(&[u8], &str); 7] = [
        ("(;CA[GB2312]PB[黑方];B[hh];W[ii])".as_bytes(), "黑方"),
        (b"(;PB[Andr\xe9]PW[Jo\xe3o];B[hh];W[ii])", "André"),
        (b"(;CA[KOI8-R]PB[\xf1\xce];B[hh];W[ii])", "Ян"),
        (b"(;CA[GB2312]PB[\xba\xda\xb7\xbd];B[hh];W[ii])", "黑方"),
        (b"(;CA[UTF-8]PB[x]C[\xcc\xec\xd4\xaa];B[hh];W[ii])", "x"),
        // In both of these the byte of `]` could be the end of a two-byte character.
        (b"(;CA[GB2312]PB[Jos\xe9];B[hh];W[ii])", "José"),
        (b"(;CA[GBK]PB[\x81\x5d\x81\x5c];B[hh];W[ii])", "乚乗"),
    ];
    for (file, name) in files {
        assert_eq!(convert("pos", file), "15x15 h8i9\n");
        assert!(convert("sgf", file).contains(&format!("PB[{name}]")), "{name}");
    }
}

#[test]
fn sgf_keeps_its_variations_and_set_up_stones() {
    let sgf = convert("sgf", "(;gm[1]ab[AA][bb]aw[cc];w[dd]C[why\\]](;b[ee])(;b[ff]))");
    assert!(sgf.ends_with("AB[aa][bb]AW[cc];W[dd]C[why\\]]\n(;B[ee])\n(;B[ff]))\n"), "{sgf}");
    for format in ["pos", "psq"] {
        run(&format!("convert - --to {format}"), &sgf).refusal("cannot hold set-up stones");
    }
}

#[test]
fn offsets_count_from_the_centre_of_the_given_size() {
    assert_eq!(run("convert - --to pos --size 10x7", "0,0, -3,4").success(), "10x7 d6a10\n");
    assert!(run("convert - --to pos", "0,0").stderr.contains("read as 15x15; --size changes"));
}

#[test]
fn a_name_cannot_pass_for_a_move() {
    let psq = convert("psq", "(;PB[1,1,1]PW[Piskvorky 9x9, 0];B[hh])");
    assert_eq!(convert("pos", psq), "15x15 h8\n");
}

#[test]
fn the_output_file_is_replaced_only_by_a_whole_conversion() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |args| output(gomoku(args).current_dir(&folder));
    fs::write(folder.path().join("good.psq"), SGF).unwrap();
    fs::write(folder.path().join("bad.sgf"), "(;B[aa]").unwrap();
    in_folder("convert good.psq good.psq --to pos --out all").success();
    in_folder("convert good.psq bad.sgf --to pos --out all").refusal("bad.sgf: line 1");
    assert_eq!(fs::read_to_string(folder.path().join("all")).unwrap(), "10x7 a1g10b3\n".repeat(2));
}
