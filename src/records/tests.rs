//! The rule of a game, and the formats of other programs.

use super::*;
use crate::game::{Colour, Convention, Foul, Outcome, Rule, format_moves};

/// The first player's last move makes six on row 3.
const SIX: &str = "a3 a9 b3 c9 c3 e9 e3 g9 f3 i9 d3";
/// The second player has four on row 5, and its one block, `e5`, is a double three.
const TRAPPED: &str = "e6 a5 e7 b5 f6 c5 g7 d5";

fn game(text: impl AsRef<[u8]>) -> Record {
    read(text.as_ref(), None).unwrap().into_games().remove(0)
}

fn moves(record: &Record) -> String {
    format_moves(record.board.moves())
}

fn warnings(reading: Reading, text: impl AsRef<[u8]>) -> Vec<Warning> {
    reading.file(text.as_ref()).unwrap().warnings().collect()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref(), None).unwrap_err().to_string()
}

fn under(rule: Rule) -> Reading {
    Reading::default().with_rule(Some(rule))
}

fn sgf(properties: &str, moves: &str) -> String {
    let written = to_sgf(&under(Rule::Standard).moves(moves).unwrap());
    format!("(;{properties}{}", written.split_once('\n').unwrap().1)
}

fn psq(moves: &str, closing: &str) -> String {
    let written = Format::Psq.write(&under(Rule::Standard).moves(moves).unwrap()).unwrap();
    format!("{}\n-1\n{closing}", written.split_once("\n-1\n").unwrap().0)
}

#[test]
fn the_rule_is_read_by_name_by_number_and_by_league() {
    for (name, rule) in [
        ("0", Rule::Freestyle),
        ("1", Rule::Standard),
        ("4", Rule::Renju),
        ("8", Rule::CaroSix),
        ("9", Rule::Caro),
        (" RENJU ", Rule::Renju),
        ("Taraguchi-10", Rule::Renju),
        ("Standard gomoku", Rule::Standard),
        ("Caro-six", Rule::CaroSix),
    ] {
        assert_eq!(game(format!("(;B[hh]RU[{name}])")).board.rule(), rule, "{name}");
    }
    for (league, rule) in
        [("Standard2", Rule::Standard), ("Caro", Rule::Caro), ("Freestyle15_1", Rule::Freestyle)]
    {
        let file = psq("h8", &format!("0,{league}"));
        assert_eq!((game(&file).board.rule(), game(&file).ruling), (rule, Some(Ruling::Draw)));
        assert_eq!(warnings(Reading::default(), file), []);
    }
}

#[test]
fn a_given_rule_serves_only_where_the_file_has_none() {
    let rule =
        |text: &str| under(Rule::Caro).file(text.as_bytes()).unwrap().games()[0].board.rule();
    assert_eq!(
        ["(;)", "(;RU[Japanese])", "(;RU[4])"].map(rule),
        [Rule::Caro, Rule::Caro, Rule::Renju]
    );
    assert_eq!(warnings(under(Rule::Caro), "(;RU[4])(;RU[4])"), [Warning::StatedRule(Rule::Renju)]);
    assert_eq!(game("(;RU[Japanese])").board.rule(), Rule::Freestyle);
    let unknown = Warning::UnknownRule("Japanese".into());
    assert_eq!(warnings(Reading::default(), "(;RU[Japanese])"), [unknown]);
}

#[test]
fn a_game_of_another_rule_is_refused_with_the_rules_that_fit() {
    let fitting = |text: String| read(text.as_bytes(), None).unwrap_err().fitting_rules;
    assert_eq!(fitting(format!("{SIX} k9")), [Rule::Standard, Rule::Caro]);
    assert_eq!(fitting(sgf("RE[W+F]", SIX)), [Rule::Renju, Rule::Standard, Rule::Caro]);
    assert_eq!(fitting(format!("{SIX} 0-1"))[0], Rule::Renju);
    assert_eq!(fitting("b1 a1 c1 g1 d1 a9 e1 c9 f1 e9".into()), [Rule::Caro, Rule::CaroSix]);
    assert_eq!(fitting("a1 a2 b1 b2 c1 c2 d1 d2 e1 e2".into()), []);
    assert_eq!(game(sgf("RE[B+]", SIX)).outcome(), Some(Outcome::Win(Colour::White)));
}

#[test]
fn under_a_known_rule_the_board_overrules_a_stated_result() {
    let file = sgf("RU[0]RE[W+R]", SIX);
    assert_eq!(warnings(Reading::default(), &file), [Warning::DisputedResult(1)]);
    let written = Format::Sgf.convert(&read(file.as_bytes(), None).unwrap(), 0).unwrap();
    assert!(written.contains("RU[freestyle]SZ[15]RE[B+];B"), "{written}");
}

