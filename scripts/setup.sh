#!/bin/sh
# Installs whatever the build needs and this machine lacks.
set -eu

has() { command -v "$1" > /dev/null; }

if ! has cargo; then
    echo "Rust 1.94 or later is needed: see https://rustup.rs" >&2
    exit 1
fi

missing=""
has "${PROTOC:-protoc}" || missing="$missing protobuf-compiler"
has c++ || missing="$missing build-essential"
has cmake || missing="$missing cmake"
has npm || missing="$missing npm"
# mcl, a peer in the benchmarks, builds only with Clang on other CPUs.
[ "$(uname -m)" = x86_64 ] || has clang++ || missing="$missing clang"
if [ -n "$missing" ]; then
    if ! has apt-get; then
        echo "Install what Debian calls:$missing" >&2
        exit 1
    fi
    echo "Installing with apt-get:$missing"
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo apt-get install -qq -y $missing
fi

has_target() { [ -d "$(rustc --print target-libdir --target "$1")" ]; }
if ! has_target wasm32v1-none && has rustup; then
    echo "Adding Rust's Wasm target."
    rustup target add wasm32v1-none
fi
