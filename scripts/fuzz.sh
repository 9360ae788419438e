#!/bin/sh
# Runs each fuzz target for SECONDS_EACH (600 by default). Run it through `make fuzz`, and narrow
# it with TARGETS. A finding stops it, and is saved in fuzz/artifacts.
set -eu
PATH=$1:$PATH
cargo fuzz --version > /dev/null 2>&1 || cargo install --locked cargo-fuzz

# A fuzzer would never guess a valid point, so each reader starts from valid files.
seed() {
    target=$1 && shift
    mkdir -p "fuzz/corpus/$target"
    find "$@" -type f -size -32k | while read -r file; do
        cp "$file" "fuzz/corpus/$target/$(cksum < "$file" | tr -d ' ')"
    done
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/setups" "$work/witnesses"
printf '1\r\n0x02\n\n5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY\n' > "$work/setups/set"
printf 'id;name\r\n1;"a;b"\r\n2;c\r\n' > "$work/setups/csv"
pairlane accumulator import --from primitives/accumulator/fixtures/small.ptau \
    --g1-powers 3 --g2-powers 2 --out "$work/setups/json"
g1=$(grep -oE '"0x[0-9a-f]{96}"' "$work/setups/json")
g2=$(grep -oE '"0x[0-9a-f]{192}"' "$work/setups/json")
printf '%s\n' 3 2 "$g1" "$g2" "$g1" | tr -d '"' > "$work/setups/text"
printf '{"transcripts":[{"powersOfTau":{"G1Powers":[%s],"G2Powers":[%s]}}]}' \
    "$(echo "$g1" | paste -sd, -)" "$(echo "$g2" | paste -sd, -)" > "$work/setups/transcript"
printf '1\n2\n' > "$work/set" && echo 3 > "$work/other"
echo "$g1" | tr -d '"' > "$work/witnesses/hex"
pairlane accumulator prove --set "$work/set" --each --group g2 --out "$work/witnesses/members"
pairlane accumulator prove --set "$work/set" --as scalar --non-members "$work/other" \
    --out "$work/witnesses/non-members"
seed accumulator_files "$work/setups" primitives/accumulator/fixtures/*.ptau
seed client_files "$work/witnesses"
seed groth16_files primitives/groth16/fixtures
provers=${PAIRLANE_VECTORS:-../shared/vectors}/groth16
[ ! -d "$provers" ] || seed groth16_files "$provers"

export RUSTFLAGS="${RUSTFLAGS:-} $MODEL_IF_NEEDED"
# With no sanitizer it runs on stable Rust. Overflow checks and debug assertions are on.
for target in ${TARGETS:-host_functions groth16_files accumulator_files client_files}; do
    cargo fuzz run --sanitizer none --features libfuzzer "$target" -- \
        -max_total_time="${SECONDS_EACH:-600}" -timeout=20 -len_control=0 -close_fd_mask=1 \
        -print_final_stats=1
done
