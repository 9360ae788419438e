/**
 * Arguments for Pairlane's calls, from what snarkjs writes. Runs in Node and in browsers.
 * Bytes are returned as 0x hex, which polkadot.js never mistakes for text.
 */

import { bls12_381 } from "@noble/curves/bls12-381.js";
import { bytesToNumberLE, equalBytes, numberToBytesLE } from "@noble/curves/utils.js";
import { blake2b } from "@noble/hashes/blake2.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { base58 } from "@scure/base";

/**
 * @typedef {`0x${string}`} Hex
 * @typedef {Record<string, unknown>} Json
 * @typedef {{ alpha: Hex, beta: Hex, gamma: Hex, delta: Hex, ic: Hex[], commitments: null }} Key
 * @typedef {{ a: Hex, b: Hex, c: Hex, commitments: null }} Proof
 */

const { G1, G2, fields } = bls12_381;

/**
 * The argument of `groth16.registerKey`.
 * @param {Json} json A parsed verification_key.json.
 * @returns {Key}
 */
export function encodeKey(json) {
  checkKind(json, "vk_alpha_1", "a verifying key");
  return {
    alpha: g1(json.vk_alpha_1, "vk_alpha_1"),
    beta: g2(json.vk_beta_2, "vk_beta_2"),
    gamma: g2(json.vk_gamma_2, "vk_gamma_2"),
    delta: g2(json.vk_delta_2, "vk_delta_2"),
    ic: list(json.IC, "IC").map((point, index) => g1(point, `IC[${index}]`)),
    commitments: null,
  };
}

/**
 * The hash under which the chain stores a key: BLAKE2b-256 of its SCALE encoding.
 * @param {Key} key
 * @returns {Hex}
 */
export function keyHash({ alpha, beta, gamma, delta, ic }) {
  const mode = ic.length < 1 << 6 ? 0 : ic.length < 1 << 14 ? 1 : 2;
  const count = hex(numberToBytesLE(ic.length * 4 + mode, 1 << mode));
  const parts = [alpha, beta, gamma, delta, count, ...ic, "0x00"].map((part) => part.slice(2));
  return hex(blake2b(hexToBytes(parts.join("")), { dkLen: 32 }));
}

/**
 * The `proof` argument of `groth16.verify`.
 * @param {Json} json A parsed proof.json.
 * @returns {Proof}
 */
export function encodeProof(json) {
  checkKind(json, "pi_a", "a proof");
  const [a, b, c] = [g1(json.pi_a, "pi_a"), g2(json.pi_b, "pi_b"), g1(json.pi_c, "pi_c")];
  return { a, b, c, commitments: null };
}

/**
 * The `inputs` argument of `groth16.verify`, or the `elements` of an accumulator call.
 * @param {readonly (string | bigint | number)[]} values A parsed public.json, or any scalars.
 * @returns {Hex[]}
 */
export function encodeInputs(values) {
  return list(values, "the public inputs").map((value, index) => {
    const name = `the public input at index ${index}`;
    const scalar = integer(value, name);
    if (scalar >= fields.Fr.ORDER) throw new Error(`${name} is not below the group order r`);
    return hex(numberToBytesLE(scalar, 32));
  });
}

/**
 * The scalar that stands for some bytes, or for a string's UTF-8: `Fr::hash` in Rust.
 * @param {Uint8Array | string} data
 * @returns {bigint}
 */
export function hashToScalar(data) {
  const bytes = typeof data === "string" ? utf8ToBytes(data) : data;
  const digest = sha512(concatBytes(utf8ToBytes("pairlane/hash-to-scalar/v1"), bytes));
  return bytesToNumberLE(digest) % fields.Fr.ORDER;
}

/**
 * The scalar that stands for an account, on any network.
 * @param {Uint8Array | string} account Its 32 bytes, or its SS58 address.
 * @returns {bigint}
 */
export function accountToScalar(account) {
  const bytes = typeof account === "string" ? decodeAddress(account) : account;
  if (bytes.length !== 32) throw new Error(`an account has 32 bytes, not ${bytes.length}`);
  return hashToScalar(bytes);
}

/** @param {string} address */
function decodeAddress(address) {
  const bytes = explain(`${address} is not an SS58 address`, () => base58.decode(address.trim()));
  const checksum = blake2b(concatBytes(utf8ToBytes("SS58PRE"), bytes.slice(0, -2))).slice(0, 2);
  if (!equalBytes(checksum, bytes.slice(-2))) throw new Error(`${address} has a wrong checksum`);
  return bytes.slice(bytes[0] < 64 ? 1 : 2, -2);
}

/** @type {(json: Json, field: string, kind: string) => void} */
function checkKind(json, field, kind) {
  const { curve, protocol } = json;
  if (typeof protocol === "string" && protocol.toLowerCase() !== "groth16") {
    throw new Error(`the file is for ${protocol}, not Groth16`);
  }
  if (typeof curve === "string" && !/^bls12.?381$/i.test(curve)) {
    throw new Error(`the file is for ${curve}; compile the circuit with --prime bls12381`);
  }
  if (!(field in json)) throw new Error(`the file is not ${kind}: it has no ${field}`);
}

/** @type {(value: unknown, name: string) => Hex} */
function g1(value, name) {
  const [x, y, z = 1n] = list(value, name).map((part) => integer(part, name));
  return compress(name, z, () => (z === 0n ? G1.Point.ZERO : G1.Point.fromAffine({ x, y })));
}

/** @type {(value: unknown, name: string) => Hex} */
function g2(value, name) {
  const [x, y, z = fields.Fp2.ONE] = list(value, name).map((pair) => {
    const [c0, c1] = list(pair, name).map((part) => integer(part, name));
    return { c0, c1 };
  });
  const scale = z.c1 === 0n ? z.c0 : -1n;
  return compress(name, scale, () => (scale === 0n ? G2.Point.ZERO : G2.Point.fromAffine({ x, y })));
}

/**
 * Compression drops y, so the point is validated first.
 * @param {string} name
 * @param {bigint} z
 * @param {() => { is0(): boolean, assertValidity(): void, toBytes(): Uint8Array }} make
 */
function compress(name, z, make) {
  return explain(`${name} is not a valid point of BLS12-381`, () => {
    const point = make();
    if (z !== (point.is0() ? 0n : 1n)) throw new Error("its z is not 1");
    point.assertValidity();
    return hex(point.toBytes());
  });
}

/** @type {(value: unknown, name: string) => bigint} */
function integer(value, name) {
  const isExact = typeof value === "bigint" || Number.isSafeInteger(value);
  const text = typeof value === "string" || isExact ? String(value).trim() : "";
  if (!/^(\d+|0x[\da-f]+)$/i.test(text)) {
    throw new Error(`${name} is not an integer from 0; give large ones as strings or bigints`);
  }
  return BigInt(text);
}

/** @type {(value: unknown, name: string) => unknown[]} */
function list(value, name) {
  if (!Array.isArray(value)) throw new Error(`${name} must be a list`);
  return value;
}

/** @type {<T>(message: string, job: () => T) => T} */
function explain(message, job) {
  try {
    return job();
  } catch (cause) {
    throw new Error(message, { cause });
  }
}

/** @type {(bytes: Uint8Array) => Hex} */
function hex(bytes) {
  return `0x${bytesToHex(bytes)}`;
}
