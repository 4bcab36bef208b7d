#!/usr/bin/env bash
# Builds the command for this machine's kind of system, tries it, and packs it into target/dist.
# Usage: scripts/build-command.sh TARGET. On Linux it needs `pip install cargo-zigbuild ziglang`.
set -euo pipefail
cd "$(dirname "$0")/.."
declare -r target=$1
declare -r name=standoff-$target folder=${CARGO_TARGET_DIR:-target}/$target/release dist=$PWD/target/dist

case $target in
    # Zig links against an old glibc, so that the program also runs on old systems.
    *-linux-gnu) cargo zigbuild --release --locked --target "$target.2.17" ;;
    # Windows may lack the C runtime, so the program brings its own.
    *-windows-msvc) RUSTFLAGS=-Ctarget-feature=+crt-static cargo build --release --locked --target "$target" ;;
    *) cargo build --release --locked --target "$target" ;;
esac
[ "$("$folder/standoff" count -q -b 8)" = 92 ] || { echo "the program does not count eight queens" >&2 && exit 1; }

mkdir -p "$dist"
cp README.md LICENSE-* "$folder"
cd "$folder"
case $target in
    *-windows-*) 7z a "$dist/$name.zip" standoff.exe README.md LICENSE-* ;;
    *) tar czf "$dist/$name.tar.gz" standoff README.md LICENSE-* ;;
esac
