#!/bin/sh
# Makes the key and the proof in this folder again. `scope` and `ballot` in the input are those of
# the pallet's tests: poll 0 of the mock chain, and an aye from account 1.
cd "$(dirname "$0")" && exec ../../../../scripts/prove-circom.sh vote.circom 11
