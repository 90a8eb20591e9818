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
  # Only Linux has the package that the collection comes from.
  collection:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: scripts/fetch-collection target/golly
      - uses: actions/upload-artifact@v7
        with:
          name: collection
          path: target/golly
          if-no-files-found: error

  archive:
    needs: collection
    strategy:
      matrix:
        include:
          # Linux builds in an old container, since the program needs at least the glibc that built it.
          - { system: linux, runner: ubuntu-24.04, container: "ubuntu:22.04", program: teem }
          - { system: linux, runner: ubuntu-24.04-arm, container: "ubuntu:22.04", program: teem }
          - { system: windows, runner: windows-2025, container: "", program: teem.exe }
          - { system: macos, runner: macos-15, container: "", program: Teem.app/Contents/MacOS/teem }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - name: Give the container rustup and a software driver
        if: matrix.container != ''
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates curl libvulkan1 mesa-vulkan-drivers
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - uses: actions/download-artifact@v8
        with:
          name: collection
          path: target/golly
      - run: bash scripts/make-archive ${{ matrix.system }}
      - name: The program starts, and has the tag's version
        run: |
          folder=(target/archives/*/)
          echo "TEEM=${folder[0]}${{ matrix.program }}" >>"$GITHUB_ENV"
          test "$("${folder[0]}${{ matrix.program }}" --version)" = "teem ${GITHUB_REF_NAME#v}"
      - name: It finds the collection that came with it
        run: '"$TEEM" run "Prime sieve" --gens 100'
      - name: It passes the full check, if this system has an adapter
        run: |
          if [[ $("$TEEM" doctor || true) == *"Adapter: "* ]]; then
            "$TEEM" doctor --full
          else
            echo "::warning::This system offers no adapter, so the GPU engine was not checked."
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.runner }}
          path: |
            target/archives/*.tar.gz
            target/archives/*.zip
          if-no-files-found: error

  publish:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum teem-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes teem-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