#[test]
fn sgf_gets_its_rule_and_its_result() {
    let convert =
        |text: String| Format::Sgf.convert(&read(text.as_bytes(), None).unwrap(), 0).unwrap();
    assert!(convert(sgf("RU[4]", SIX)).contains("RU[renju]SZ[15]RE[W+F];B"));
    assert!(convert(sgf("RU[1]RE[W+Resign]", SIX)).contains("RU[standard]SZ[15]RE[W+Resign];B"));
    assert!(convert(psq("h8", "2,Caro")).contains("RE[B+]"));
    let swapped = sgf("", SIX).replace(";B", ";X").replace(";W", ";B").replace(";X", ";W");
    assert!(convert(swapped).contains("RE[W+]"));
}

#[test]
fn a_foul_that_the_judge_left_out_is_named_in_every_format_that_has_a_result() {
    let lost = game(psq(TRAPPED, "1,Renju"));
    for record in [game(to_sgf(&lost)), game(Format::Psq.write(&lost).unwrap()), lost] {
        assert_eq!(record.omitted_fouls(), [("e5".parse().unwrap(), Foul::DoubleThree)]);
        assert_eq!(record.outcome(), Some(Outcome::Win(Colour::Black)));
    }
    let crashed = game(psq("h8 i9", "1,Renju"));
    assert_eq!(
        (crashed.omitted_fouls(), crashed.ruling),
        (vec![], Some(Ruling::Loss(Colour::White)))
    );
}

#[test]
fn a_loss_that_a_foul_would_explain_suggests_renju() {
    let warned = |properties, moves| warnings(Reading::default(), sgf(properties, moves));
    let double_three = "g8 a1 i8 a3 h7 a5 h9 a7 h8";
    for moves in [TRAPPED, double_three] {
        assert_eq!(warned("RE[W+R]", moves), [Warning::LikelyFoul(1)], "{moves}");
        assert_eq!(warned("RU[freestyle]RE[W+R]", moves), []);
    }
    assert_eq!(warned("RE[W+R]", "h8 i9"), []);
    let unclaimed = refusal(sgf("RU[renju]", &format!("{double_three} c1")));
    assert!(unclaimed.contains("the move before it is a foul (double three)"), "{unclaimed}");
}

#[test]
fn sgf_keeps_a_rule_that_says_more_than_its_name() {
    let convert = |reading: Reading, rule: &str| {
        let file = reading.file(format!("(;RU[{rule}])").as_bytes()).unwrap();
        Format::Sgf.convert(&file, 0).unwrap()
    };
    assert!(convert(under(Rule::Caro), "Taraguchi-10").contains("RU[Taraguchi-10]"));
    assert!(convert(Reading::default(), "Pente").contains("RU[Pente]"));
    assert!(convert(under(Rule::Caro), "Pente").contains("RU[caro]"));
}

#[test]
fn a_psq_header_says_who_moved_first() {
    assert_eq!(game("Piskvorky 9x9, 0:0, 1\n1,1,0\nana\ndavi\n-1\n").names, ["davi", "ana"]);
}

#[test]
fn moves_are_read_as_people_paste_them() {
    for text in [
        "1. h8 i1 2. g12",
        "1.h8i12.g12",
        "1.H8 I1 2.G12 *",
        "1. h8 2. i1 3. g12.",
        "1) h8, i1; 2) g12",
        "1 h8 i1 2 g12",
        "1. h8 i1\n2. g12\n",
        "h8-i1-g12",
        "1. h8! i1?! 2. g12?",
    ] {
        assert_eq!(moves(&game(text)), "h8i1g12", "{text}");
        assert_eq!(from_move_list(text, None), Ok(game(text)));
        assert!(looks_like_moves(text), "{text}");
    }
    for (closing, ruling) in [
        ("1-0", Ruling::Loss(Colour::Black)),
        (" 0:1", Ruling::Loss(Colour::White)),
        ("1/2-1/2", Ruling::Draw),
        (" (1-0)", Ruling::Loss(Colour::Black)),
        (" ½–½", Ruling::Draw),
    ] {
        let record = game(format!("1.h8i1{closing}"));
        assert_eq!((moves(&record).as_str(), record.ruling), ("h8i1", Some(ruling)));
    }
    assert_eq!(read(b"1. h8\ni9 2. g9\n1. a1 1-0\nb2\n", None).unwrap().games().len(), 3);
    assert!(refusal("1. h8 i9 3. g9").contains("move 3: the number 3 stands where 2 should"));
    assert!(refusal("1. h8 i9 2. g9 -- 3. g8").contains("move 4 is a pass"));
    assert!(!["1.sgf", "a1.sgf", "h8/i9", "1.h8.txt"].into_iter().any(looks_like_moves));
}

