// The base of every socket: the hello, pongs, the server's clock, and reconnecting with back-off.

import { Emitter } from "./emitter.js";
import { ApiError, backOff, localError } from "./errors.js";

/** @import { Status } from "../mastermind-types.js" */

const FINAL_CLOSE_CODES = [4400, 4401, 4403, 4404];
const WELCOME_TIMEOUT_MS = 10_000;
// The server pings every 5 s in play and every 25 s otherwise, so a longer silence means a dead connection.
const SILENCE_IN_PLAY_MS = 12_000;
const SILENCE_OTHERWISE_MS = 32_000;
const SUSPEND_MS = 1000;

/**
 * @typedef {object} Protocol What differs between the kinds of socket.
 * @property {() => object} hello The fields of each hello.
 * @property {(frame: any) => void} receive
 * @property {(frame: any) => boolean} [isInPlay] Whether a game is in play, so that pings come more often.
 * @property {() => void} [onDisconnect]
 */

/**
 * A socket that reconnects until it is closed, or the server refuses it with a final close code.
 * @template {{status: Status}} Events
 * @extends {Emitter<Events>}
 */
export class Connection extends Emitter {
  /** @type {Status} */
  status = "connecting";
  /** Why the server last refused the connection. @type {ApiError | null} */
  error = null;

  #openSocket;
  #protocol;
  /** @type {WebSocket | null} */
  #socket = null;
  /** While connected, this times out a silent connection. Otherwise it starts the next attempt. */
  #timer = 0;
  #failures = 0;
  /** The last few measurements of the server's clock minus this device's. */
  #clockOffsets = [0];

  /** @param {() => WebSocket} openSocket @param {Protocol} protocol */
  constructor(openSocket, protocol) {
    super();
    this.#openSocket = openSocket;
    this.#protocol = protocol;
    this.#open();
  }

  /** The server's time, in milliseconds since 1970. Network delay can make it late, never early. */
  now() {
    return Date.now() + Math.max(...this.#clockOffsets);
  }

  /** Start a new connection at once, as when the device wakes or changes networks. */
  reconnect() {
    if (this.status === "closed") return;
    this.#disconnect("reconnecting");
    this.#open();
  }

  /** Disconnect just before the program is frozen, so that it shows as away. It reconnects when timers run. */
  suspend() {
    if (this.status !== "closed") this.retry(SUSPEND_MS);
  }

  close() {
    this.#disconnect("closed");
  }

  /** Give up on this connection, and try another after a wait. @protected */
  retry(wait = backOff(this.#failures++, this.error)) {
    this.#disconnect("reconnecting");
    if (this.status !== "closed") this.#schedule(() => this.#open(), wait);
  }

  /**
   * Resolves with the first value of `read`, now or after the event `name`, that passes `test`.
   * @protected
   * @template State
   * @param {keyof Events} name
   * @param {() => State | null} read
   * @param {(state: State) => unknown} test
   * @returns {Promise<State>}
   */
  waitFor(name, read, test) {
    return new Promise((resolve, reject) => {
      const check = () => {
        const state = read();
        if (state && test(state)) resolve(state);
        else if (this.status === "closed") reject(this.closedError());
        else return;
        for (const stop of listeners) stop();
      };
      const listeners = [this.on(name, check), this.on("status", check)];
      check();
    });
  }

  /** @protected */
  closedError() {
    return this.error ?? localError("closed", "The connection was closed.");
  }

  /** @protected @param {string} [serverTime] That of the welcome. */
  goOnline(serverTime) {
    if (serverTime) this.#clockOffsets = [Date.parse(serverTime) - Date.now()];
    this.#failures = 0;
    this.#setStatus("online");
  }

  /** @protected @param {object} frame */
  write(frame) {
    this.#socket?.send(JSON.stringify(frame));
  }

  #open() {
    if (this.status === "closed") return;
    const socket = (this.#socket = this.#openSocket());
    this.error = null;
    socket.onopen = () => this.write({ type: "hello", ...this.#protocol.hello() });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (FINAL_CLOSE_CODES.includes(code) ? this.close() : this.retry());
    // Node's own WebSocket reports a refused connection as an error alone, with no close after it.
    socket.onerror = () => this.retry();
    this.#schedule(() => this.retry(), WELCOME_TIMEOUT_MS);
  }

  /** @param {any} frame */
  #receive(frame) {
    const silence = this.#protocol.isInPlay?.(frame) ? SILENCE_IN_PLAY_MS : SILENCE_OTHERWISE_MS;
    this.#schedule(() => this.retry(), silence);
    if (frame.type === "ping") {
      this.write({ type: "pong", nonce: frame.nonce });
      this.#clockOffsets = [...this.#clockOffsets.slice(-4), Date.parse(frame.server_time) - Date.now()];
    }
    if (frame.type === "error" && frame.id === null) this.error = new ApiError(frame);
    else this.#protocol.receive(frame);
  }

  /** @param {Status} status */
  #disconnect(status) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null, onerror: () => {} });
      this.#socket.close();
      this.#socket = null;
    }
    this.#protocol.onDisconnect?.();
    this.#setStatus(status);
  }

  /** @param {() => void} action @param {number} ms */
  #schedule(action, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status !== this.status) this.emit("status", (this.status = status));
  }
}
