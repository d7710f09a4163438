// A long export comes in chunks, and may be slow or cut off.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import test from "node:test";
import { setTimeout } from "node:timers/promises";

import { Client } from "../../webclient/mastermind.js";

const DOCUMENT = { name: "শ্রীকান্ত", rooms: [] };
const BYTES = Buffer.from(JSON.stringify(DOCUMENT));
const HALF = BYTES.subarray(0, BYTES.length / 2);

/** A client of a server that answers each request with the next of `replies`. */
async function clientOf(t, replies, options) {
  const server = createServer((_, response) => replies.shift()(response)).listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return new Client({ baseUrl: `http://127.0.0.1:${server.address().port}`, timeout: 1000, ...options });
}

async function trickle(response) {
  for (const byte of BYTES) {
    response.write(Buffer.of(byte));
    await setTimeout(50);
  }
  response.end();
}

const BROKEN = {
  "is dropped": (response) => response.write(HALF, () => response.destroy()),
  "is ended early by a proxy": (response) => response.end(HALF),
  "is ended before its first byte": (response) => response.end(),
  "goes silent": (response) => response.write(HALF),
};

test("an export may outlast the timeout while it keeps coming, and no other reply may", async (t) => {
  const client = await clientOf(t, [trickle, trickle], { retries: 0 });
  assert.deepEqual(await client.exportPlayer(), DOCUMENT);
  await assert.rejects(client.me(), { code: "network" });
});

for (const [fate, broken] of Object.entries(BROKEN)) {
  test(`an export that ${fate} is asked for again, and never given in part`, async (t) => {
    const client = await clientOf(t, [broken, broken, broken, (response) => response.end(BYTES)], {
      retries: 1,
    });
    await assert.rejects(client.exportPlayer(), { code: "network" });
    assert.deepEqual(await client.exportPlayer(), DOCUMENT);
  });
}