#[test]
fn moves_are_found_in_links() {
    for (link, rule) in [
        ("https://www.gomocalc.com/#/h8i9g10", Rule::Freestyle),
        ("gomocalc.com/#/H8I9G10", Rule::Freestyle),
        ("https://www.playok.com/p/?g=gm+h8i9g10#2", Rule::Standard),
        ("https://renju-note.com/#gid:7,g:H8I9G10,c:2,p:A1A2A3A4", Rule::Renju),
        ("https://a.example/renju.html#H8I9G10&&&15&0", Rule::Renju),
        ("https://v1.renjuportal.com/board/?mv=778869", Rule::Renju),
        ("https://a.example/v1/board?id=a1&moves=h8%2Ci9%2Cg10&rule=caro", Rule::Caro),
        ("<https://www.gomocalc.com/#/h8i9g10>.", Rule::Freestyle),
        ("https://a.example/?m=h8i9g10&key=a1b2c3d4", Rule::Freestyle),
        ("https://a.example/?game_id=a1b2c3d4&line=1.h8+i9+2.g10", Rule::Freestyle),
        // [Black "a"] 1. h8 i7 2. g6 *
        ("https://www.playok.com/p/?g=gm.W0JsYWNrICJhIl0gMS4gaDggaTcgMi4gZzYgKg", Rule::Standard),
    ] {
        let record = from_move_list(link, None).unwrap();
        assert_eq!((moves(&record).as_str(), record.board.rule()), ("h8i9g10", rule), "{link}");
    }
    assert!(refusal("https://www.playok.com/p/?g=gm123456#3").contains("no moves in it"));
    assert!(refusal("https://a.example/#g:H8,b:A1").contains("set-up stones"));
    assert!(refusal("https://a.example/renju.html#H8&&A1&15&0").contains("set-up stones"));
}

#[test]
fn numbers_that_may_be_cells_or_offsets_are_ambiguous() {
    assert!(refusal("6,6 7,8").contains("ambiguous") && refusal("6,6 7,8").contains("g7h9"));
    assert_eq!(moves(&game("20x20 6,6 7,8")), "q17r19");
    assert_eq!(moves(&game("6,6 7,8\n-1,0")), "q17r19");
    let sized = Reading::default().with_size("20".parse().ok());
    assert_eq!(warnings(sized, "6,6 7,8"), [Warning::AmbiguousNumbers("6,6 7,8".into())]);
}

fn playok(moves: &str) -> String {
    format!("[Black \"ana\"]\n[White \"davi\"]\n[GameType \"61,15\"]\n\n{moves}\n")
}

#[test]
fn swap2_gives_playoks_seats_their_colours() {
    for (text, names, opening) in [
        ("2. a3 black 3. a4 1-0", ["davi", "ana"], 3),
        ("2. a3 white 3. -- a4 1-0", ["ana", "davi"], 3),
        ("2. a3 a4 3. a5 -- 4. black a6 1-0", ["ana", "davi"], 5),
        ("2. a3 a4 3. a5 -- 4. white -- 5.\na6 1-0", ["davi", "ana"], 5),
    ] {
        let record = game(playok(&format!("1. a1 a2 {text}")));
        let Some(Outcome::Win(winner)) = record.outcome() else { panic!("{text}") };
        assert_eq!((record.names[winner.index()].as_str(), record.opening), ("ana", opening));
        assert_eq!(
            (record.names.clone(), record.board.rule()),
            (names.map(Into::into), Rule::Standard)
        );
        assert!(moves(&record).starts_with("a15a14a13a12"));
    }
    assert_eq!(read(playok("1. h8 *").repeat(3).as_bytes(), None).unwrap().games().len(), 3);
    let tagged = game(format!("[Result \"0-1\"]{}", playok("1. h8 *")));
    assert_eq!(tagged.ruling, Some(Ruling::Loss(Colour::White)));
    assert!(refusal(playok("1. h8 i9 2. g")).starts_with("line 5: move 3"));
    assert!(refusal(playok("1. h8 i9")).contains("cut off at move 2"));
    assert!(refusal(playok("1. e4 *").replace("61,15", "20")).contains("not five in a row"));
}

