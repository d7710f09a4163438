// A player's devices, notifications and history.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Client, Witness } from "../../webclient/mastermind.js";
import { baseUrl, breakableWebSocket, connect, newPlayer, startGame } from "./support.js";

const next = (emitter, name, wanted = () => true) =>
  new Promise((resolve) => emitter.on(name, (value) => wanted(value) && resolve(value)));

function listen(t, client, options) {
  const socket = client.listen(options);
  t.after(() => socket.close());
  return socket;
}

async function joinNewRoom(host, guest) {
  const { code } = await host.createRoom();
  await guest.command(code, "join");
  return code;
}

test("notifications come once each and in order, across a lost connection", async (t) => {
  const WebSocket = breakableWebSocket();
  const [host, guest] = [await newPlayer({ WebSocket }), await newPlayer()];
  await joinNewRoom(host, guest);
  const socket = listen(t, host);
  const heard = [];
  socket.on("notification", ({ room }) => heard.push(room));
  await next(socket, "status");

  const [first] = await Promise.all([joinNewRoom(host, guest), next(socket, "notification")]);
  WebSocket.opened[0].onmessage = null;
  const missed = [await joinNewRoom(host, guest), await joinNewRoom(host, guest)];
  WebSocket.opened[0].close();
  await next(socket, "notification", ({ seq }) => seq === 4);
  assert.deepEqual(heard, [first, ...missed]);
  assert.equal((await next(listen(t, host, { after: 2 }), "notification")).room, missed[0]);
});

test("a socket that is ahead of a restored server hears what comes next", async (t) => {
  const [host, guest] = [await newPlayer(), await newPlayer()];
  const socket = listen(t, host, { after: 50 });
  await next(socket, "status");
  const [code, heard] = await Promise.all([joinNewRoom(host, guest), next(socket, "notification")]);
  assert.deepEqual([heard.seq, heard.room], [1, code]);
});

test("a link code survives a lost reply, and a removed device's socket closes for good", async (t) => {
  const first = await newPlayer();
  let losses = 1;
  const lossy = async (...request) => {
    const response = await fetch(...request);
    if (losses-- > 0) throw new TypeError("The reply was lost.");
    return response;
  };
  const second = new Client({ baseUrl, fetch: lossy });
  const { device } = await second.addDevice({ link_code: (await first.createLinkCode()).code });
  assert.equal((await first.devices()).results.length, 2);

  const socket = listen(t, second);
  await next(socket, "status");
  await Promise.all([first.removeDevice(device.id), next(socket, "status", (status) => status === "closed")]);
  assert.equal(socket.error.code, "unauthenticated");
});

test("a room's socket follows a rename and a deletion", async (t) => {
  const { host, guest } = await startGame(t, { keeper: "server" });
  await guest.client.rename("Ada");
  await host.socket.until(({ players }) => players.guest.name === "Ada");
  await guest.client.deletePlayer();
  const room = await host.socket.until(({ players }) => players.guest.deleted);
  assert.equal(room.players.host.deleted, false);
});

test("the daily code ends at the player's midnight, and their boards are listed", async () => {
  const client = await newPlayer();
  assert.equal((await client.setTimeZone("Asia/Tokyo")).time_zone, "Asia/Tokyo");
  const { date, next_at } = await client.daily();
  assert.equal(Date.parse(next_at), Date.parse(`${date}T24:00+09:00`));
  await client.guessDaily(date, { number: 1, pegs: ["red", "red", "red", "red"] });
  assert.equal((await client.dailies({ limit: 1 })).results[0].date, date);
});

test("a quick match that is left before a guess is aborted, and passes the witness", async (t) => {
  const clients = [await newPlayer(), await newPlayer()];
  // No other test queues under these rules.
  await clients[0].joinQueue("advanced");
  while ((await clients[1].queueCounts()).waiting.advanced !== 1) await setTimeout(100);
  let ticket = await clients[1].joinQueue("advanced");
  while (!ticket.room) ticket = await setTimeout(100).then(() => clients[1].ticket());
  const socket = connect(t, clients[0], ticket.room);
  const witness = new Witness(socket);
  await socket.until();
  const { you } = await clients[1].command(ticket.room, "resign");
  assert.equal(await socket.nextTurn(), null);
  const { verdict, quick_match, edition } = socket.room;
  assert.deepEqual([verdict.reason, verdict.faults[0].seat, quick_match, edition], ["aborted", you, true, 3]);
  assert.equal(witness.check(socket.room).fair, true);
});

test("rooms are filtered by status and by what they wait for", async () => {
  const [host, guest] = [await newPlayer(), await newPlayer()];
  const [lobby, game] = [await joinNewRoom(host, guest), await joinNewRoom(host, guest)];
  await host.command(game, "start");
  const codes = async (filter) => (await host.rooms(filter)).results.map(({ code }) => code);
  assert.deepEqual(await codes({ status: ["lobby", "finished"] }), [lobby]);
  assert.deepEqual(await codes({ owed: true }), [game]);
  assert.deepEqual(await codes(), [game, lobby]);
});
