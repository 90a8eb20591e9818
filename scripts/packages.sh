# shellcheck shell=bash
# The system packages that the other scripts need, by their names on Debian and Ubuntu.

# Each word is PACKAGE:PROOF, where the proof is a command or a shared library.
needed_to_run=(
    gcc:cc libc6-dev:libc.so.6 libvulkan1:libvulkan.so.1 mesa-vulkan-drivers:libvulkan_lvp.so
    libx11-6:libX11.so.6 libx11-xcb1:libX11-xcb.so.1 libxcursor1:libXcursor.so.1 libxi6:libXi.so.6
    libxkbcommon-x11-0:libxkbcommon-x11.so.0 libwayland-client0:libwayland-client.so.0
)
needed_to_test=(
    "${needed_to_run[@]}"
    libegl1:libEGL.so.1 libgl1-mesa-dri:libEGL_mesa.so.0
    xvfb:Xvfb xdotool:xdotool xclip:xclip x11-apps:xwd weston:weston ffmpeg:ffprobe
    libfontconfig1:libfontconfig.so.1 fonts-dejavu-core:fc-list fonts-wqy-microhei:fc-list
    shared-mime-info:update-mime-database desktop-file-utils:update-desktop-database
)

is_installed() {
    local package=${1%%:*} proof=${1#*:}
    if command -v dpkg-query >/dev/null; then
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep '^install ok installed' >/dev/null
    else
        command -v "$proof" >/dev/null || PATH=$PATH:/sbin ldconfig -p 2>/dev/null | grep -F "$proof" >/dev/null
    fi
}

install_missing() {
    [[ $(uname) == Linux ]] || return 0
    local missing=() need as_root=()
    for need in "$@"; do
        is_installed "$need" || missing+=("${need%%:*}")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Teem may need your system's equivalent of these Debian packages: ${missing[*]}" >&2
        return 0
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

require_rust() {
    PATH=$PATH:$HOME/.cargo/bin
    if ! command -v cargo >/dev/null; then
        echo "Teem needs Rust 1.95 or later. Install it from https://rustup.rs, then try again." >&2
        exit 1
    fi
}

set_up_to_run() {
    require_rust
    install_missing "${needed_to_run[@]}"
}

set_up_to_test() {
    require_rust
    install_missing "${needed_to_test[@]}"
}
