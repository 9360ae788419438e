import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { accountToScalar, encodeInputs, encodeKey, encodeProof, keyHash } from "../index.js";
import { BINARY, FIXTURES, fixture } from "./support.js";

test("the arguments equal those of `pairlane groth16 encode`", () => {
  const files = ["--vk=verification_key.json", "--proof=proof.json", "--public=public.json"];
  const printed = execFileSync(BINARY, ["groth16", "encode", "--json", ...files], { cwd: FIXTURES });
  const expected = JSON.parse(printed.toString());
  const { a, b, c } = encodeProof(fixture("proof"));
  assert.equal(keyHash(encodeKey(fixture("verification_key"))), expected.key_hash);
  assert.deepEqual(expected.claims, [
    { proof: `${a}${b.slice(2)}${c.slice(2)}00`, inputs: encodeInputs(fixture("public")) },
  ]);
});

test("an account has the scalar that Rust gives it, on any network", () => {
  const expected = BigInt(fixture("public")[1]);
  assert.equal(accountToScalar("5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY"), expected);
  assert.equal(accountToScalar("15oF4uVJwmo4TdGW7VfQxNLavjCXviqxT9S1MgbjMNHr6Sp5"), expected);
  assert.throws(() => accountToScalar("5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQZ"), /checksum/);
});

test("mistakes are named", () => {
  const proof = fixture("proof");
  assert.throws(() => encodeKey(proof), /not a verifying key/);
  assert.throws(() => encodeProof({ ...proof, curve: "bn128" }), /--prime bls12381/);
  assert.throws(() => encodeProof({ ...proof, pi_c: [proof.pi_c[0], "1", "1"] }), /pi_c is not/);
  assert.throws(() => encodeInputs([1, 2n ** 255n]), /index 1 is not below/);
  assert.throws(() => encodeInputs([2 ** 60]), /strings or bigints/);
  assert.deepEqual(encodeInputs(["33", "0X21", 33n]), Array(3).fill(`0x21${"00".repeat(31)}`));
});
