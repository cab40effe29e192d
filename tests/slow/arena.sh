# shellcheck shell=bash
# Championships on a machine that misbehaves. tests/release runs these.

two_c_entrants() {
    mkdir tmp
    "$BUILT/gomoku" new c class/first.c > /dev/null
    "$BUILT/gomoku" new c class/second.c > /dev/null
}

# The processes that work in the folder $1, or were given it: players, compilers and lifelines.
processes_in() {
    find /proc/[0-9]*/cwd -maxdepth 0 -lname "$1/*" 2> /dev/null || true
    grep -las -- "$1/[g]omoku-" /proc/[0-9]*/cmdline || true
}

test_a_killed_championship_resumes_at_once_and_leaves_nothing() {
    local trial run left command=("$BUILT/gomoku" championship class --out out --boards 5x5 --time-ms 9000)
    two_c_entrants
    RANDOM=1
    for trial in $(seq "${KILL_TRIALS:-200}"); do
        rm -rf out
        mkdir "tmp/$trial"
        TMPDIR=$PWD/tmp/$trial "${command[@]}" &> /dev/null &
        run=$!
        # Most of a run this short is compiling.
        sleep "$(printf '0.%03d' $((RANDOM % 400)))"
        kill -9 "$run" 2> /dev/null || true
        TMPDIR=$PWD/tmp within_time "${command[@]}" &> said || fail "trial $trial: $(cat said)"
        wait "$run" || true
        [[ $(wc -l < out/journal.jsonl) -eq 3 ]] || fail "trial $trial: not two games"
        # A compiler that was left would be waiting to fork again, for 15 s in all.
        for _ in $(seq 20); do
            left=$(processes_in "$PWD/tmp/$trial"; ls "tmp/$trial")
            [[ -n $left ]] || break
            sleep 0.1
        done
        [[ -z $left ]] || fail "trial $trial left: $left"
    done
}

test_a_championship_killed_as_its_folder_appears_leaves_nothing() {
    local run left
    two_c_entrants
    for _ in $(seq 300); do
        TMPDIR=$PWD/tmp "$BUILT/gomoku" championship class --out out --boards 5x5 &> /dev/null &
        run=$!
        # Only builtins are quick enough.
        until compgen -G 'tmp/*' > /dev/null; do
            kill -0 "$run" || fail "it made no folder"
        done
        kill -9 "$run"
        wait "$run" || true
        for _ in $(seq 200); do
            left=$(ls tmp)
            [[ -n $left ]] || break
            sleep 0.01
        done
        [[ -z $left ]] || fail "it left $left"
        rm -rf out
    done
}

test_a_noexec_temporary_folder_stops_the_championship_with_the_cause() {
    two_c_entrants
    # shellcheck disable=SC2016
    local script='mount -t tmpfs -o noexec none tmp && ! TMPDIR=$PWD/tmp "$0" championship class --out out 2>&1'
    prints 'is mounted noexec.*set TMPDIR' unshare --map-root-user --mount sh -c "$script" "$BUILT/gomoku"
    [[ ! -e out/grades.csv ]] || fail "someone was graded"
}

test_the_gomocup_program_ends_within_a_second_of_its_manager() {
    local started
    started=$(date +%s%3N)
    # The manager reads the answer to START, and dies.
    printf 'START 20\nINFO timeout_turn 60000\nINFO book 0\nBOARD\n9,9,2\n10,10,1\n3,16,2\nDONE\n' |
        within_time "$BUILT/pbrain-gomoku" | head -n 1
    (($(date +%s%3N) - started < 1000)) || fail "it went on thinking"
}
