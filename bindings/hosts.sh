# shellcheck shell=bash
# How to build and start each host language, on Linux. The project's scripts source this file.
# BUILD_PROFILE picks Cargo's output folder: release, or debug.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILT=$(realpath -m "${CARGO_TARGET_DIR:-$ROOT/target}")/${BUILD_PROFILE:=release}
HOSTS=(c java prolog lisp)
VERSION=$(sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q}' "$ROOT/Cargo.toml")
# What a program needs beside libgomoku.a.
STATIC_LIBS=(-lgcc_s -lutil -lrt -lpthread -lm -ldl -lc)
C_FLAGS=(-O2 -Wall -Wextra -I "$ROOT/include")
JAVA_FLAGS=(--release 11 -encoding UTF-8 -Xlint:all)
# shellcheck source=bindings/needs.sh
source "$ROOT/bindings/needs.sh"
# Tests make warnings errors. A user's newer compiler may warn of more, and should still build.
if [[ -n ${STRICT:-} ]]; then
    C_FLAGS+=(-Werror)
    JAVA_FLAGS+=(-Werror)
fi

fail() {
    echo "$*" >&2
    exit 1
}

has() { command -v "$1" > /dev/null; }

is_host() { [[ " ${HOSTS[*]} " == *" $1 "* ]]; }

java_home() { dirname "$(dirname "$(realpath "$(command -v javac)")")"; }

# Prints one of SWI-Prolog's flags, such as home or arch.
prolog_flag() { swipl -f none -g "current_prolog_flag($1, Value), writeln(Value)" -t halt; }

# Copies a template NAME.in to NAME in a folder, with its blanks filled.
fill_in() {
    sed "s/@VERSION@/$VERSION/; s/@STATIC_LIBS@/${STATIC_LIBS[*]}/" "$1" > "$2/$(basename "$1" .in)"
}

# Links C sources and the engine into one library, which exports only what those sources mark.
link_shim() {
    cc "${C_FLAGS[@]}" -shared -fPIC -fvisibility=hidden "$@" "$BUILT/libgomoku.a" \
        "${STATIC_LIBS[@]}" -s -Wl,--exclude-libs,ALL,--gc-sections,-z,nodelete
}

# Leaves $BUILT/gomoku.jar.
build_java() {
    local classes=$BUILT/java/classes include architecture
    include=$(java_home)/include
    architecture=$(uname -m | sed s/x86_64/amd64/)
    local native=$classes/gomoku/native/linux-$architecture
    rm -rf "$classes"
    mkdir -p "$native"
    link_shim -Wno-unused-parameter -I "$include" -I "$include/linux" \
        -o "$native/libgomoku_jni.so" "$ROOT/bindings/java/gomoku_jni.c"
    javac "${JAVA_FLAGS[@]}" -Xdoclint:all/protected -d "$classes" "$ROOT"/bindings/java/gomoku/*.java
    # Stored and not deflated, as unpacking is on the first call's clock.
    jar --create --no-compress --file "$BUILT/gomoku.jar" -C "$classes" .
}

# Leaves a pack in $BUILT/packs/gomoku.
build_prolog() {
    local pack=$BUILT/packs/gomoku native
    native=$pack/lib/$(prolog_flag arch)
    mkdir -p "$native" "$pack/prolog"
    link_shim -isystem "$(prolog_flag home)/include" -o "$native/gomoku4pl.so" "$ROOT"/bindings/prolog/*.c
    cp "$ROOT/bindings/prolog/gomoku.pl" "$pack/prolog"
    fill_in "$ROOT/bindings/prolog/pack.pl.in" "$pack"
}

# Builds a host's wrapper on the library that Cargo has built.
build_wrapper() {
    case $1 in
        java) build_java ;;
        prolog) build_prolog ;;
        lisp) GOMOKU_LIBRARY=$BUILT/libgomoku.so sbcl --script "$ROOT/bindings/lisp/load.lisp" ;;
    esac
}

# Compiles a program in a host's language if it needs that, and sets COMMAND to what runs it.
prepare() {
    local source=$1 name=${1##*/} programs=$BUILT/programs
    name=${name%.*}
    mkdir -p "$programs"
    case $source in
        *.c)
            cc "${C_FLAGS[@]}" -std=c99 -pedantic -pthread -o "$programs/$name" "$source" \
                -L "$BUILT" -lgomoku -ldl -Xlinker -rpath -Xlinker "$BUILT"
            COMMAND=("$programs/$name")
            ;;
        *.java)
            javac "${JAVA_FLAGS[@]}" -cp "$BUILT/gomoku.jar" -d "$programs" "$source"
            COMMAND=(java -cp "$BUILT/gomoku.jar:$programs" "$name")
            ;;
        *.pl) COMMAND=(swipl -p "library=$BUILT/packs/gomoku/prolog" "$source") ;;
        *.lisp)
            COMMAND=(env "GOMOKU_LIBRARY=$BUILT/libgomoku.so"
                sbcl --noinform --no-sysinit --no-userinit --disable-debugger
                --load "$ROOT/bindings/lisp/load.lisp" --script "$source")
            ;;
    esac
    export COMMAND
}

# Sets COMMAND to what runs a host's example, client or game.
prepare_example() {
    case $1 in
        c) prepare "$ROOT/examples/c/$2.c" ;;
        java) prepare "$ROOT/examples/java/${2^}.java" ;;
        prolog) prepare "$ROOT/examples/prolog/$2.pl" ;;
        lisp) prepare "$ROOT/examples/lisp/$2.lisp" ;;
    esac
}

# Installs the named hosts, and builds the release library and their wrappers. It builds the
# programs too, unless LIBRARY_ONLY is set.
build_release() {
    local host
    for host; do is_host "$host" || fail "There is no host \"$host\": choose from ${HOSTS[*]}"; done
    need "$@"
    cargo build --release --locked --manifest-path "$ROOT/Cargo.toml" \
        ${LIBRARY_ONLY:+--lib --no-default-features}
    for host; do build_wrapper "$host"; done
}
