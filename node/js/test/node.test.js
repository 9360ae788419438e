import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { ApiPromise, Keyring, WsProvider } from "@polkadot/api";

import { encodeInputs, encodeKey, encodeProof, keyHash } from "../index.js";
import { BINARY, fixture } from "./support.js";

/** @import { SubmittableResult } from "@polkadot/api" */
/** @import { SubmittableExtrinsic } from "@polkadot/api/types" */

/** @param {import("node:test").TestContext} context */
async function connectToNewNode(context) {
  const flags = "--dev --tmp --exit-with-stdin --rpc-port=0 --listen-addr=/ip4/127.0.0.1/tcp/0";
  const node = spawn(BINARY, `${flags} --no-mdns --no-prometheus --no-telemetry`.split(" "));
  const address = await new Promise((resolve, reject) => {
    node.on("exit", () => reject(new Error("the node did not start")));
    createInterface(node.stderr).on("line", (line) => {
      const found = /JSON-RPC server: addr=([\d.:]+)/.exec(line);
      if (found) resolve(found[1]);
    });
  });
  const api = new ApiPromise({ provider: new WsProvider(`ws://${address}`), noInitWarn: true });
  context.after(() => api.disconnect().finally(() => node.stdin.end()));
  return api.isReadyOrError;
}

test("polkadot.js checks, prices and submits a proof", { timeout: 300_000 }, async (context) => {
  const api = await connectToNewNode(context);
  const alice = new Keyring({ type: "sr25519" }).addFromUri("//Alice");
  /** @type {(call: SubmittableExtrinsic<"promise">) => Promise<SubmittableResult>} */
  const submit = (call) =>
    new Promise((resolve, reject) => {
      call.signAndSend(alice, (result) => void (result.isFinalized && resolve(result))).catch(reject);
    });

  const key = encodeKey(fixture("verification_key"));
  const [hash, proof] = [keyHash(key), encodeProof(fixture("proof"))];
  const inputs = encodeInputs(fixture("public"));
  /** @param {string[]} inputs */
  const check = async (inputs) => String(await api.call.groth16Api.check(hash, proof, inputs));
  assert.equal(await check(inputs), "UnknownKey");
  assert.equal((await submit(api.tx.groth16.registerKey(key))).dispatchError, undefined);
  assert.equal(await check(inputs), "Valid");
  assert.equal(await check(encodeInputs(fixture("public-2"))), "False");

  const call = api.tx.groth16.verify(hash, proof, inputs);
  // A dry run starts no block, so it cannot yet see the last one, on which a mortal era would begin.
  const dryRun = await api.rpc.system.dryRun((await call.signAsync(alice, { era: 0 })).toHex());
  assert(dryRun.isOk && dryRun.asOk.isOk, dryRun.toString());
  const { partialFee } = await call.paymentInfo(alice);

  const result = await submit(call);
  const fields = (/** @type {string} */ pallet, /** @type {string} */ name) =>
    result.findRecord(pallet, name)?.event.data.map(String) ?? [];
  assert.deepEqual(fields("groth16", "Verified").slice(0, 2), [alice.address, hash]);
  const paid = BigInt(fields("transactionPayment", "TransactionFeePaid")[1]);
  assert(paid > 0n && paid <= partialFee.toBigInt());
});