#[test]
fn the_convention_renames_cells_and_moves_none() {
    let reading = Reading::default().with_convention(Convention::International);
    let listed = |bytes: &[u8]| {
        Format::Pos.convert_in(&reading.file(bytes).unwrap(), 0, Convention::International).unwrap()
    };
    assert_eq!(listed(b"(;SZ[7:10];B[ba])"), "10x7 b10\n");
    assert_eq!(listed(playok("1. b2 *").as_bytes()), "15x15 b2\n");
    assert!(to_sgf(&reading.moves("10x7 b10").unwrap()).contains(";B[ba]"));
    assert!(reading.file(b"(;B[aa];W[aa])").unwrap_err().to_string().ends_with("a15 is occupied"));
}

fn library(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], nodes].concat()
}

#[test]
fn a_library_keeps_its_variations_and_comments() {
    let nodes = b"\0\0\x78\x08top\x08more]\0\x68\x80\x11\xc0\x12\x50\x89\x41\0\x01A1\0\0";
    let file = read(&library(nodes), None).unwrap();
    assert_eq!(
        (moves(&file.games()[0]).as_str(), file.games()[0].board.rule()),
        ("h8h7a2", Rule::Renju)
    );
    let tree = ";B[hh]C[top\nmore\\]]\n(;W[hg]\n(;B[ab])\n(;B[bb]MA[bb]))\n(;W[ii]LB[ii:A1]))\n";
    let written = Format::Sgf.convert(&file, 0).unwrap();
    assert!(written.ends_with(tree), "{written}");
    for end in 19..nodes.len() {
        assert!(refusal(library(&nodes[..end])).contains("cut off"), "{end}");
    }
}

#[test]
fn a_librarys_comments_are_decoded_and_its_pass_ends_the_main_line() {
    let comment = "黑棋必胜，白棋没有办法防守这个局面";
    let nodes = [b"\x78\x08", &*encoding_rs::GBK.encode(comment).0, b"\0\0\0\0\x11\x40"].concat();
    let file = read(&library(&nodes), None).unwrap();
    assert_eq!(moves(&file.games()[0]), "h8");
    let written = Format::Sgf.convert(&file, 0).unwrap();
    assert!(written.ends_with(&format!("C[{comment}]\n(;)\n(;W[];B[ab]))\n")), "{written}");
    assert_eq!(refusal(library(b"\x78\0\x78\x40")), "move 2: h8 is occupied");
}

#[test]
fn a_librarys_assumed_rule_ends_no_game_that_could_go_on() {
    let double_three = library(b"\x77\0\x01\0\x79\0\x03\0\x68\0\x05\0\x88\0\x07\0\x78\x40");
    assert_eq!(
        warnings(Reading::default(), &double_three),
        [Warning::AssumedRule(Rule::Freestyle)]
    );
    let renju = under(Rule::Renju).file(&double_three).unwrap();
    assert_eq!(renju.games()[0].board.foul(), Some(Foul::DoubleThree));
}

fn rif(games: &[(&str, &str, &str)]) -> String {
    let game = |(rule, result, moves): &(&str, &str, &str)| {
        format!(
            "<game tournament='3' rule='{rule}' black='1' white='2' bresult='{result}'>\n\
             <move>{moves}</move><info>a &lt; b</info></game>"
        )
    };
    format!(
        "<?xml version='1.0'?><database><rules><rule id='1' category='1'><info>x</info></rule>\
         <rule id='7' category='2'/></rules><players><player id='1' name='Ana' surname='S&#225;'/>\
         </players><tournaments><tournament id='3' name='Open'/></tournaments>\
         <games>{}</games></database>",
        games.iter().map(game).collect::<String>()
    )
}

#[test]
fn renjunets_games_get_their_rules_names_and_results() {
    let text = rif(&[("1", "0", SIX), ("7", "0.5", SIX), ("1", "1", &format!("{SIX} k9"))]);
    let file = read(text.as_bytes(), None).unwrap();
    let [foul, drawn, unclaimed] = file.games() else { panic!() };
    assert_eq!((foul.board.foul(), foul.names[0].as_str()), (Some(Foul::Overline), "Ana Sá"));
    assert_eq!((foul.title.as_str(), foul.comment.as_str()), ("Open", "a < b"));
    assert_eq!((drawn.board.rule(), drawn.outcome()), (Rule::Standard, Some(Outcome::Draw)));
    assert_eq!(unclaimed.outcome(), Some(Outcome::Win(Colour::White)));
    assert!(file.warnings().next().unwrap().to_string().starts_with("game 3: move 11: "));
    assert_eq!(refusal(rif(&[("1", "1", "h8 h8")])), "move 2: h8 is occupied");
    for end in text.find("<games>").unwrap()..text.len() {
        assert!(refusal(&text[..end]).contains("cut off"), "{end}");
    }
}
