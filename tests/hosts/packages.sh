# shellcheck shell=bash
# Cases that install each package outside the checkout, and play through it.

# shellcheck source=bindings/packages.sh
source "$ROOT/bindings/packages.sh"

install_c_package() {
    package_c "$PWD"
    tar -xzf gomoku-*-c-*.tar.gz
    "./gomoku-$VERSION-c-linux-$(uname -m)/install" --prefix "$PWD/a prefix"
    rm -r gomoku-*-c-*
    export GOMOKU_TIME_MS=10
}

test_package_for_c() {
    install_c_package
    local lib="$PWD/a prefix/lib"
    diff <(header_symbols) <(nm -D --defined-only --format=just-symbols "$lib/libgomoku.so" | sort)
    diff <(header_symbols) <(nm -g --defined-only --format=just-symbols "$lib/libgomoku.a" | sort)
    prints 'SONAME.*libgomoku\.so\.1' readelf -d "$lib/libgomoku.so"

    cp "$ROOT/examples/c/game.c" .
    PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs gomoku | xargs cc -o game game.c
    LD_LIBRARY_PATH=$lib prints "$GAME_ENDS" ./game 6 7

    cat > CMakeLists.txt << END
cmake_minimum_required(VERSION 3.13)
project(game C)
find_package(gomoku $VERSION REQUIRED)
add_executable(shared game.c)
target_link_libraries(shared gomoku::gomoku)
add_executable(static game.c)
target_link_libraries(static gomoku::static)
END
    cmake -B build "-DCMAKE_PREFIX_PATH=$PWD/a prefix"
    cmake --build build
    prints "$GAME_ENDS" build/shared 6 7
    rm "$lib"/libgomoku.so*
    prints "$GAME_ENDS" build/static 6 7
}

test_package_for_java() {
    package_java "$PWD"
    local stem=maven/gomoku/gomoku/$VERSION/gomoku-$VERSION
    prints gomoku/Engine.java jar --list --file "$stem-sources.jar"
    prints gomoku/Engine.html jar --list --file "$stem-javadoc.jar"
    prints "<version>$VERSION</version>" cat "$stem.pom"
    cp "$ROOT/examples/java/Game.java" .
    GOMOKU_TIME_MS=10 prints "$GAME_ENDS" java -cp "$stem.jar" Game.java 6 7
}

test_package_for_prolog() {
    package_prolog "$PWD"
    export HOME=$PWD XDG_DATA_HOME=$PWD/data GOMOKU_TIME_MS=10
    mkdir -p data/swi-prolog/pack
    swipl -g "use_module(library(prolog_pack)), set_setting(prolog_pack:server, ''),
        pack_install(gomoku, [url('file://$PWD/gomoku-$VERSION.tgz'), interactive(false),
                              package_directory('$PWD/data/swi-prolog/pack')])" -t halt
    cp "$ROOT/examples/prolog/game.pl" .
    prints "$GAME_ENDS" swipl game.pl 6 7
}

test_package_for_lisp() {
    local systems="$PWD/a prefix/share/common-lisp/source"
    local lisp=(sbcl --noinform --no-userinit --disable-debugger --eval '(require :asdf)')
    package_lisp "$PWD"
    mkdir -p "$systems"
    tar -xzf gomoku-*-lisp.tar.gz -C "$systems"
    export CL_SOURCE_REGISTRY=$systems//:
    GOMOKU_LIBRARY=$PWD/nowhere.so prints "^ *$PWD/nowhere.so" "${lisp[@]}" --non-interactive \
        --eval '(asdf:load-system "gomoku")' \
        --eval '(handler-case (gomoku:start 5 5 0) (gomoku:library-not-found (e) (princ e)))'

    install_c_package
    cp "$ROOT/examples/lisp/game.lisp" .
    prints "$GAME_ENDS" "${lisp[@]}" --script game.lisp 6 7
}
