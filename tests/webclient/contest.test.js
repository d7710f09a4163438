import assert from "node:assert/strict";
import { test } from "node:test";

import { allCodes, boardInPlay, fits } from "../../webclient/mastermind.js";
import { breakableWebSocket, newPlayer } from "./support.js";

async function follow(t, client, code) {
  const socket = client.followContest(code);
  t.after(() => socket.close());
  await socket.until();
  return socket;
}

function nextGuess(contest) {
  const { board, guesses } = boardInPlay(contest);
  const pegs = allCodes("distinct").find((code) => guesses.every((clue) => fits(code, clue)));
  return { board, number: guesses.length + 1, pegs };
}

test("a contest is played from its lobby to its table, across a lost connection", async (t) => {
  const WebSocket = breakableWebSocket();
  const [host, pupil] = [await newPlayer(), await newPlayer({ WebSocket })];
  const { code } = await host.createContest({ boards: 2, title: "Class" });
  const socket = await follow(t, pupil, code);
  await socket.send("join");
  assert.equal(boardInPlay(socket.contest), null);
  WebSocket.opened[0].close();
  await host.contestCommand(code, "start");
  await socket.until(boardInPlay);
  while (boardInPlay(socket.contest)) await socket.send("guess", nextGuess(socket.contest));
  await host.contestCommand(code, "end");
  await socket.until(({ reviewed }) => reviewed);

  const { me } = await pupil.contestStandings(code);
  assert.deepEqual([me.cracked, socket.standings.me], [2, me]);
  assert.deepEqual((await host.contestEntrant(code, me.player.id)).boards, socket.contest.boards);
  assert.deepEqual(
    await host.reviewContestBoard(code, 2, me.player.id),
    await pupil.reviewContestBoard(code, 2),
  );
  assert.match(await host.contestCsv(code, "semicolon"), /^\ufeffrank;name;.*\r\n1;/);
  assert.equal((await pupil.contests({ status: ["finished"] })).results[0].title, "Class");
});

test("a frame that was read before a guess does not take the guess back", async (t) => {
  const WebSocket = breakableWebSocket();
  const host = await newPlayer({ WebSocket });
  const { code } = await host.createContest({ start: true });
  await host.contestCommand(code, "join");
  const socket = await follow(t, host, code);
  const stale = { type: "contest", contest: socket.contest, standings: socket.standings };
  await socket.send("guess", nextGuess(socket.contest));
  WebSocket.opened[0].onmessage({ data: JSON.stringify(stale) });
  assert.equal(socket.contest.boards[0].guesses.length, 1);
});

test("an unknown contest closes its socket with the reason", async (t) => {
  await assert.rejects(follow(t, await newPlayer(), "BBBBBBBB"), { code: "not_found" });
});
