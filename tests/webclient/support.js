// Players and rooms on the real server that MASTERMIND_URL names.

import { allCodes, Client, fits } from "../../webclient/mastermind.js";

export const baseUrl = process.env.MASTERMIND_URL;

export async function newPlayer(options = {}) {
  const client = new Client({ baseUrl, ...options });
  await client.createPlayer();
  return client;
}

/** A socket that is closed when the test ends. */
export function connect(t, client, code, options) {
  const socket = client.connect(code, options);
  t.after(() => socket.close());
  return socket;
}

/** A started game. Both players have a `client` and a `socket`. */
export async function startGame(t, settings, hostOptions) {
  const clients = [await newPlayer(hostOptions), await newPlayer()];
  const { code } = await clients[0].createRoom({ countdown_seconds: 0, ...settings });
  await clients[1].command(code, "join");
  await clients[0].command(code, "start");
  const [host, guest] = clients.map((client) => ({ client, socket: connect(t, client, code) }));
  await Promise.all([host.socket.until(), guest.socket.until()]);
  return { code, host, guest };
}

export async function guess(socket, pegs) {
  const { board, number } = await socket.nextTurn();
  return socket.send("guess", { board, number, pegs });
}

/** Guess codes that fit every clue until the game is over. */
export async function playOut(socket) {
  for (let turn; (turn = await socket.nextTurn());) {
    const { boards, settings } = socket.room;
    const clues = boards[turn.board - 1].guesses;
    const pegs = allCodes(settings.rules).find((code) => clues.every((clue) => fits(code, clue)));
    await guess(socket, pegs).catch((error) => {
      if (error.status !== 409) throw error;
    });
  }
  return socket.room;
}

/** A WebSocket class whose connections a test can see and break. */
export function breakableWebSocket() {
  return class Breakable extends WebSocket {
    static opened = [];
    static sent = [];
    /** The next frame of this type reaches the server, but nothing more comes back. */
    static cutAfter = null;

    constructor(url) {
      super(url);
      Breakable.opened.push(this);
    }

    send(text) {
      super.send(text);
      Breakable.sent.push(JSON.parse(text));
      if (JSON.parse(text).type !== Breakable.cutAfter) return;
      Breakable.cutAfter = null;
      this.onmessage = null;
      this.close();
    }
  };
}
