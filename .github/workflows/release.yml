# A tag such as v0.2.0 builds the program for each system and drafts a release with the archives.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"
  # Without this, Windows would need the Visual C++ runtime installed.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { name: linux-arm64, os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { name: macos-apple-silicon, os: macos-15, target: aarch64-apple-darwin }
          - { name: macos-intel, os: macos-15-intel, target: x86_64-apple-darwin }
          - { name: windows-x86_64, os: windows-2025, target: x86_64-pc-windows-msvc }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: cutdeck-${{ github.ref_name }}-${{ matrix.name }}
      PROGRAM: ${{ startsWith(matrix.os, 'windows') && 'cutdeck.exe' || 'cutdeck' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      # Luau is written in C++, and Ubuntu has no C++ compiler for musl.
      - if: runner.os == 'Linux'
        run: >-
          docker run --rm -v "$PWD:/source" -w /source -e TARGET -e CXXSTDLIB=static:-bundle=stdc++
          "rust:$RUSTUP_TOOLCHAIN-alpine" sh -c 'apk add g++ && cargo build --locked --profile dist --target "$TARGET"'
      - if: runner.os != 'Linux'
        run: cargo build --locked --profile dist --target "$TARGET"
      - name: Check that it has the tag's version and draws a card from an empty folder
        run: |
          program=$PWD/target/$TARGET/dist/$PROGRAM
          cd "$(mktemp -d)"
          test "$("$program" --version)" = "cutdeck ${GITHUB_REF_NAME#v}"
          echo '/draw Standard' | "$program" try | tee screen
          grep -q '51 left' screen
      - name: Gather the program, the manual and the licences
        run: |
          mkdir -p "$FOLDER/config"
          cp -R "target/$TARGET/dist/$PROGRAM" README.md CHANGELOG.md LICENSE-* docs "$FOLDER"
          cp src/web/bundle/assets/licenses.txt "$FOLDER/docs/LICENSE-page.txt"
          cp config/cutdeck.service "$FOLDER/config"
          cargo vendor --locked --versioned-dirs --quiet crates
          find crates -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -print0 |
            sort -z | xargs -0 tail -n +1 >"$FOLDER/docs/LICENSE-crates.txt"
      - if: runner.os == 'Windows'
        run: 7z a "dist/$FOLDER.zip" "$FOLDER"
      - if: runner.os != 'Windows'
        run: mkdir dist && tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum cutdeck-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes cutdeck-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
