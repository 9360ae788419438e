import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

assert(process.env.PAIRLANE, "set PAIRLANE to the path of the pairlane binary");
export const BINARY = process.env.PAIRLANE;

export const FIXTURES = fileURLToPath(
  new URL("../../../primitives/groth16/fixtures/circom/", import.meta.url),
);

/** @param {string} name */
export function fixture(name) {
  return JSON.parse(readFileSync(`${FIXTURES}${name}.json`, "utf8"));
}
