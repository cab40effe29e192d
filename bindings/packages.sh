# shellcheck shell=bash
# Makes each host's package from its built wrapper, in the folder given.

# shellcheck source=bindings/building.sh
source "$(dirname "${BASH_SOURCE[0]}")/building.sh"

ABI_VERSION=$(sed -n 's/^#define GOMOKU_ABI_VERSION //p' "$ROOT/include/gomoku.h")

header_symbols() {
    sed -n 's/^[a-z].*[ *]\(gomoku_[a-z0-9_]*\)(.*/\1/p' "$ROOT/include/gomoku.h" | sort
}

# Archives a folder, with the licences, and removes it. The file's name gives the format.
archive() {
    local folder=$1 file=$2
    cp "$ROOT"/LICENSE-* "$folder"
    case $file in
        *.zip) (cd "${folder%/*}" && zip -qrX "$file" "${folder##*/}") ;;
        *) tar -czf "$file" --owner=0 --group=0 -C "${folder%/*}" "${folder##*/}" ;;
    esac
    rm -r "$folder"
}

# Copies a program or a shared library of PLATFORM's from BUILT into a folder.
copy_stripped() {
    case $PLATFORM in
        # Stripping would spoil the signature.
        macos-*) cp "$BUILT/$1" "$2" ;;
        *) "${BINUTILS}strip" -o "$2/$1" "$BUILT/$1" ;;
    esac
}

add_linux_libraries() {
    local lib=$1/lib soname=libgomoku.so.$ABI_VERSION symbols
    # One object with Rust's own symbols made local, so that it links beside other Rust libraries.
    mapfile -t symbols < <(header_symbols)
    "${BINUTILS}ld" -r --gc-sections --force-group-allocation "${symbols[@]/#/--undefined=}" \
        -o "$lib/gomoku.o" "$BUILT/libgomoku.a"
    "${BINUTILS}objcopy" "${symbols[@]/#/--keep-global-symbol=}" --strip-unneeded -R .llvmbc -R .llvmcmd "$lib/gomoku.o"
    "${BINUTILS}ar" rcs "$lib/libgomoku.a" "$lib/gomoku.o"
    "${C_COMPILER[@]}" -O2 -shared -s -o "$lib/$soname" "$lib/gomoku.o" "${STATIC_LIBS[@]}" "${LINK_FLAGS[@]}" \
        "-Wl,-soname,$soname,-z,nodelete,-z,relro,-z,now"
    ln -s "$soname" "$lib/libgomoku.so"
    rm "$lib/gomoku.o"
}

add_macos_libraries() { cp "$BUILT"/libgomoku.{a,dylib} "$1/lib"; }

add_windows_libraries() {
    mkdir -p "$1/bin"
    copy_stripped gomoku.dll "$1/bin"
    cp "$BUILT"/libgomoku.{a,dll.a} "$1/lib"
    # The import library in the format of Microsoft's linker.
    llvm-dlltool -m i386:x86-64 -D gomoku.dll -l "$1/lib/gomoku.lib" -d <(echo EXPORTS && header_symbols)
}

# Puts all that a C program needs into a folder.
add_c_files() {
    local folder=$1 lib=$1/lib
    mkdir -p "$folder/include" "$lib/pkgconfig" "$lib/cmake/gomoku"
    cp "$ROOT/include/gomoku.h" "$folder/include"
    [[ $PLATFORM == windows-* ]] || cp "$ROOT/bindings/c/install" "$folder"
    fill_in "$ROOT/bindings/c/gomoku.pc.in" "$lib/pkgconfig"
    fill_in "$ROOT/bindings/c/gomoku-config.cmake.in" "$lib/cmake/gomoku"
    fill_in "$ROOT/bindings/c/gomoku-config-version.cmake.in" "$lib/cmake/gomoku"
    "add_${PLATFORM%-*}_libraries" "$folder"
}

package_c() {
    local folder=$1/gomoku-$VERSION-c-$PLATFORM
    add_c_files "$folder"
    archive "$folder" "$folder.tar.gz"
}

