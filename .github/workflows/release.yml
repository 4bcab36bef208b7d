# A tag such as v0.2.0 builds the command, the wheels and the static site, and publishes them on GitHub.
# Nothing goes to a package index. The job `wheels` is `maturin generate-ci github`, with its three jobs as one.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable && rustup default stable
      - name: Test on real Windows
        if: runner.os == 'Windows'
        run: cargo test --locked -p standoff --test command -- --skip 'known::'
      - name: Install the linker for old versions of glibc
        if: runner.os == 'Linux'
        run: pip install cargo-zigbuild ziglang
      - run: scripts/build-command.sh ${{ matrix.target }}
      - uses: actions/upload-artifact@v6
        with:
          name: dist-command-${{ matrix.target }}
          path: target/dist

  wheels:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64 }
          - { runner: ubuntu-22.04-arm, target: aarch64 }
          - { runner: macos-15-intel, target: x86_64 }
          - { runner: macos-latest, target: aarch64 }
          - { runner: windows-latest, target: x64 }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable && rustup default stable
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --locked --out target/dist ${{ runner.os == 'Linux' && '--zig --compatibility manylinux2014' || '' }}
          container: "off"
      - name: Try the wheel
        run: |
          pip install target/dist/*.whl
          python -c 'import standoff; assert standoff.Puzzle(board=8).count() == 92'
      - uses: actions/upload-artifact@v6
        with:
          name: dist-wheel-${{ matrix.runner }}
          path: target/dist

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: scripts/build-site.sh
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/static-site

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [command, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version that was built
        run: ls dist/standoff-"${GITHUB_REF_NAME#v}"-*.whl
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --notes 'CHANGELOG.md says what has changed.'
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: [release, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
