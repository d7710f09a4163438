import assert from "node:assert/strict";
import test from "node:test";

import { fingerprint, Keeper, memoryStore, Witness } from "../../webclient/mastermind.js";
import { connect, guess, playOut, startGame } from "./support.js";

const ROW = ["red", "orange", "yellow", "green"];
const SALT = "5".repeat(64);
const kinds = ({ problems }) => problems.map(({ kind }) => kind);

/** The guest locks `locked`, gives these answers to ROW, then reveals `revealed` if the game asks. */
async function againstLiar(t, { locked, answers, revealed = locked }) {
  const { host, guest } = await startGame(t, { keeper: "device" });
  const witness = new Witness(host.socket);
  new Keeper(host.socket);
  const liar = guest.socket;
  await liar.send("lock", {
    board: 1,
    fingerprint: fingerprint(liar.room.id, 1, { pegs: locked, salt: SALT }),
  });
  for (const [index, [black, white]] of answers.entries()) {
    await guess(host.socket, ROW);
    await liar.send("answer", { board: 1, number: index + 1, black, white });
  }
  if (!revealed) return witness.check(await host.socket.until(({ seq }) => seq >= liar.room.seq));
  await host.socket.send("resign");
  await liar.send("reveal", { board: 1, pegs: revealed, salt: SALT });
  return witness.check(await host.socket.until(({ status }) => status === "finished"));
}

test("a false answer is found", async (t) => {
  const audit = await againstLiar(t, { locked: ROW, answers: [[0, 2]] });
  const [claimed, actual] = [
    { black: 0, white: 2 },
    { black: 4, white: 0 },
  ];
  assert.equal(audit.fair, false);
  assert.deepEqual(audit.problems, [{ board: 1, kind: "false_answer", number: 1, claimed, actual }]);
});

test("a swapped code is found", async (t) => {
  const audit = await againstLiar(t, { locked: ROW, answers: [[0, 4]], revealed: ROW.toReversed() });
  assert.deepEqual(kinds(audit), ["fingerprint_mismatch"]);
});

test("an illegal code is found", async (t) => {
  const audit = await againstLiar(t, { locked: ["red", "orange", "blue", "blue"], answers: [[2, 0]] });
  assert.deepEqual(kinds(audit), ["illegal_code"]);
});

test("without a reveal, answers are unproven or impossible", async (t) => {
  const unproven = await againstLiar(t, { locked: ROW, answers: [[0, 2]], revealed: null });
  assert.deepEqual(kinds(unproven), ["no_reveal"]);
  const impossible = await againstLiar(t, {
    locked: ROW,
    answers: [
      [0, 2],
      [0, 3],
    ],
    revealed: null,
  });
  assert.deepEqual(impossible.problems, [{ board: 1, kind: "impossible_answer", number: 2 }]);
});

test("a server that rewrites a game is found, after a reload too", async (t) => {
  const { code, host, guest } = await startGame(t, { keeper: "server" });
  const storage = memoryStore();
  new Witness(host.socket, { storage });
  const [room] = await Promise.all([playOut(host.socket), playOut(guest.socket)]);
  const witness = new Witness(connect(t, host.client, code), { storage });
  const rewritten = (change) => {
    const copy = structuredClone(room);
    change(copy.boards[0]);
    return kinds(witness.check(copy));
  };

  assert.deepEqual(
    rewritten(() => {}),
    [],
  );
  const swapCode = (board) => {
    board.secret.reverse();
    board.fingerprint = fingerprint(room.id, 1, { pegs: board.secret, salt: board.salt });
  };
  assert.deepEqual(rewritten(swapCode), ["record_changed", "fingerprint_mismatch"]);
  assert.deepEqual(
    rewritten((board) => board.guesses[0].white++),
    ["record_changed"],
  );
  assert.deepEqual(
    rewritten((board) => board.guesses.shift()),
    ["record_changed"],
  );
});

test("a witness that came late says so", async (t) => {
  const { host, guest } = await startGame(t, {});
  const [room] = await Promise.all([playOut(host.socket), playOut(guest.socket)]);
  const { fair, witnessed } = new Witness(host.socket).check(room);
  assert.deepEqual({ fair, witnessed }, { fair: true, witnessed: false });
});
