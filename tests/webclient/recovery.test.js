// A server that hangs, turns clients away or goes back to a backup. It is scripted, and time is passed in.

import assert from "node:assert/strict";
import test from "node:test";

import { fingerprint, Keeper, memoryStore, RoomSocket, Witness } from "../../webclient/mastermind.js";

const ROW = ["red", "orange", "yellow", "green"];
const settle = () => new Promise(setImmediate);

function scripted(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(Math, "random", () => 1);
  const links = [];
  const socket = new RoomSocket(() => {
    const link = { sent: [], at: Date.now(), close() {}, send: (text) => link.sent.push(JSON.parse(text)) };
    return links[links.push(link) - 1];
  }, "token");
  t.after(() => socket.close());
  const say = (frame) => links.at(-1).onmessage({ data: JSON.stringify(frame) });
  const welcome = (state) => {
    links.at(-1).onopen();
    say({ type: "welcome", room: state });
  };
  const pass = (seconds) => {
    for (let tenth = 0; tenth < seconds * 10; tenth++) t.mock.timers.tick(100);
  };
  const sent = (type) => links.at(-1).sent.filter((frame) => frame.type === type);
  return { socket, links, say, welcome, pass, sent };
}

/** The host's view of a race. `mine` is the board that the host breaks, and `theirs` the one that it makes. */
function room(seq, { mine, theirs, ...fields } = {}) {
  const board = { status: "open", fingerprint: null, guesses: [], secret: null, salt: null };
  return {
    id: "room",
    seq,
    you: "host",
    status: "playing",
    server_time: new Date().toISOString(),
    settings: { mode: "race", keeper: "device", rules: "distinct", turn_seconds: 300 },
    owed: [{ seat: "guest", board: 2, step: "guess", number: 1 }],
    boards: [
      { ...board, board: 1, breaker: "host", ...mine },
      { ...board, board: 2, breaker: "guest", ...theirs },
    ],
    ...fields,
  };
}

test("a command with no reply moves to a new connection, though pings go on", (t) => {
  const { socket, links, say, welcome, pass, sent } = scripted(t);
  welcome(room(5));
  socket.send("resign").catch(() => {});
  pass(5);
  say({ type: "ping", nonce: "n", server_time: new Date().toISOString() });
  pass(4);
  assert.equal(links.length, 2);
  welcome(room(5));
  assert.equal(sent("resign").length, 1);
});

test("a replica that hangs in play is left, and four more are tried within a minute", (t) => {
  const { links, welcome, pass } = scripted(t);
  welcome(room(5));
  pass(50);
  assert.equal(links.length, 5);
});

test("however long a server was down, it is tried every five seconds", (t) => {
  const { links, pass } = scripted(t);
  for (let refusals = 1; refusals < 20; refusals++) {
    links.at(-1).onerror();
    pass(5);
    assert.equal(links.length, refusals + 1);
  }
});

for (const status of [429, 503]) {
  test(`a hello that gets ${status} is sent again once the wait is over`, (t) => {
    const { socket, links, say, welcome, pass } = scripted(t);
    say({ type: "error", id: null, status, code: "busy", detail: "Busy.", retry_after: 3 });
    links[0].onclose({ code: 4000 + status });
    pass(3);
    assert.equal(links.length, 1);
    pass(1);
    welcome(room(5));
    assert.deepEqual([socket.status, socket.error], ["online", null]);
  });
}

test("when seq goes back, events start again from the welcome and old commands are dropped", async (t) => {
  const { socket, say, welcome, sent } = scripted(t);
  const heard = [];
  socket.on("event", ({ seq }) => heard.push(seq));
  socket.on("rewound", ({ seq }) => heard.push(`back to ${seq}`));
  welcome(room(9));
  const stale = socket.send("guess", { board: 1, number: 3, pegs: ROW });
  socket.reconnect();
  welcome(room(5));
  say({ type: "guess.asked", seq: 6 });
  assert.deepEqual([heard, sent("guess")], [["back to 5", 6], []]);
  await assert.rejects(stale, { code: "rewound" });
  socket.reconnect();
  welcome(room(6));
  assert.equal(sent("hello")[0].after, 6);
});

test("a keeper takes its steps again when a finished game is reopened", async (t) => {
  const { socket, say, welcome, sent } = scripted(t);
  new Keeper(socket);
  welcome(room(4, { owed: [{ seat: "host", board: 2, step: "lock", number: null }] }));
  await settle();
  const [lock] = sent("lock");
  const theirs = { fingerprint: lock.fingerprint, guesses: [{ pegs: ROW }] };
  const asked = room(6, { theirs, owed: [{ seat: "host", board: 2, step: "answer", number: 1 }] });
  say({ type: "room", room: asked });
  const [first] = sent("answer");
  for (const { id } of [lock, first]) say({ type: "ack", id, seq: 6 });
  say({ type: "room", room: room(9, { theirs, owed: [], status: "finished" }) });
  await settle();

  socket.reconnect();
  welcome(asked);
  assert.deepEqual({ ...sent("answer")[0], id: first.id }, first);
});

for (const reloaded of [false, true]) {
  test(`a witness ${reloaded ? "that was reloaded " : ""}follows a restore, and no longer vouches`, (t) => {
    const { socket, welcome, pass } = scripted(t);
    const storage = memoryStore();
    const secret = { pegs: ROW, salt: "5".repeat(64) };
    const locked = { fingerprint: fingerprint("room", 1, secret) };
    let witness = new Witness(socket, { storage });
    welcome(room(5, { mine: locked }));
    welcome(room(7, { mine: { ...locked, guesses: [{ pegs: ROW.toReversed(), black: 0, white: 4 }] } }));
    if (reloaded) {
      pass(10);
      witness = new Witness({ on() {}, room: room(5, { mine: locked }) }, { storage });
    } else welcome(room(5, { mine: locked }));

    const mine = { ...locked, secret: ROW, salt: secret.salt, guesses: [{ pegs: ROW, black: 4, white: 0 }] };
    const audit = witness.check(room(9, { mine }));
    assert.deepEqual(audit, { fair: true, witnessed: false, rewound: true, answers: 1, problems: [] });
  });
}

test("a tab that lags behind another is no restore", (t) => {
  const { socket, welcome } = scripted(t);
  const storage = memoryStore();
  const locked = { fingerprint: "a".repeat(64) };
  const witness = new Witness(socket, { storage });
  const ahead = room(7, { mine: { ...locked, guesses: [{ pegs: ROW, black: 0, white: 4 }] } });
  welcome(room(5, { mine: locked }));
  welcome(ahead);
  new Witness({ on() {}, room: room(5, { mine: locked }) }, { storage });
  assert.equal(witness.check(ahead).witnessed, true);
});