# Laid out as a Maven repository.
package_java() {
    local folder=$1/maven/gomoku/gomoku/$VERSION
    local stem=$folder/gomoku-$VERSION file
    mkdir -p "$folder"
    cp "$BUILT/gomoku.jar" "$stem.jar"
    jar --update --no-compress --file "$stem.jar" -C "$ROOT" LICENSE-MIT -C "$ROOT" LICENSE-APACHE
    jar --create --file "$stem-sources.jar" -C "$ROOT/bindings/java" gomoku
    javadoc -quiet -encoding UTF-8 -d "$folder/javadoc" "$ROOT"/bindings/java/gomoku/*.java
    jar --create --file "$stem-javadoc.jar" -C "$folder/javadoc" .
    rm -r "$folder/javadoc"
    fill_in "$ROOT/bindings/java/pom.xml.in" "$folder"
    mv "$folder/pom.xml" "$stem.pom"
    for file in "$stem"*; do sha1sum < "$file" | cut -d' ' -f1 > "$file.sha1"; done
}

package_prolog() {
    cp -r "$BUILT/packs/gomoku" "$1/gomoku"
    archive "$1/gomoku" "$1/gomoku-$VERSION.tgz"
}

package_lisp() {
    cp -r "$ROOT/bindings/lisp" "$1/gomoku"
    archive "$1/gomoku" "$1/gomoku-$VERSION-lisp.tar.gz"
}

# Reads the names of files, and prints their lines of a wheel's RECORD.
wheel_record() {
    local file sum
    while read -r file; do
        sum=$(sha256sum < "$file" | cut -c -64 | tr a-f A-F | basenc --decode --base16 | basenc --base64url)
        echo "$file,sha256=${sum%=},$(wc -c < "$file")"
    done
}

# One wheel serves every Python, since ctypes loads the library. The second argument is its platform's tag.
package_python() {
    local folder=$1/wheel
    local facts=$folder/gomoku-$VERSION.dist-info
    need zip
    add_python_package "$folder"
    copy_stripped "$(shared_library gomoku)" "$folder/gomoku"
    mkdir "$facts"
    cp "$ROOT"/LICENSE-* "$facts"
    fill_in "$ROOT/bindings/python/METADATA.in" "$facts"
    printf '%s\n' 'Wheel-Version: 1.0' 'Generator: gomoku' 'Root-Is-Purelib: false' "Tag: py3-none-$2" > "$facts/WHEEL"
    (cd "$folder" && find . -type f -printf '%P\n' | sort | wheel_record) > "$1/RECORD"
    echo "${facts##*/}/RECORD,," >> "$1/RECORD"
    mv "$1/RECORD" "$facts"
    (cd "$folder" && zip -qrXD "$1/gomoku-$VERSION-py3-none-$2.whl" gomoku "${facts##*/}")
    rm -r "$folder"
}

# The tag that says which systems can load PLATFORM's library.
wheel_tag() {
    local architecture=${PLATFORM#*-} oldest
    case $PLATFORM in
        linux-*)
            oldest=$(readelf --version-info "$BUILT/libgomoku.so" | grep -oP 'GLIBC_2\.\K\d+' | sort -n | tail -n 1)
            echo "manylinux_2_$((oldest > 17 ? oldest : 17))_$architecture"
            ;;
        macos-*)
            oldest=$(llvm-otool -l "$BUILT/libgomoku.dylib" | grep -A 4 -E 'LC_(BUILD_VERSION|VERSION_MIN)' |
                grep -m 1 -oP '(minos|version) \K\d+\.\d+')
            echo "macosx_${oldest/./_}_${architecture/aarch64/arm64}"
            ;;
        windows-*) echo win_amd64 ;;
    esac
}

package_javascript() {
    mkdir -p "$1/npm"
    npm pack --loglevel=error --pack-destination "$1/npm" "$BUILT/node_modules/gomoku" >&2
}

package_rust() {
    cargo package --locked --allow-dirty --no-verify --manifest-path "$ROOT/Cargo.toml" --target-dir "${BUILT%/*}"
    cp "${BUILT%/*}/package/gomoku-$VERSION.crate" "$1"
}
