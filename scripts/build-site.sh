#!/usr/bin/env bash
# Builds the page as a static site, with the solver as WebAssembly, for any host of plain files.
# Usage: scripts/build-site.sh [FOLDER]. It needs `rustup target add wasm32-unknown-unknown`.
set -euo pipefail

declare site
site=$(mkdir -p "${1:-target/static-site}" && cd "${1:-target/static-site}" && pwd)
cd "$(dirname "$0")/.."
declare -r target=wasm32-unknown-unknown

cargo build --locked --profile site --target $target -p standoff-wasm
cargo run --locked -q -p standoff-bind -- "${CARGO_TARGET_DIR:-target}/$target/site/standoff_wasm.wasm" "$site"
cp -R web/page/. web/site/manifest.json LICENSE-* "$site"
# Questions go to workers, and the policy lets the page compile the solver for them, and stop them.
sed -e 's/data-solver="server"/data-solver="workers"/' \
    -e "s/script-src 'self'/script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'/" \
    -e "s/connect-src 'self'/connect-src 'self' blob:; manifest-src 'self'/" \
    -e 's|<link rel="icon"|<link rel="manifest" href="manifest.json" />&|' \
    web/page/index.html >"$site/index.html"
# The service worker keeps the page's files, under a version that changes with any of them.
declare files version
files=$(cd web/page && find . -type f | sort && printf './%s\n' manifest.json solver.js solver_bg.wasm)
version=$(cd "$site" && echo "$files" | xargs cat | cksum)
{
    echo "const VERSION = \"$version\";"
    echo "const FILES = [\"./\", $(echo "$files" | sed 's/.*/"&",/' | tr -d '\n')];"
    cat web/site/service-worker.js
} >"$site/service-worker.js"
echo "$site"
