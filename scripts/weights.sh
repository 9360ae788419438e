#!/bin/sh
# Measures the pallets on each backend and rewrites their weight files. Run it through
# `make weights`. SETS and PALLETS narrow it, REPEAT sets the runs in each pass, and with ONLY_NEW
# set it keeps the existing rows and adds those of new benchmarks.
set -eu
PATH=$1:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Rfc163's host functions would otherwise spread over rayon's global pool.
export RAYON_NUM_THREADS=1 PAIRLANE_THREADS=1

echo "Building the runtime with its benchmarks."
PAIRLANE_BENCHMARK_BLOBS="$work" cargo build --release --workspace --locked --lib

# The pallets' tests run the benchmarks' own assertions.
measure() {
    blob=$1 && shift
    pairlane benchmark pallet --runtime "$work/$blob.wasm" --genesis-builder runtime \
        --extrinsic '*' --min-duration 0 --no-verify --quiet "$@"
}

pallet() { echo "pallet_$(basename "$1" | tr - _)"; }

pallet_directories=${PALLETS:-bls12-381 groth16 accumulator signature examples/voting examples/allowlist}

# Adds to the file $2 the rows of each benchmark that only the file $1 has, marked with the comment
# $3. Rows that already have this mark are replaced.
add_missing_rows() {
    awk -F '["/]' -v mark=" // $3" '
        NR == FNR { if (/Row::new/) { sub(/ \/\/.*/, ""); rows[++count] = $0; names[count] = $2 }; next }
        index($0, mark) { next }
        /Row::new/ { measured[$2] }
        /^    \];/ { for (i = 1; i <= count; i++) if (!(names[i] in measured)) print rows[i] mark }
        { print }' "$1" "$2" > "$work/merged.rs"
    mv "$work/merged.rs" "$2"
}

pairlane_pallets() {
    set=$1 variant=$2 backend=$3 arithmetic=$4 repeat=$5
    cat > "$work/header" << END
use pairlane_host::$backend as Backend;

/// The set that these weights belong to.
pub const SET: pairlane_weights::WeightSet = pairlane_weights::WeightSet::$variant;
END
    mkdir "$work/$set"
    measure "$(echo "$backend" | tr '[:upper:]' '[:lower:]')" --arithmetic "$arithmetic" \
        --pallet "$(for directory in $pallet_directories; do pallet "$directory"; done | paste -sd, -)" \
        --repeat "${REPEAT:-$repeat}" --template pallets/weights/template.hbs \
        --header "$work/header" --output "$work/$set"
    for directory in $pallet_directories; do
        generated=$work/$set/$(pallet "$directory").rs file=pallets/$directory/src/weights/$set.rs
        if [ -n "${ONLY_NEW:-}" ]; then
            add_missing_rows "$generated" "$file" "measured on $(date +%F)"
        else
            mv "$generated" "$file"
        fi
    done
}

# Without IFMA, `host_ifma` keeps its own rows and takes `host_portable`'s for every other benchmark.
# Delete its file first if the pallet's existing benchmarks have changed.
complete_ifma() {
    for directory in $pallet_directories; do
        portable=pallets/$directory/src/weights/host_portable.rs
        ifma=pallets/$directory/src/weights/host_ifma.rs
        [ -f "$ifma" ] || sed '/Row::new/d; s/HostPortable/HostIfma/' "$portable" > "$ifma"
        add_missing_rows "$portable" "$ifma" "from host_portable"
    done
}

# The overhead's files quote their command, so it names no absolute path.
dev_runtime() {
    folder=runtime/src/weights
    measure host --pallet frame_system,pallet_timestamp,pallet_balances,pallet_sudo --steps 5 \
        --repeat "${REPEAT:-2}" --template $folder/template.hbs --output $folder
    pairlane benchmark overhead --dev --hostname-override=- --weight-path=$folder \
        --warmup=5 --repeat=50 --max-ext-per-block=2000 --metric=median --mul=1.25
}

for set in ${SETS:-host_portable host_ifma rfc163 wasm runtime}; do
    echo "Measuring $set."
    case $set in
        host_portable) pairlane_pallets "$set" HostPortable Host portable 2 ;;
        host_ifma)
            if grep -qs avx512ifma /proc/cpuinfo; then
                pairlane_pallets "$set" HostIfma Host ifma 3
            else
                complete_ifma
            fi ;;
        rfc163) pairlane_pallets "$set" Rfc163 Rfc163 portable 1 ;;
        wasm) pairlane_pallets "$set" Wasm Wasm portable 1 ;;
        runtime) dev_runtime ;;
        *) echo "There is no weight set $set." >&2 && exit 2 ;;
    esac
done
