import assert from "node:assert/strict";
import test from "node:test";

import { allCodes, Keeper, memoryStore, Witness } from "../../webclient/mastermind.js";
import { connect, guess, playOut, startGame } from "./support.js";

const DEVICE = { keeper: "device" };
const finished = ({ status }) => status === "finished";
const codeOtherThan = (pegs) => allCodes("distinct").find((code) => String(code) !== String(pegs));

for (const rules of ["distinct", "classic", "advanced"]) {
  test(`two keepers finish a race under ${rules} rules, and find it fair`, async (t) => {
    const { host, guest } = await startGame(t, { ...DEVICE, rules, guess_limit: 12 });
    const witness = new Witness(host.socket);
    for (const { socket } of [host, guest]) new Keeper(socket);
    const [room] = await Promise.all([playOut(host.socket), playOut(guest.socket)]);
    assert.deepEqual(room.verdict.faults, []);
    const answers = room.boards
      .flatMap(({ guesses }) => guesses)
      .filter(({ black }) => black !== null).length;
    assert.deepEqual(witness.check(room), { fair: true, witnessed: true, answers, problems: [] });
  });
}

test("a new keeper carries on from the same storage, and forgets the code at the end", async (t) => {
  const { code, host, guest } = await startGame(t, DEVICE);
  const storage = memoryStore();
  new Keeper(host.socket, { storage });
  new Keeper(guest.socket);
  await host.socket.nextTurn();
  host.socket.close();
  await guess(guest.socket, allCodes("distinct")[0]);

  const socket = connect(t, host.client, code);
  const keeper = new Keeper(socket, { storage });
  const [room] = await Promise.all([playOut(socket), playOut(guest.socket)]);
  assert.deepEqual(room.verdict.faults, []);
  assert.equal(keeper.secret(2), null);
});

test("two tabs of one player agree on the code", async (t) => {
  const { code, host, guest } = await startGame(t, DEVICE);
  const [storage, errors] = [memoryStore(), []];
  const tab = connect(t, host.client, code);
  await tab.until();
  for (const socket of [host.socket, tab]) new Keeper(socket, { storage }).on("error", (e) => errors.push(e));
  new Keeper(guest.socket);
  const [room] = await Promise.all([playOut(host.socket), playOut(guest.socket)]);
  assert.deepEqual([room.verdict.faults, errors], [[], []]);
});

test("a keeper whose own board is done reveals early, and may leave", async (t) => {
  const { host, guest } = await startGame(t, DEVICE);
  const [hosts, guests] = [new Keeper(host.socket), new Keeper(guest.socket)];
  await Promise.all([host.socket.nextTurn(), guest.socket.nextTurn()]);
  const revealed = new Promise((resolve) => hosts.on("revealed", resolve));
  await guess(host.socket, guests.secret(1).pegs);
  assert.equal(await revealed, 2);
  host.socket.close();

  await guess(guest.socket, codeOtherThan(hosts.secret(2).pegs));
  const { verdict } = await guest.socket.until(finished);
  assert.deepEqual([verdict.winner, verdict.reason], ["host", "fewer_guesses"]);
});

test("a keeper without the code says so", async (t) => {
  const { host, guest } = await startGame(t, DEVICE);
  await host.socket.send("lock", { board: 2, fingerprint: "a".repeat(64) });
  const failure = new Promise((resolve) => new Keeper(host.socket).on("error", resolve));
  new Keeper(guest.socket);
  await guess(guest.socket, allCodes("distinct")[0]);
  assert.equal((await failure).code, "code_missing");
});

for (const keeper of ["device", "server"]) {
  test(`a match kept by the ${keeper} takes the maker's own code, if it is legal`, async (t) => {
    const { host, guest } = await startGame(t, { mode: "match", keeper });
    const pegs = ["pink", "pink", "red", "blue"];
    const maker = new Keeper(host.socket);
    await assert.rejects(maker.lock(1, ["blank", "red", "red", "red"]), { code: "invalid_pegs" });
    await maker.lock(1, pegs);
    await guess(guest.socket, pegs);
    const { boards } = await guest.socket.until((room) => room.boards[0].salt);
    assert.deepEqual([boards[0].cracked, boards[0].secret], [true, pegs]);
  });
}
