#!/bin/sh
# Writes the files of format version 1 into the current folder, given a setup's file. Users keep
# such files, so the committed ones must never change.
set -eu
printf 'red\ngreen\n' > set.txt
echo blue > other.txt
pairlane accumulator import --from "$1" --g1-powers 3 --g2-powers 2 --out setup.json
pairlane accumulator prove --setup setup.json --set set.txt --each --out members.json
pairlane accumulator prove --setup setup.json --set set.txt --non-members other.txt --out non-members.json
rm set.txt other.txt
