#!/bin/sh
# Makes a circuit's key and proofs again, beside it: prove-circom.sh CIRCUIT.circom POWER
# Each inputX.json gives proofX.json and publicX.json. The setup is a throwaway: for tests only.
set -eu
here=$(cd "$(dirname "$1")" && pwd)
name=$(basename "$1" .circom)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
npm install --silent --no-audit --no-fund --prefix . snarkjs@0.7.6 circom2@0.2.23
PATH="$work/node_modules/.bin:$PATH"
entropy() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }

cp "$here/$name.circom" .
circom2 "$name.circom" --prime bls12381 --O2 --r1cs --wasm

snarkjs powersoftau new bls12-381 "$2" start.ptau
snarkjs powersoftau contribute start.ptau contributed.ptau -e="$(entropy)"
snarkjs powersoftau prepare phase2 contributed.ptau powers.ptau

snarkjs groth16 setup "$name.r1cs" powers.ptau start.zkey
snarkjs zkey contribute start.zkey final.zkey -e="$(entropy)"
snarkjs zkey export verificationkey final.zkey "$here/verification_key.json"
# The usual mistake, where a test expects it to be refused.
if [ -f "$here/no_contribution_key.json" ]; then
    snarkjs zkey export verificationkey start.zkey "$here/no_contribution_key.json"
fi

for input in "$here"/input*.json; do
    suffix=${input#"$here/input"}
    snarkjs groth16 fullprove "$input" "${name}_js/$name.wasm" final.zkey \
        "$here/proof$suffix" "$here/public$suffix"
done
