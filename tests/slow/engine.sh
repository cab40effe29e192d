# shellcheck shell=bash
# Cases of tests/release: what the engine plays and claims.

need qemu-x86_64

test_bench_counts_the_same_without_avx2() {
    local native emulated
    count() { "$@" bench --nodes 20000 | grep -E '^(signature|nodes):'; }
    native=$(count "$BUILT/gomoku")
    emulated=$(count qemu-x86_64 -cpu qemu64 "$BUILT/gomoku")
    [[ $native == "$emulated" ]] || fail "$native here, but $emulated without AVX2"
}

engine_tests() {
    LONG_RUN=1 cargo test --release --locked --manifest-path "$ROOT/Cargo.toml" --test engine -- "$1"
}

test_engine_bench_has_its_signature() { engine_tests signature::; }

test_engine_verdicts_in_100000_endings() { engine_tests endings::; }

test_engine_results_are_kept_in_4000_games() { engine_tests games::; }

test_engine_verdicts_under_the_other_rules() { engine_tests rules::; }

test_engine_tactics_under_every_rule() {
    LONG_RUN=1 cargo test --release --locked --manifest-path "$ROOT/Cargo.toml" --lib -- position:: threats::
}

test_every_book_is_proved() {
    local book
    for book in "$ROOT"/src/proof/books/*.gmkp; do
        prints '^Proved: ' "$BUILT/gomoku" verify --book "$(basename "$book" .gmkp | cut -d- -f1)"
    done
}

test_the_book_wins_20_games_on_every_board() { engine_tests book::; }
