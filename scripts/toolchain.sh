# shellcheck shell=bash
# A Rust that can build for other systems. It and its builds live under target/platforms.

platforms=${CARGO_TARGET_DIR:-$PWD/target}/platforms
foreign_targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)

use_cross_toolchain() {
    require_rust
    if command -v rustup >/dev/null && rustup target add "${foreign_targets[@]}" &&
        rustup component add clippy rust-src; then
        return
    fi
    local version=1.96.0 packages=(rust rust-src "${foreign_targets[@]/#/rust-std-}")
    if [[ ! -e $platforms/rust/complete ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Building for Windows and macOS needs rustup, or micromamba for conda-forge's Rust." >&2
            exit 1
        fi
        micromamba create -q -y -p "$platforms/rust" -c conda-forge --override-channels \
            "${packages[@]/%/=$version}" >&2
        touch "$platforms/rust/complete"
    fi
    # Only its Rust tools go on the path, so that the system's C compiler stays the one in use.
    mkdir -p "$platforms/bin"
    ln -sf "$platforms"/rust/bin/{cargo,cargo-clippy,clippy-driver,rustc} "$platforms/bin"
    export PATH=$platforms/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

# Runs a cargo command for Windows with MinGW. conda-forge has no standard library for that target,
# so it is built from its source.
cargo_for_windows() {
    install_missing gcc-mingw-w64-x86-64-win32:x86_64-w64-mingw32-gcc
    RUSTC_BOOTSTRAP=1 cargo "$1" --locked -Zbuild-std --target x86_64-pc-windows-gnu "${@:2}"
}
