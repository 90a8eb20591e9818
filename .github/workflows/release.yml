name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      matrix:
        include:
          # The oldest on offer, since the program needs at least the glibc that built it.
          - { system: linux, runner: ubuntu-22.04, program: teem }
          - { system: windows, runner: windows-2022, program: teem.exe }
          - { system: macos, runner: macos-15, program: Teem.app/Contents/MacOS/teem }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: bash scripts/make-archive ${{ matrix.system }}
      - name: The program starts, and has the tag's version
        run: |
          folder=(target/archives/*/)
          test "$("${folder[0]}${{ matrix.program }}" --version)" = "teem ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            target/archives/*.tar.gz
            target/archives/*.zip
          if-no-files-found: error

  publish:
    needs: archive
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum teem-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes teem-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
