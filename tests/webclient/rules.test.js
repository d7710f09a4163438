import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";

import {
  allCodes,
  fingerprint,
  isLegal,
  randomCode,
  RULE_SETS,
  score,
  sha256,
} from "../../webclient/mastermind.js";
import { newPlayer } from "./support.js";

const COLORS = { R: "red", O: "orange", Y: "yellow", G: "green", B: "blue", P: "pink", _: "blank" };
const pegs = (letters) => [...letters].map((letter) => COLORS[letter]);

test("sha256 agrees with Node's at every length across three blocks, and beyond ASCII", () => {
  const texts = [...Array.from({ length: 200 }, (_, length) => "m".repeat(length)), "é♥𝄞".repeat(40)];
  for (const text of texts) assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
});

test("fingerprints match the known ones", () => {
  const [room, salt] = ["3f2504e0-4f89-41d3-9a0c-0305e82c3301", "0123456789abcdef".repeat(4)];
  assert.equal(
    fingerprint(room, 1, { pegs: pegs("ROYG"), salt }),
    "09c15b7dd63de9a69bf17ccf34720cd2ec2ca06529e3b31e48e8d551e45eb3fb",
  );
  assert.equal(
    fingerprint(room, 2, { pegs: pegs("P_PB"), salt }),
    "8c07d4bd3ac4059b0d12d320eb7fe3860791eda353104bf8c767c1efed51a128",
  );
});

test("a repeated colour is counted once for each peg of the code", () => {
  const cases = [
    ["ROYG", "RROO", 1, 1],
    ["ROYG", "RRRR", 1, 0],
    ["GGRB", "GRGG", 1, 2],
    ["ROYG", "GYOR", 0, 4],
    ["RRRO", "OOOR", 0, 2],
    ["R_YG", "__RG", 2, 1],
  ];
  for (const [secret, guess, black, white] of cases) {
    assert.deepEqual(score(pegs(secret), pegs(guess)), { black, white });
  }
});

test("each rule set has its number of codes", () => {
  const sizes = Object.keys(RULE_SETS).map((rules) => allCodes(rules).length);
  assert.deepEqual(sizes, [360, 1296, 2401, 216, 4096, 5040, 32768]);
  assert.equal(isLegal(pegs("ROY"), "classic"), false);
  assert.equal(isLegal(pegs("ROY"), "kids"), true);
  assert.equal(isLegal(pegs("ROYG_"), "super"), false);
  assert.equal(isLegal(["grey", "cyan", "grey", "red"], "bulls"), false);
});

test("the module's rule sets are the server's", async () => {
  assert.deepEqual(Object.values(RULE_SETS), (await (await newPlayer()).rules()).rule_sets);
});

test("every code of every rule set can be drawn", (t) => {
  let draws = [];
  const original = crypto.getRandomValues;
  crypto.getRandomValues = () => Uint8Array.from(draws.shift());
  t.after(() => (crypto.getRandomValues = original));
  for (const { name, colors } of Object.values(RULE_SETS)) {
    for (const code of allCodes(name)) {
      draws = [code.map((color) => colors.indexOf(color) + 24 * colors.length)];
      assert.equal(randomCode(name).join(), code.join());
    }
  }
});

test("a draw that would favour some colours, or is not legal, is made again", (t) => {
  const draws = [
    [250, 1, 2, 3],
    [4, 14, 2, 3],
    [249, 1, 2, 3],
  ];
  t.mock.method(crypto, "getRandomValues", () => Uint8Array.from(draws.shift()));
  assert.deepEqual(randomCode("bulls"), ["grey", "orange", "yellow", "green"]);
});
