#!/bin/sh
# Follows docs/integration.md outside the checkout: a new runtime verifies a proof on each backend.
# Its argument says where Pairlane comes from: `git` (the last commit) or `packages`.
set -eu
checkout=$(pwd)
target=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -R docs/new-runtime "$work/runtime"
cp Cargo.lock primitives/groth16/fixtures/circom/*.json "$work/runtime"
placeholder='git = "file:///path/to/pairlane"'

if [ "$1" = git ]; then
    sed "s|$placeholder|git = \"file://$checkout\"|" docs/new-runtime/Cargo.toml
else
    scripts/package.sh "$target" >&2
    sed "s|$placeholder|version = \"*\"|" docs/new-runtime/Cargo.toml
    echo "[patch.crates-io]"
    for package in "$target"/package/*.crate; do
        tar -xmf "$package" -C "$work"
        folder=$(basename "$package" .crate)
        echo "${folder%-*} = { path = \"$work/$folder\" }"
    done
fi > "$work/runtime/Cargo.toml"

cd "$work/runtime"
for features in "" rfc163 wasm; do
    echo "Verifying a proof on ${features:-host}."
    WASM_BUILD_WORKSPACE_HINT=$(pwd) cargo test --target-dir "$target" --features "$features" --test verify
done
