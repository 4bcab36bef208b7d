#!/usr/bin/env bash
# Builds the command for Windows, and runs its tests under Wine. Any arguments go to the tests.
# It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64, and `rustup target add x86_64-pc-windows-gnu`.
set -euo pipefail
cd "$(dirname "$0")/../.."

declare -r target=x86_64-pc-windows-gnu folder=$PWD/target/windows
export WINEPREFIX=$folder/wine WINEPATH=$folder WINEDEBUG=-all LC_ALL=C.UTF-8
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine

mkdir -p "$folder"
x86_64-w64-mingw32-gcc -shared -o "$folder/bcryptprimitives.dll" tests/windows/random.c -ladvapi32
wine wineboot --init
# The known counts take long, and do not depend on the system.
cargo test --target $target --target-dir "$folder" -p standoff --test command -- --skip known:: "$@"
