#!/bin/sh
# Puts one fault at a time into a copy of the code, and fails unless the tests notice it. Run it
# through `make faults`.
set -eu
export CARGO_TARGET_DIR="$1/target"
rm -rf "$1/copy" && mkdir -p "$1/copy"
git ls-files --cached --others --exclude-standard | tar -cf - -T - | tar -xmf - -C "$1/copy"
cd "$1/copy"

tests() { cargo test --release --locked -q -p pairlane-engine -p pairlane-groth16 --tests "$@"; }
passes() { tests > log 2>&1 || { cat log >&2 && exit 2; }; }

fault() {
    name=$1 file=primitives/$2 edit=$3
    cp "$file" original
    sed "$edit" original > "$file"
    ! cmp -s original "$file" || { echo "$name: $file no longer has the line." >&2 && exit 2; }
    tests --no-run 2> log || { cat log >&2 && exit 2; }
    ! tests > log 2>&1 || { echo "$name: the tests still pass." >&2 && exit 1; }
    echo "$name: caught by $(sed -n 's/^---- \(.*\) stdout ----$/\1/p' log | paste -sd' ' -)"
    cp original "$file"
}

echo "Testing the code as it is."
passes
fault "constant batch coefficients" groth16/src/verify.rs 's/\.map(spread)/.map(|_| spread(1))/'
fault "a skipped subgroup test" engine/src/curve/validate.rs 's/if outside == 0 {/if outside \& 0 == 0 {/'
fault "a skipped curve test" engine/src/curve/affine.rs 's/if finite & !y/if 0 \& !y/'
# Random input would never meet this one.
fault "a carry dropped at a limb of all ones" engine/src/portable/words.rs \
    's/add_word(a\[i\], b\[i\], carry)/add_word(a[i], b[i], carry \&\& a[i] != u64::MAX)/'
if [ "$(uname -m)" = x86_64 ]; then
    export RUSTFLAGS="${RUSTFLAGS:-} $MODEL_IF_NEEDED"
    [ -z "$MODEL_IF_NEEDED" ] || passes
    fault "a dropped carry on IFMA" engine/src/ifma/limbs.rs 's/columns\[row\]\.add(LOW)\.right/columns[row].right/'
fi
