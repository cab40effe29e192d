# shellcheck shell=bash
# Builds the library as WebAssembly, the npm package around it, and the page on that.

# shellcheck source=bindings/needs.sh
source "$(dirname "${BASH_SOURCE[0]}")/needs.sh"

WASM_TARGET=wasm32-unknown-unknown
JAVASCRIPT_TOOLS=$ROOT/bindings/javascript/node_modules/.bin

has_wasm_target() { compgen -G "$(rustc --print sysroot)/lib/rustlib/$WASM_TARGET/lib/libstd-*.rlib" > /dev/null; }

need_wasm_target() {
    has_wasm_target || fail "Rust lacks the target $WASM_TARGET. Run this, and then try again:
  rustup target add $WASM_TARGET
Without rustup, put bindings/cross-tools in front of your command."
}

# Installs the packages of a folder's lock file, unless they are there.
need_npm_packages() {
    need node npm
    if ! cmp -s "$1/package-lock.json" "$1/node_modules/installed-lock.json"; then
        npm ci --prefix "$1" --no-audit --no-fund --ignore-scripts --loglevel=error >&2
        cp "$1/package-lock.json" "$1/node_modules/installed-lock.json"
    fi
}

# Leaves the package where Node finds it for the programs under $BUILT.
build_javascript() {
    local package=$BUILT/node_modules/gomoku source=$ROOT/bindings/javascript target=${CARGO_TARGET_DIR:-$ROOT/target}
    need_wasm_target
    need zopfli
    need_npm_packages "$source"
    # The paths of this machine's crates would otherwise be in the messages of panics.
    CARGO_ENCODED_RUSTFLAGS=$'-Ctarget-feature=+simd128\x1f'"--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=." \
        cargo rustc --release --locked --manifest-path "$ROOT/Cargo.toml" --target "$WASM_TARGET" \
        --lib --crate-type cdylib --no-default-features --features review -- -Cstrip=symbols
    rm -rf "$package"
    node "$source/bundle.mjs" "$target/$WASM_TARGET/release/gomoku.wasm" "$package"
    "$JAVASCRIPT_TOOLS/tsc" --project "$source" --outDir "$package/types"
    sed "s/@VERSION@/$VERSION/" "$source/package.json.in" > "$package/package.json"
    cp "$ROOT"/LICENSE-* "$package"
}

# Leaves $BUILT/gomoku.html.
build_page() {
    build_javascript
    node "$ROOT/examples/web/assemble.mjs" "$JAVASCRIPT_TOOLS/esbuild" "$BUILT/node_modules" > "$BUILT/gomoku.html.new"
    mv "$BUILT/gomoku.html.new" "$BUILT/gomoku.html"
}
