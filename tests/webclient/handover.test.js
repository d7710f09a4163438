import assert from "node:assert/strict";
import test from "node:test";

import { allCodes, Keeper, memoryStore, watchPage } from "../../webclient/mastermind.js";
import { breakableWebSocket, connect, guess, startGame } from "./support.js";

const DEVICE = { keeper: "device" };
const ROW = ["red", "orange", "yellow", "green"];
const codeOtherThan = (pegs) => allCodes("distinct").find((code) => String(code) !== String(pegs));
const revealed = (keeper) => new Promise((resolve) => keeper.on("revealed", resolve));

/** A race in play, with the host's keeper. */
async function race(t, { settings, client, keeper: options } = {}) {
  const game = await startGame(t, { ...DEVICE, ...settings }, client);
  const keeper = new Keeper(game.host.socket, options);
  new Keeper(game.guest.socket);
  await Promise.all([game.host.socket.nextTurn(), game.guest.socket.nextTurn()]);
  return { ...game, keeper };
}

/** The reply to a guess holds its answer only when the server has the code. */
async function serverAnswers({ code, guest }, pegs) {
  const { board, number } = await guest.socket.nextTurn();
  const room = await guest.client.command(code, "guess", { board, number, pegs: codeOtherThan(pegs) });
  await guest.socket.until(({ seq }) => seq >= room.seq);
  return room.boards[board - 1].guesses[number - 1].black !== null;
}

test("handOver sends a keepalive request before it returns, and needs no socket", async (t) => {
  const spy = t.mock.fn(fetch);
  const game = await race(t, { client: { fetch: spy } });
  game.host.socket.close();
  const handed = game.keeper.handOver();
  const [url, { keepalive }] = spy.mock.calls.at(-1).arguments;
  assert.deepEqual([url.split("/").at(-1), keepalive], ["reveal", true]);
  assert.equal(await handed, true);
  assert.ok(await serverAnswers(game, game.keeper.secret(2).pegs));
});

test("a hand-over that fails is tried again, with no error to show", async (t) => {
  const failures = [
    () => Promise.reject(new TypeError("fetch failed")),
    () => new Response("Busy", { status: 503 }),
    () => new Response("Slow down", { status: 429 }),
  ];
  const flaky = async (url, init) =>
    init.keepalive && failures.length > 0 ? failures.pop()() : fetch(url, init);
  const game = await race(t, { client: { fetch: flaky } });
  const errors = [];
  game.keeper.on("error", (error) => errors.push(error));
  game.host.socket.close();
  assert.equal(await game.keeper.handOver(), false);
  await revealed(game.keeper);
  assert.deepEqual([failures, errors], [[], []]);
  assert.ok(await serverAnswers(game, game.keeper.secret(2).pegs));
});

for (const [turn_seconds, handOverLongTurns, expected] of [
  [301, true, true],
  [300, true, false],
  [301, undefined, false],
]) {
  test(`turns of ${turn_seconds} s, handOverLongTurns ${handOverLongTurns}: handed over is ${expected}`, async (t) => {
    const game = await race(t, { settings: { turn_seconds }, keeper: { handOverLongTurns } });
    if (expected && !game.keeper.relieved) await revealed(game.keeper);
    assert.equal(await serverAnswers(game, game.keeper.secret(2).pegs), expected);
  });
}

test("in a match each code is handed over until the player is back", async (t) => {
  const game = await startGame(t, { ...DEVICE, mode: "match", rounds: 2 });
  const [hosts, guests] = [new Keeper(game.host.socket), new Keeper(game.guest.socket)];
  assert.equal(await hosts.handOver(), false);
  await Promise.all([revealed(hosts), hosts.lock(1, ROW)]);
  assert.ok(await serverAnswers(game, ROW));
  hosts.resume();
  await guess(game.guest.socket, ROW);
  await guests.lock(2, ROW);
  await guess(game.host.socket, ROW);
  await game.host.socket.until(() => game.host.socket.owed("lock"));
  await hosts.lock(3, ROW);
  assert.deepEqual([hosts.relieved, await serverAnswers(game, ROW)], [false, false]);
});

test("a tab whose lock lost never reveals its own code", async (t) => {
  const { code, host } = await startGame(t, { ...DEVICE, mode: "match" });
  const tab = connect(t, host.client, code);
  await tab.until();
  const loser = new Keeper(tab, { storage: memoryStore() });
  tab.close();
  await new Keeper(host.socket).lock(1, ROW);
  await assert.rejects(loser.lock(1, ROW.toReversed()), { code: "closed" });
  assert.equal(await loser.handOver(), false);
  const { status, faults } = await host.client.room(code);
  assert.deepEqual([status, faults], ["playing", []]);
});

test("a code that answered nothing is still revealed, so that the winner is certain", async (t) => {
  const { host, guest } = await startGame(t, DEVICE);
  new Keeper(host.socket);
  await guest.socket.send("lock", { board: 1, fingerprint: "a".repeat(64) });
  await guess(host.socket, ROW);
  await guest.socket.send("answer", { board: 1, number: 1, black: 0, white: 2 });
  await guest.socket.send("resign");
  assert.equal((await host.socket.until((room) => room.certain_winner)).certain_winner, "host");
});

for (const [target, name, hidden] of [
  ["document", "visibilitychange", true],
  ["document", "freeze", false],
  ["window", "pagehide", false],
]) {
  test(`watchPage hands over on ${name}, and reconnects on waking`, async (t) => {
    const WebSocket = breakableWebSocket();
    const { host, keeper } = await race(t, { client: { WebSocket } });
    const document = Object.assign(new EventTarget(), { hidden: false });
    const window = Object.assign(new EventTarget(), { document });
    watchPage(host.socket, keeper, { window });
    assert.deepEqual([keeper.relieved, WebSocket.opened.length], [false, 1]);

    document.hidden = hidden;
    ({ document, window })[target].dispatchEvent(new Event(name));
    await revealed(keeper);
    const opened = WebSocket.opened.length;
    document.hidden = false;
    document.dispatchEvent(new Event("visibilitychange"));
    assert.equal(WebSocket.opened.length, opened + 1);
  });
}
