#!/bin/sh
# Packages each crate whose `publish` field allows it, into TARGET_DIRECTORY/package.
# Usage: package.sh TARGET_DIRECTORY [flags of `cargo package`]
set -eu
target_directory=$1 && shift
selection=$(cargo metadata --no-deps --locked --format-version 1 | node -p '
    JSON.parse(fs.readFileSync(0, "utf8")).packages
        .filter(({ publish }) => publish?.length !== 0)
        .map(({ name }) => `--package=${name}`)
        .join(" ")')
rm -f "$target_directory"/package/*.crate
# shellcheck disable=SC2086
cargo package --locked --allow-dirty --target-dir "$target_directory" $selection "$@"
