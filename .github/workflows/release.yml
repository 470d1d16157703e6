# A tag such as v1.2.3 makes a draft release. Started by hand, this only builds and checks.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since the program needs a C library at least as new as its builder's.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile minimal
      - name: Build the archive, and try it
        run: |
          archive=$(tools/release)
          tests/hosts/try-archive "$archive"
      - name: Test the JIT and the host's folders
        run: |
          cargo test --release --locked --workspace --test exactness
          cargo test --release --locked --workspace --test files folders::
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            target/x68kit-*.tar.gz
            target/x68kit-*.zip
          if-no-files-found: error

  web:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile minimal
      - run: tools/release web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/x68kit-*.zip
          if-no-files-found: error

  test:
    strategy:
      fail-fast: false
      matrix:
        suite: [tests/run, tests/hosts/run]
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: ${{ matrix.suite }}

  publish:
    if: github.ref_type == 'tag'
    needs: [command, web, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Check that the tag names the version
        run: test -f "x68kit-${GITHUB_REF_NAME#v}-web.zip"
      - run: sha256sum x68kit-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes x68kit-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
