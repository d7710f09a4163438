// One stay in a room: its connection, the codes that this device keeps, and what the player is composing.

import { attempt, setReconnecting, toast } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { client } from "../core/session.js";
import { storage } from "../core/storage.js";
import { Keeper, Witness } from "../mastermind.js";
import { Draft } from "../parts/draft.js";

/** @import { Command, Me, Room } from "../mastermind-types.js" */

const TICK_MS = 500;

export class Visit {
  /** @type {Draft | null} */
  #draft = null;
  #ticker = 0;

  /** @param {string} code @param {Me} me @param {AbortSignal} signal Ends the visit. */
  constructor(code, me, signal) {
    this.me = me;
    this.socket = client.connect(code);
    this.keeper = new Keeper(this.socket, { storage });
    this.witness = new Witness(this.socket, { storage });

    this.keeper.on("error", (error) => toast(error.message));
    this.keeper.on("revealed", redraw);
    this.socket.on("room", () => this.#tick());
    this.socket.on("status", (status) => {
      setReconnecting("socket", status === "reconnecting");
      redraw();
    });
    this.#watchDevice(signal);
    signal.addEventListener("abort", () => {
      clearTimeout(this.#ticker);
      this.socket.close();
    });
  }

  /** Views are only drawn after the first welcome. */
  get room() {
    return /** @type {Room} */ (this.socket.room);
  }

  /** The code being made or the guess being composed, if this player has either to do. */
  get draft() {
    const place = this.#draftPlace();
    if (!place) return null;
    if (this.#draft?.place !== place) this.#draft = new Draft(place, this.room.settings.rules);
    return this.#draft;
  }

  /** Milliseconds until the race opens; 0 once it has. */
  get countdown() {
    const opening = this.room.boards.find((board) => board.status === "open")?.opens_at;
    if (!opening || this.room.settings.mode !== "race") return 0;
    return Math.max(0, Date.parse(opening) - this.socket.now());
  }

  /** Send a command, and tell the player if it is refused. @param {Command} command @param {object} [body] */
  send(command, body) {
    return attempt(() => this.socket.send(command, body));
  }

  #draftPlace() {
    const { id, you, boards, settings } = this.room;
    const lock = this.socket.owed("lock");
    if (lock && settings.mode === "match") return `${id}/${lock.board}/code`;
    // In a race the first guess can be composed during the countdown.
    const mine = boards.find((board) => board.breaker === you && board.status === "open");
    return mine && mine.guesses.length < settings.guess_limit
      ? `${id}/${mine.board}/${mine.guesses.length}`
      : null;
  }

  /** Redraw while clocks run, and exactly on each second of a countdown. */
  #tick() {
    redraw();
    clearTimeout(this.#ticker);
    if (this.room.owed.length > 0)
      this.#ticker = setTimeout(() => this.#tick(), this.countdown % TICK_MS || TICK_MS);
  }

  /** The browser knows of a lost network, or of waking from sleep, long before a socket times out. */
  #watchDevice(/** @type {AbortSignal} */ signal) {
    const reconnect = () => this.socket.reconnect();
    addEventListener("online", reconnect, { signal });
    addEventListener("offline", reconnect, { signal });
    const wake = () => !document.hidden && this.socket.status === "reconnecting" && reconnect();
    document.addEventListener("visibilitychange", wake, { signal });
  }
}
