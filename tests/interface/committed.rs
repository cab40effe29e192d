//! Committed files that repeat something must agree with its source.

use std::fs;

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).expect(path)
}

#[test]
fn the_header_is_the_generated_one() {
    let generated = concat!(env!("OUT_DIR"), "/gomoku.h");
    let is_current = read("include/gomoku.h") == fs::read_to_string(generated).unwrap();
    assert!(is_current, "if the change is meant: cp {generated} include/");
}

#[test]
fn the_header_and_the_manual_list_every_option() {
    let (header, manual) = (read("include/gomoku.h"), read("docs/embedding.md"));
    for key in gomoku::Options::keys() {
        let default = match key {
            "seed" => "random".to_owned(),
            _ => gomoku::Options::default().get(key).unwrap().to_string(),
        };
        assert!(header.contains(&format!("//   {key:11} {default} ")), "{key} in the header");
        assert!(manual.contains(&format!("| `{key}` | {default} |")), "{key} in the manual");
    }
}

#[test]
fn the_clients_in_the_manual_are_the_examples_that_the_tests_run() {
    for page in ["README.md", "docs/embedding.md"].map(read) {
        for (language, file) in [
            ("c", "client.c"),
            ("java", "Client.java"),
            ("prolog", "client.pl"),
            ("lisp", "client.lisp"),
        ] {
            let fence = format!("```{language}\n");
            let blocks = page.split(&fence).skip(1).filter_map(|rest| rest.split("```").next());
            assert_eq!(blocks.collect::<Vec<_>>(), [read(&format!("examples/{language}/{file}"))]);
        }
    }
}
