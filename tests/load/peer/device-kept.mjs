// Races with the web client's own module and default settings, but no countdown. Usage: node device-kept.mjs PORT
import { createRequire } from "node:module";

import { allCodes, Client, fits, Keeper, Witness } from "../../../webclient/mastermind.js";

const WebSocket = createRequire(import.meta.url)("ws");
const baseUrl = `http://127.0.0.1:${process.argv[2]}`;
const AT_ONCE = 30, ROUNDS = 3, CODES = allCodes("distinct");
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Gives the milliseconds from sending each guess to seeing the opponent's device's answer. */
async function breakCode(socket, pause) {
  const delays = [];
  for (let turn; (turn = await socket.nextTurn()); ) {
    const { board, number } = turn;
    const pegs = CODES.find((code) => socket.room.boards[board - 1].guesses.every((clue) => fits(code, clue)));
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause * (1 + Math.random())));
    const sent = performance.now();
    try {
      await socket.send("guess", { board, number, pegs });
    } catch (error) {
      if (error.status === 409) continue; // The opponent has just ended the race.
      throw error;
    }
    await socket.until((room) => room.status !== "playing" || room.boards[board - 1].guesses[number - 1].black !== null);
    delays.push(performance.now() - sent);
  }
  return delays;
}

async function race(pause) {
  const [host, guest] = [new Client({ baseUrl, WebSocket }), new Client({ baseUrl, WebSocket })];
  await Promise.all([host.createPlayer(), guest.createPlayer()]);
  const { code } = await host.createRoom({ keeper: "device", countdown_seconds: 0 });
  const sockets = [host.connect(code), guest.connect(code)];
  for (const socket of sockets) new Keeper(socket), new Witness(socket);
  await sockets[1].send("join");
  await sockets[0].send("start");
  const delays = await Promise.all(sockets.map((socket) => breakCode(socket, pause)));
  if (sockets[0].room.verdict.faults.length) throw new Error("A race ended in a fault.");
  for (const socket of sockets) socket.close();
  return delays.flat();
}

setTimeout(() => { console.log("no result in 240 s"); process.exit(2); }, 240_000);
const rates = [], delays = [];
for (let round = 0; round <= ROUNDS; round++) {
  const start = performance.now();
  await Promise.all(Array.from({ length: AT_ONCE }, () => race(0)));
  if (round) rates.push((1000 * AT_ONCE) / (performance.now() - start));
}
for (let game = 0; game < 40; game++) delays.push(...await race(20));
console.log(`device-kept races, from new players to the verdict: ${median(rates).toFixed(1)}/s`);
console.log(`a device-kept guess, to its answer: p50 ${median(delays).toFixed(1)} ms, of ${delays.length}`);
process.exit(0);
