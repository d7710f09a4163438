// A player's devices, notifications and history.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "../../webclient/mastermind.js";
import { baseUrl, breakableWebSocket, newPlayer } from "./support.js";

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

test("rooms are filtered by status and by what they wait for", async () => {
  const [host, guest] = [await newPlayer(), await newPlayer()];
  const [lobby, game] = [await joinNewRoom(host, guest), await joinNewRoom(host, guest)];
  await host.command(game, "start");
  const codes = async (filter) => (await host.rooms(filter)).results.map(({ code }) => code);
  assert.deepEqual(await codes({ status: ["lobby", "finished"] }), [lobby]);
  assert.deepEqual(await codes({ owed: true }), [game]);
  assert.deepEqual(await codes(), [game, lobby]);
});
