// A client for the Mastermind API, for browsers and Node. It imports nothing and needs no DOM.
// Built from webclient/module/ by `npm run build`: make changes there.
//
//   rules         colours, scoring, random codes and fingerprints
//   Client        REST, with safe retries
//   RoomSocket    one live room, with back-off, resume and pongs
//   PlayerSocket  the player's notifications, likewise
//   Keeper        holds this player's codes, and answers and reveals by itself
//   watchPage     hands the code to the server when a web page is put away, and reconnects on waking
//   Witness       checks a finished game against what this device saw

/**
 * @import { Answer, Audit, Board, BoardKeeper, Catalogue, ClientOptions, Color, Command, Daily, Device,
 *   Hint, Leaderboard, LinkCode, Me, Notes, Owed, Page, Period, Player, PlayerNotification,
 *   Problem, Profile, QueueCounts, RatingChange, RatingList, RequestOptions, Review, Room,
 *   RoomEvent, Rules, Run, Secret, SeenBoard, Settings, Status, Step, Store, Ticket } from "./mastermind-types.js"
 */

// ---- SHA-256 and hex digits. ------------------------------------------------------------------------------

/** @type {(numbers: Iterable<number>, digits: number) => string} */
const hex = (numbers, digits) => Array.from(numbers, (n) => n.toString(16).padStart(digits, "0")).join("");

/** @type {(bytes: number) => string} */
const randomHex = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)), 2);

// SHA-256 as in FIPS 180-4. Browsers withhold crypto.subtle from plain HTTP, as on a home network.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const ROUND_CONSTANTS = Uint32Array.from(PRIMES, (prime) => (Math.cbrt(prime) % 1) * 2 ** 32);
const INITIAL_HASH = Uint32Array.from(PRIMES.slice(0, 8), (prime) => (Math.sqrt(prime) % 1) * 2 ** 32);

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @type {(text: string) => string} */
function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  const hash = INITIAL_HASH.slice();
  for (let start = 0; start < padded.length; start += 64) {
    const words = new Uint32Array(64);
    for (let i = 0; i < 16; i++) words[i] = message.getUint32(start + 4 * i);
    for (let i = 16; i < 64; i++) {
      const [x, y] = [words[i - 15], words[i - 2]];
      const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      words[i] = words[i - 16] + words[i - 7] + mixed;
    }
    let [a, b, c, d, e, f, g, h] = hash;
    for (let i = 0; i < 64; i++) {
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + ROUND_CONSTANTS[i] + words[i];
      [a, b, c, d, e, f, g, h] = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    [a, b, c, d, e, f, g, h].forEach((word, i) => (hash[i] += word));
  }
  return hex(hash, 8);
}

// ---- Colours, scoring, random codes and fingerprints. -----------------------------------------------------

const HOLES = 4;

/** @type {(rules: Rules) => Color[]} */
function colorsFor(rules) {
  /** @type {Color[]} */
  const colors = ["red", "orange", "yellow", "green", "blue", "pink"];
  return rules === "advanced" ? [...colors, "blank"] : colors;
}

/** @type {(pegs: Color[], rules: Rules) => boolean} */
function isLegal(pegs, rules) {
  const colors = colorsFor(rules);
  if (pegs.length !== HOLES || !pegs.every((peg) => colors.includes(peg))) return false;
  return rules !== "distinct" || new Set(pegs).size === HOLES;
}

/** @type {(rules: Rules) => Color[][]} */
function allCodes(rules) {
  /** @type {Color[][]} */
  let codes = [[]];
  for (let hole = 0; hole < HOLES; hole++) {
    codes = codes.flatMap((code) => colorsFor(rules).map((color) => [...code, color]));
  }
  return codes.filter((code) => isLegal(code, rules));
}

/** @type {(secret: Color[], guess: Color[]) => Answer} */
function score(secret, guess) {
  const black = secret.filter((peg, hole) => peg === guess[hole]).length;
  /** @type {(pegs: Color[], color: Color) => number} */
  const count = (pegs, color) => pegs.filter((peg) => peg === color).length;
  let shared = 0;
  for (const color of new Set(guess)) shared += Math.min(count(secret, color), count(guess, color));
  return { black, white: shared - black };
}

/**
 * Whether `code` would have given this row its answer.
 * @type {(code: Color[], row: {pegs: Color[], black: number | null, white: number | null}) => boolean}
 */
function fits(code, row) {
  const { black, white } = score(code, row.pegs);
  return black === row.black && white === row.white;
}

/** @type {(rules: Rules) => Color[]} */
function randomCode(rules) {
  const codes = allCodes(rules);
  for (;;) {
    // Drawing again, rather than taking a remainder, keeps every code equally likely.
    const index = crypto.getRandomValues(new Uint16Array(1))[0] >> 4;
    if (index < codes.length) return codes[index];
  }
}

/** @type {(roomId: string, board: number, secret: Secret) => string} */
function fingerprint(roomId, board, { pegs, salt }) {
  return sha256(`mastermind.v1|${roomId}|${board}|${pegs.join(",")}|${salt}`);
}

// ---- Failures, and when to try again. ---------------------------------------------------------------------

/** A refusal by the server, or (with `status` 0) a failure to reach it. Branch on `code`. */
class ApiError extends Error {
  /**
   * @param {{status: number, code: string, detail: string, retry_after?: number,
   *   errors?: {pointer: string, detail: string, code?: string}[]}} problem
   */
  constructor({ status, code, detail, retry_after = 0, errors = [] }) {
    super(detail);
    this.name = "ApiError";
    this.status = status;
    this.code = code;
    this.errors = errors;
    /** Seconds that the server asked us to wait. */
    this.retryAfter = retry_after;
  }

  /** Whether the same request is likely to succeed in a moment. */
  get temporary() {
    return [0, 429, 502, 503, 504].includes(this.status) && this.retryAfter <= 30;
  }
}

/** @type {(code: string, detail: string) => ApiError} */
const localError = (code, detail) => new ApiError({ status: 0, code, detail });

/** Ends early if `signal` aborts. @type {(ms: number, signal?: AbortSignal) => Promise<void>} */
const sleep = (ms, signal) =>
  new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });

/**
 * Milliseconds to wait. The jitter keeps a restarted server's clients from returning all at once.
 * @type {(failures: number, error?: ApiError | null) => number}
 */
function backOff(failures, error) {
  const ceiling = Math.min(5000, 400 * 2 ** failures);
  return (error?.retryAfter ?? 0) * 1000 + ceiling * (0.5 + Math.random() / 2);
}

/**
 * How long a command may go unanswered before it is tried on another connection. After an outage the server
 * leaves a minute to come back, and that must hold several tries.
 */
const REPLY_MS = 8000;

/** A second `kick` could remove the next guest. Every other command is safe to repeat. */
const isRepeatable = (/** @type {Command} */ command) => command !== "kick";

// ---- Where codes and notes are kept by default. -----------------------------------------------------------

/** A stand-in for `localStorage` that lasts as long as the process. @returns {Store} */
function memoryStore() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

// ---- Listeners, with a type for each event. ---------------------------------------------------------------

/** @template Events */
class Emitter {
  /** @type {Set<{name: keyof Events, listener: (value: any) => void}>} */
  #entries = new Set();

  /**
   * Listen for `name`. Returns a function that stops listening.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => void} listener
   */
  on(name, listener) {
    const entry = { name, listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  /**
   * @protected
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} value
   */
  emit(name, value) {
    for (const entry of [...this.#entries]) if (entry.name === name) entry.listener(value);
  }
}

// ---- One request and its whole reply, within a time limit. ------------------------------------------------

/**
 * With `isLong`, the limit starts again at each piece of the reply, so that only a silence ends it.
 * @param {typeof globalThis.fetch} fetch
 * @param {string} url
 * @param {RequestInit} init
 * @param {{timeout: number, isLong: boolean}} limit
 */
async function fetchWhole(fetch, url, init, { timeout, isLong }) {
  const controller = new AbortController();
  let timer = 0;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(new Error("The reply took too long.")), timeout);
  };
  restart();
  try {
    const response = await fetch(url, { ...init, signal: controller.signal });
    // Some implementations of fetch give no stream.
    const reader = isLong && response.body?.getReader?.();
    return { response, text: await (reader ? readPieces(reader, restart) : response.text()) };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {ReadableStreamDefaultReader<Uint8Array>} reader @param {() => void} onPiece */
async function readPieces(reader, onPiece) {
  const decoder = new TextDecoder();
  for (let text = ""; ;) {
    onPiece();
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) return text;
  }
}

// ---- What every socket does: hello, pongs, and reconnecting with back-off. --------------------------------

const FINAL_CLOSE_CODES = [4400, 4401, 4403, 4404];
const WELCOME_MS = 10_000;
// The server pings every 5 s in play and every 25 s otherwise, so a longer silence is a dead link.
const SILENCE_IN_PLAY_MS = 12_000;
const SILENCE_OTHERWISE_MS = 32_000;
const SUSPEND_MS = 1000;

/**
 * @typedef {object} Protocol What one kind of socket adds.
 * @property {() => object} hello The fields of each hello.
 * @property {(frame: any) => void} receive
 * @property {(frame: any) => boolean} [isInPlay] Whether pings come at the quicker pace, as of this frame.
 * @property {() => void} [hungUp]
 */

/**
 * A socket that stays up until it is closed, or the server turns it away for good.
 * @template {{status: Status}} Events
 * @extends {Emitter<Events>}
 */
class Connection extends Emitter {
  /** @type {Status} */
  status = "connecting";
  /** Why the server last turned the connection away. @type {ApiError | null} */
  error = null;

  #dial;
  #protocol;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The one thing that happens if no frame comes: giving up on this connection, or trying the next. */
  #timer = 0;
  #failures = 0;

  /** @param {() => WebSocket} dial @param {Protocol} protocol */
  constructor(dial, protocol) {
    super();
    this.#dial = dial;
    this.#protocol = protocol;
    this.#open();
  }

  /** Start a new connection at once, as when the device wakes or changes networks. */
  reconnect() {
    if (this.status === "closed") return;
    this.#hangUp("reconnecting");
    this.#open();
  }

  /** Hang up until timers run again, so that others see a program that is about to be frozen as away. */
  suspend() {
    if (this.status !== "closed") this.retry(SUSPEND_MS);
  }

  close() {
    this.#hangUp("closed");
  }

  /** Give up on this connection, and try another after a wait. @protected */
  retry(wait = backOff(this.#failures++, this.error)) {
    this.#hangUp("reconnecting");
    if (this.status !== "closed") this.#schedule(() => this.#open(), wait);
  }

  /** @protected */
  goOnline() {
    this.#failures = 0;
    this.#setStatus("online");
  }

  /** @protected @param {object} frame */
  write(frame) {
    this.#socket?.send(JSON.stringify(frame));
  }

  #open() {
    if (this.status === "closed") return;
    const socket = (this.#socket = this.#dial());
    this.error = null;
    socket.onopen = () => this.write({ type: "hello", ...this.#protocol.hello() });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (FINAL_CLOSE_CODES.includes(code) ? this.close() : this.retry());
    // Node's own WebSocket reports a refused connection as an error alone, with no close after it.
    socket.onerror = () => this.retry();
    this.#schedule(() => this.retry(), WELCOME_MS);
  }

  /** @param {any} frame */
  #receive(frame) {
    const silence = this.#protocol.isInPlay?.(frame) ? SILENCE_IN_PLAY_MS : SILENCE_OTHERWISE_MS;
    this.#schedule(() => this.retry(), silence);
    if (frame.type === "ping") this.write({ type: "pong", nonce: frame.nonce });
    if (frame.type === "error" && (frame.id ?? null) === null) this.error = new ApiError(frame);
    else this.#protocol.receive(frame);
  }

  /** @param {Status} status */
  #hangUp(status) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null, onerror: () => {} });
      this.#socket.close();
      this.#socket = null;
    }
    this.#protocol.hungUp?.();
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

// ---- A player's own socket. -------------------------------------------------------------------------------

/**
 * The player's notifications, from `Client.listen`: each once and in order, across reconnections.
 * @extends {Connection<{notification: PlayerNotification, status: Status}>}
 */
class PlayerSocket extends Connection {
  /** The last `seq` that was heard. Save it, and pass it as `after` next time. @type {number | undefined} */
  seq;

  /** @param {() => WebSocket} dial @param {string | null} token @param {number} [after] */
  constructor(dial, token, after) {
    super(dial, { hello: () => ({ token, after: this.seq }), receive: (frame) => this.#receive(frame) });
    this.seq = after;
  }

  /** @param {any} frame */
  #receive({ type, seq, notification }) {
    if (type === "welcome") {
      // After a restored backup the server counts on from a lower number.
      this.seq = Math.min(this.seq ?? seq, seq);
      this.goOnline();
    } else if (type === "notification" && notification.seq > (this.seq ?? 0)) {
      this.seq = notification.seq;
      this.emit("notification", notification);
    }
  }
}

// ---- One live room: its state, its events and the player's commands. --------------------------------------

/**
 * A live room, from `Client.connect`. Commands outlive a lost connection: they are sent again after it.
 * @extends {Connection<{room: Room, event: RoomEvent, status: Status, rewound: Room}>}
 */
class RoomSocket extends Connection {
  /** The latest state, or null before the first welcome. @type {Room | null} */
  room = null;

  #post;
  #after;
  #lastId = 0;
  #rewinds = 0;
  /**
   * @type {Map<number, {frame: {type: Command}, sent: boolean, timer: number,
   *   resolve: (room: Promise<Room>) => void, reject: (error: ApiError) => void}>}
   */
  #pending = new Map();
  #clockOffsets = [0];

  /**
   * @param {() => WebSocket} dial
   * @param {string | null} token
   * @param {number} [after]
   * @param {(command: Command, body: object) => Promise<Room>} [post]
   */
  constructor(dial, token, after, post) {
    super(dial, {
      hello: () => ({ token, after: this.#after, snapshots: true }),
      receive: (frame) => this.#receive(frame),
      isInPlay: (frame) => (frame.room?.owed ?? this.room?.owed)?.length > 0,
      hungUp: () => this.#pending.forEach(({ timer }) => clearTimeout(timer)),
    });
    this.#post = post;
    this.#after = after;
  }

  /** The server's time, in milliseconds since 1970. Network delay can make it late, never early. */
  now() {
    return Date.now() + Math.max(...this.#clockOffsets);
  }

  /** The step of this kind that this player owes, if any. @param {Step} step */
  owed(step) {
    return this.room?.owed.find((owed) => owed.seat === this.room?.you && owed.step === step);
  }

  /**
   * Send a command. Resolves with a room that includes its effect.
   * @param {Command} type
   * @param {object} [body]
   * @returns {Promise<Room>}
   */
  send(type, body = {}) {
    if (this.status === "closed") return Promise.reject(this.#closedError());
    const frame = { ...body, type, id: ++this.#lastId };
    return new Promise((resolve, reject) => {
      this.#pending.set(frame.id, { frame, sent: false, timer: 0, resolve, reject });
      this.#transmit(frame.id);
    });
  }

  /**
   * Try a command once by REST, in a request that outlives this socket and the page.
   * @param {Command} type
   * @param {object} [body]
   */
  post(type, body = {}) {
    return this.#post ? this.#post(type, body) : this.send(type, body);
  }

  /**
   * The first room, now or later, that passes `test`.
   * @param {(room: Room) => unknown} [test]
   * @returns {Promise<Room>}
   */
  until(test = () => true) {
    return new Promise((resolve, reject) => {
      const check = () => {
        if (this.room && test(this.room)) resolve(this.room);
        else if (this.status === "closed") reject(this.#closedError());
        else return;
        for (const stop of listeners) stop();
      };
      const listeners = [this.on("room", check), this.on("status", check)];
      check();
    });
  }

  /** Wait until this player may guess, countdown included. Null once the game is over. */
  async nextTurn() {
    for (;;) {
      await this.until(({ status }) => this.owed("guess") || status === "finished" || status === "closed");
      const turn = this.owed("guess");
      if (!turn) return null;
      const countdown = Date.parse(turn.since) - this.now();
      if (countdown <= 0) return turn;
      await sleep(countdown);
    }
  }

  close() {
    super.close();
    this.#rejectPending(this.#closedError());
  }

  /** @param {ApiError} error */
  #rejectPending(error) {
    for (const id of [...this.#pending.keys()]) this.#take(id)?.reject(error);
  }

  #closedError() {
    return this.error ?? localError("closed", "The connection to the room was closed.");
  }

  /** @param {number} id */
  #transmit(id) {
    const command = this.#pending.get(id);
    if (!command || this.status !== "online") return;
    if (command.sent && !isRepeatable(command.frame.type)) {
      this.#take(id)?.reject(localError("network", "The connection was lost before the server answered."));
      return;
    }
    command.sent = true;
    // A server that is stuck may go on pinging.
    command.timer = setTimeout(() => this.retry(), REPLY_MS);
    this.write(command.frame);
  }

  /** @param {number} id */
  #take(id) {
    const command = this.#pending.get(id);
    clearTimeout(command?.timer);
    this.#pending.delete(id);
    return command;
  }

  /** @param {any} frame */
  #receive(frame) {
    switch (frame.type) {
      case "welcome":
        return this.#welcome(frame.room);
      case "room":
        return this.#update(frame.room);
      case "presence":
        return this.#presence(frame);
      case "ping":
        this.#clockOffsets = [...this.#clockOffsets.slice(-4), Date.parse(frame.server_time) - Date.now()];
        return;
      case "ack":
        return this.#take(frame.id)?.resolve(this.#reached(frame.seq));
      case "error":
        return this.#refused(frame.id, new ApiError(frame));
      default:
        if (frame.seq > (this.#after ?? 0)) {
          this.#after = frame.seq;
          this.emit("event", frame);
        }
    }
  }

  /** @param {number} seq */
  #reached(seq) {
    const rewinds = this.#rewinds;
    return this.until((room) => room.seq >= seq || this.#rewinds > rewinds);
  }

  /** @param {Room} room */
  #welcome(room) {
    if (room.seq < Math.max(this.#after ?? 0, this.room?.seq ?? 0)) this.#rewind(room);
    const waiting = [...this.#pending.keys()];
    this.#after ??= room.seq;
    this.#clockOffsets = [Date.parse(room.server_time) - Date.now()];
    this.room = room;
    this.goOnline();
    for (const id of waiting) this.#transmit(id);
    this.emit("room", room);
  }

  /** The server has gone back to a backup, so all that came after `room` is undone. @param {Room} room */
  #rewind(room) {
    this.#after = Math.min(this.#after ?? room.seq, room.seq);
    if (!this.room) return;
    this.#rewinds++;
    this.#rejectPending(localError("rewound", "The server went back to an earlier point in this game."));
    this.emit("rewound", (this.room = room));
  }

  /** @param {Room} room */
  #update(room) {
    if (room.seq >= (this.room?.seq ?? 0)) this.emit("room", (this.room = room));
  }

  /** @param {{seat: "host" | "guest", online: boolean}} presence */
  #presence({ seat, online }) {
    const room = this.room;
    if (!room?.players[seat]) return;
    this.#update({ ...room, players: { ...room.players, [seat]: { ...room.players[seat], online } } });
  }

  /** @param {number} id @param {ApiError} error */
  #refused(id, error) {
    const command = this.#pending.get(id);
    if (!command || !error.temporary) return this.#take(id)?.reject(error);
    clearTimeout(command.timer);
    command.timer = setTimeout(() => this.#transmit(id), backOff(0, error));
  }
}

// ---- REST, with safe retries. -----------------------------------------------------------------------------

const roomPath = (/** @type {string} */ code) => `/rooms/${encodeURIComponent(code)}`;
const runPath = (/** @type {string} */ id) => `/runs/${encodeURIComponent(id)}`;
const playerPath = (/** @type {string} */ id) => `/players/${encodeURIComponent(id)}`;
const dailyPath = (/** @type {string} */ date) => `/daily/${encodeURIComponent(date)}`;
const devicePath = (/** @type {string} */ id) => `/me/devices/${encodeURIComponent(id)}`;

/** @type {(path: string, fields: Record<string, unknown>) => string} */
function withQuery(path, fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** @type {(response: Response, text: string) => ApiError} */
function refusal({ status, headers }, text) {
  // A proxy in front of the server answers in a format of its own.
  const problem = headers.get("Content-Type")?.includes("problem+json") ? JSON.parse(text) : {};
  const fallback = { code: "server_error", detail: `The server answered with status ${status}.` };
  return new ApiError({
    ...fallback,
    ...problem,
    status,
    retry_after: Number(headers.get("Retry-After")) || 0,
  });
}

/** @extends {Emitter<{status: "online" | "reconnecting"}>} */
class Client extends Emitter {
  #options;
  #retrying = 0;

  /** @param {ClientOptions} [options] */
  constructor({ baseUrl = globalThis.location?.origin, token = null, ...options } = {}) {
    super();
    if (!baseUrl) throw new TypeError("Give the server's address as baseUrl.");
    this.baseUrl = baseUrl.replace(/\/+$/, "");
    this.token = token;
    this.#options = options;
  }

  /** Make a player and act as them. Save `token`. @param {string} [name] */
  async createPlayer(name) {
    /** @type {Player & {token: string}} */
    const player = await this.request("POST", "/players", { body: { name } });
    this.token = player.token;
    return player;
  }

  /** @type {() => Promise<Me>} */
  me = () => this.request("GET", "/me");
  /** @type {(name: string, options?: RequestOptions) => Promise<Me>} */
  rename = (name, options) => this.request("PATCH", "/me", { ...options, body: { name } });
  /** An IANA name, which sets the player's day. @type {(zone: string, options?: RequestOptions) => Promise<Me>} */
  setTimeZone = (time_zone, options) => this.request("PATCH", "/me", { ...options, body: { time_zone } });
  /** @type {(options?: RequestOptions) => Promise<null>} */
  deletePlayer = (options) => this.request("DELETE", "/me", options);
  /** @type {() => Promise<Catalogue>} */
  rules = () => this.request("GET", "/rules");
  /** All that the server holds about the player. @type {(options?: RequestOptions) => Promise<Record<string, any>>} */
  exportPlayer = (options) => this.request("GET", "/me/export", { ...options, isLong: true });

  /**
   * Become a device of an existing player, and act as them. Save `token`.
   * @param {({link_code: string} | {recovery_key: string}) & {name?: string}} body
   * @param {RequestOptions} [options]
   */
  async addDevice(body, options) {
    /** @type {Player & {token: string, device: Device}} */
    const player = await this.request("POST", "/devices", { ...options, body, key: randomHex(16) });
    this.token = player.token;
    return player;
  }

  /** @type {() => Promise<LinkCode>} */
  createLinkCode = () => this.request("POST", "/me/link-codes");
  /** @type {(options?: RequestOptions) => Promise<{key: string}>} */
  createRecoveryKey = (options) =>
    this.request("POST", "/me/recovery-key", { ...options, key: randomHex(16) });
  /** @type {() => Promise<Page<Device>>} */
  devices = () => this.request("GET", "/me/devices");
  /**
   * @type {(id: string, changes: {name?: string, push_token?: string}, options?: RequestOptions) =>
   *   Promise<Device>}
   */
  changeDevice = (id, body, options) => this.request("PATCH", devicePath(id), { ...options, body });
  /** @type {(id: string, options?: RequestOptions) => Promise<null>} */
  removeDevice = (id, options) => this.request("DELETE", devicePath(id), options);

  /** @type {(after?: number) => Promise<{notifications: PlayerNotification[], seq: number}>} */
  notifications = (after = 0) => this.request("GET", `/me/notifications?after=${after}`);

  /** @type {(player: string, reason: string, options?: RequestOptions) => Promise<null>} */
  report = (player, reason, options) =>
    this.request("POST", `${playerPath(player)}/report`, { ...options, body: { reason } });
  /** @type {(player: string, options?: RequestOptions) => Promise<null>} */
  block = (player, options) => this.request("POST", "/me/blocks", { ...options, body: { player } });
  /** @type {(player: string) => Promise<null>} */
  unblock = (player) => this.request("DELETE", `/me/blocks/${encodeURIComponent(player)}`);
  /** @type {() => Promise<Page<Player>>} */
  blocks = () => this.request("GET", "/me/blocks");

  /** Ends the run in play, if any. @type {(rules?: Rules, options?: RequestOptions) => Promise<Run>} */
  createRun = (rules, options) =>
    this.request("POST", "/runs", { ...options, body: { rules }, key: randomHex(16) });
  /** @type {() => Promise<Page<Run>>} */
  runs = () => this.request("GET", "/runs");
  /** @type {(id: string) => Promise<Run>} */
  run = (id) => this.request("GET", runPath(id));
  /**
   * @type {(id: string, guess: {stage: number, number: number, pegs: Color[]}) =>
   *   Promise<Answer & {cracked: boolean, run: Run}>}
   */
  guess = (id, body) => this.request("POST", `${runPath(id)}/guess`, { body });
  /** @type {(id: string, stage: number) => Promise<Hint & {run: Run}>} */
  hint = (id, stage) => this.request("POST", `${runPath(id)}/hint`, { body: { stage } });
  /** @type {(id: string, stage: number) => Promise<Review>} */
  reviewStage = (id, stage) => this.request("GET", `${runPath(id)}/stages/${stage}/review`);
  /** @type {(rules: Rules, period?: Period) => Promise<Leaderboard>} */
  leaderboard = (rules, period = "all") => this.request("GET", `/leaderboards/${rules}?period=${period}`);

  /** @type {(settings?: Partial<Settings>, options?: RequestOptions) => Promise<Room>} */
  createRoom = (body = {}, options) =>
    this.request("POST", "/rooms", { ...options, body, key: randomHex(16) });
  /** @type {(filter?: {status?: Room["status"][], owed?: boolean, limit?: number}) => Promise<Page<Room>>} */
  rooms = ({ status, owed, limit } = {}) => this.request("GET", withQuery("/rooms", { status, owed, limit }));
  /** @type {(code: string) => Promise<Room>} */
  room = (code) => this.request("GET", roomPath(code));
  /** @type {(code: string, settings: Partial<Settings>) => Promise<Room>} */
  configure = (code, body) => this.request("PATCH", roomPath(code), { body });
  /** @type {(code: string, command: Command, body?: object, options?: RequestOptions) => Promise<Room>} */
  command = (code, command, body = {}, options) =>
    this.request("POST", `${roomPath(code)}/${command}`, { retry: isRepeatable(command), ...options, body });
  /** @type {(code: string, after?: number) => Promise<{events: RoomEvent[], seq: number}>} */
  events = (code, after = 0) => this.request("GET", `${roomPath(code)}/events?after=${after}`);
  /** @type {(code: string, board: number) => Promise<Review>} */
  reviewBoard = (code, board) => this.request("GET", `${roomPath(code)}/boards/${board}/review`);
  /** @type {(code: string) => Promise<{results: BoardKeeper[]}>} */
  keepers = (code) => this.request("GET", `${roomPath(code)}/keepers`);

  /** Wait for a rated race. @type {(rules?: Rules, options?: RequestOptions) => Promise<Ticket>} */
  joinQueue = (rules, options) => this.request("POST", "/queue", { ...options, body: { rules } });
  /** Asking keeps a waiting ticket from lapsing. @type {(options?: RequestOptions) => Promise<Ticket>} */
  ticket = (options) => this.request("GET", "/queue", options);
  /** Fails with `conflict` once matched. @type {(options?: RequestOptions) => Promise<null>} */
  leaveQueue = (options) => this.request("DELETE", "/queue", options);
  /** How many players wait under each rule set, and how many play. @type {(options?: RequestOptions) => Promise<QueueCounts>} */
  queueCounts = (options) => this.request("GET", "/queue/counts", options);
  /** @type {(id: string) => Promise<Profile>} */
  player = (id) => this.request("GET", playerPath(id));
  /** @type {(rules: Rules) => Promise<RatingList>} */
  ratings = (rules) => this.request("GET", `/ratings/${rules}`);
  /** Newest first. @type {(id: string, rules: Rules, page?: {limit?: number}) => Promise<Page<RatingChange>>} */
  ratingHistory = (id, rules, { limit } = {}) =>
    this.request("GET", withQuery(`${playerPath(id)}/ratings/${rules}`, { limit }));

  /** Today's board, or an earlier one that the player began. @type {(date?: string) => Promise<Daily>} */
  daily = (date) => this.request("GET", date ? dailyPath(date) : "/daily");
  /** The player's boards, newest first. @type {(page?: {limit?: number}) => Promise<Page<Daily>>} */
  dailies = ({ limit } = {}) => this.request("GET", withQuery("/dailies", { limit }));
  /**
   * @type {(date: string, guess: {number: number, pegs: Color[]}) =>
   *   Promise<Answer & {cracked: boolean, daily: Daily}>}
   */
  guessDaily = (date, body) => this.request("POST", `${dailyPath(date)}/guess`, { body });
  /** @type {(date: string) => Promise<Review>} */
  reviewDaily = (date) => this.request("GET", `${dailyPath(date)}/review`);

  /**
   * The page after this one, or null.
   * @type {<P extends Page<unknown>>(page: P) => Promise<P | null>}
   */
  nextPage = async ({ next }) => next && this.request("GET", next.replace(/^.*?\/api\/v1/, ""));

  /**
   * Follow a room live. With `after`, the events since that `seq` are replayed first.
   * @param {string} code
   * @param {{after?: number}} [options]
   */
  connect(code, { after } = {}) {
    const once = { retry: false, keepalive: true, timeout: REPLY_MS };
    /** @type {(command: Command, body: object) => Promise<Room>} */
    const post = (command, body) => this.request("POST", `${roomPath(code)}/${command}`, { body, ...once });
    return new RoomSocket(this.#dialler(roomPath(code)), this.token, after, post);
  }

  /**
   * Follow the player's notifications live. With `after`, those since that `seq` come first.
   * @param {{after?: number}} [options]
   */
  listen({ after } = {}) {
    return new PlayerSocket(this.#dialler("/me"), this.token, after);
  }

  /** @param {string} path */
  #dialler(path) {
    const { WebSocket = globalThis.WebSocket } = this.#options;
    if (!WebSocket) throw new TypeError("There is no global WebSocket here: pass one to the Client.");
    const url = `${this.baseUrl.replace(/^http/, "ws")}/ws/v1${path}`;
    return () => new WebSocket(url);
  }

  /**
   * Call a path under /api/v1, repeating the request while its failure is temporary.
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions & {body?: object, key?: string, isLong?: boolean}} [options] `key` is the
   *   Idempotency-Key. With `isLong`, the reply may take any time so long as it keeps coming.
   * @returns {Promise<any>}
   */
  async request(method, path, { body, key, retry = true, keepalive, timeout, signal, isLong = false } = {}) {
    const headers = new Headers();
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    if (body) headers.set("Content-Type", "application/json");
    if (key) headers.set("Idempotency-Key", key);
    const retries = retry ? (this.#options.retries ?? 5) : 0;
    const init = { method, headers, body: JSON.stringify(body), keepalive };
    const limit = { timeout: timeout ?? this.#options.timeout ?? 15_000, isLong };
    return this.#persist(() => this.#attempt(path, init, limit), retries, signal);
  }

  /** @param {() => Promise<unknown>} attempt @param {number} retries @param {AbortSignal} [signal] */
  async #persist(attempt, retries, signal) {
    let failures = 0;
    try {
      for (;;) {
        signal?.throwIfAborted();
        const reply = await attempt();
        if (!(reply instanceof ApiError)) return reply;
        if (!reply.temporary || failures >= retries) throw reply;
        if (failures++ === 0 && this.#retrying++ === 0) this.emit("status", "reconnecting");
        await sleep(backOff(failures - 1, reply), signal);
      }
    } finally {
      if (failures > 0 && --this.#retrying === 0) this.emit("status", "online");
    }
  }

  /** @param {string} path @param {RequestInit} init @param {{timeout: number, isLong: boolean}} limit */
  async #attempt(path, init, limit) {
    const { fetch = globalThis.fetch } = this.#options;
    try {
      const { response, text } = await fetchWhole(fetch, `${this.baseUrl}/api/v1${path}`, init, limit);
      if (!response.ok) return refusal(response, text);
      // A proxy may end a reply that was cut off as if it were whole. Then it does not parse.
      return JSON.parse(limit.isLong ? text : text || "null");
    } catch (cause) {
      return Object.assign(localError("network", "The server could not be reached."), { cause });
    }
  }
}

// ---- A keeper's codes, in storage. ------------------------------------------------------------------------

const SPENT_KEY = "mastermind.v1.spent";
const SPENT_KEPT = 20;

/** Each code is filed under its fingerprint: whichever tab's lock wins, its code is there. */
class Codes {
  #storage;

  /** @param {Store} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @type {(roomId: string, board: number, print: string, secret: Secret) => void} */
  save(roomId, board, print, secret) {
    this.#storage.setItem(codeKey(roomId, board, print), JSON.stringify(secret));
  }

  /** @type {(roomId: string, board: number, print: string | null) => Secret | null} */
  find(roomId, board, print) {
    const key = codeKey(roomId, board, print);
    return this.#read(key) ?? new Map(this.#read(SPENT_KEY)).get(key) ?? null;
  }

  /**
   * Drop the code of a finished game. The last few are kept aside, since a restored backup may reopen it.
   * @type {(roomId: string, board: number, print: string | null) => void}
   */
  retire(roomId, board, print) {
    const key = codeKey(roomId, board, print);
    const secret = this.#read(key);
    if (!secret) return;
    const spent = [...(this.#read(SPENT_KEY) ?? []), [key, secret]];
    this.#storage.setItem(SPENT_KEY, JSON.stringify(spent.slice(-SPENT_KEPT)));
    this.#storage.removeItem(key);
  }

  /** @param {string} key */
  #read(key) {
    return JSON.parse(this.#storage.getItem(key) ?? "null");
  }
}

/** @type {(roomId: string, board: number, print: string | null) => string} */
const codeKey = (roomId, board, print) => `mastermind.v1.code.${roomId}.${board}.${print}`;

// ---- Holds this player's codes, and answers and reveals by itself. ----------------------------------------

/** Refusals that mean the game has moved on, or that another tab took the step first. */
const OVERTAKEN = ["not_owed", "wrong_status", "conflict", "closed", "rewound"];
/** Once the socket is closed nothing says that the game is over, so retries need an end of their own. */
const MOST_FAILURES_ONCE_CLOSED = 100;

/**
 * Plays the maker's part: locks a random code in a race, answers guesses, and reveals.
 * @extends {Emitter<{error: ApiError, revealed: number}>}
 */
class Keeper extends Emitter {
  /** Nobody keeps a device awake for turns that are longer than this. */
  static LONG_TURN_SECONDS = 300;

  /** True once the server holds the code and answers in our place, so that this device may sleep. */
  relieved = false;

  #socket;
  #codes;
  #handOverLongTurns;
  #isAway = false;
  /**
   * Each step that was begun: its promise while it runs, then null.
   * @type {Map<string, Promise<void> | null>}
   */
  #steps = new Map();
  #failures = 0;
  /** The fingerprint of the latest lock sent for each board. @type {Map<number, string>} */
  #locks = new Map();
  /** The fingerprints of the codes that the server has been handed. @type {Set<string>} */
  #handed = new Set();

  /**
   * @param {RoomSocket} socket
   * @param {{storage?: Store, handOverLongTurns?: boolean}} [options] Pass `localStorage`, or the like, to
   *   survive a reload. With `handOverLongTurns`, a slow game's code goes to the server once it is locked.
   */
  constructor(socket, { storage = memoryStore(), handOverLongTurns = false } = {}) {
    super();
    this.#socket = socket;
    this.#codes = new Codes(storage);
    this.#handOverLongTurns = handOverLongTurns;
    socket.on("room", () => this.#act());
    socket.on("rewound", () => this.#locks.clear());
    // A server that was out of reach may have lost steps, and an early reveal leaves no trace in the room.
    socket.on("status", (status) => status === "online" && this.#forgetDoneSteps());
    queueMicrotask(() => this.#act());
  }

  /**
   * Fix the code of a board that this player makes, whoever keeps it.
   * @param {number} board
   * @param {Color[]} pegs
   */
  async lock(board, pegs) {
    const { id, settings } = await this.#socket.until();
    // The server cannot see inside a fingerprint, and would count an illegal code as cheating at the end.
    if (!isLegal(pegs, settings.rules)) {
      const detail = `${pegs.join(", ")} is not a code under ${settings.rules} rules.`;
      throw new ApiError({ status: 400, code: "invalid_pegs", detail });
    }
    if (settings.keeper === "server") return this.#socket.send("lock", { board, pegs });
    const secret = { pegs, salt: randomHex(32) };
    const print = fingerprint(id, board, secret);
    this.#codes.save(id, board, print, secret);
    this.#locks.set(board, print);
    const locked = this.#socket.send("lock", { board, fingerprint: print });
    this.#act();
    return locked.catch((error) => {
      if (this.#locks.get(board) === print && error.code !== "closed") this.#locks.delete(board);
      throw error;
    });
  }

  /**
   * The code that this device holds for a board.
   * @param {number} board
   * @returns {Secret | null}
   */
  secret(board) {
    const room = this.#socket.room;
    if (!room || room.status === "finished") return null;
    return this.#codes.find(room.id, board, room.boards[board - 1]?.fingerprint);
  }

  /**
   * Call this when the device may stop running. The code goes to the server at once, by a request that
   * outlives the page, and so does each code that is locked before `resume`. A failure is tried again.
   * @returns {Promise<boolean>} `relieved`, after the first try.
   */
  async handOver() {
    this.#isAway = true;
    this.#act();
    await Promise.all([...this.#steps].map(([name, running]) => name.startsWith("post") && running));
    return this.relieved;
  }

  /** The player is back, so codes that are locked from now on stay on this device. */
  resume() {
    this.#isAway = false;
  }

  #act() {
    const room = this.#socket.room;
    if (room?.settings.keeper !== "device" || !room.you) return;
    for (const owed of room.owed) {
      if (owed.seat !== room.you) continue;
      this.#once(`${owed.step} ${owed.board} ${owed.number}`, () => this.#perform(room, owed));
    }
    const made = room.boards.filter(({ breaker }) => breaker !== room.you);
    for (const { board, fingerprint: print, secret } of made) {
      if (room.status === "finished") this.#codes.retire(room.id, board, print);
      else if (!secret) this.#revealEarly(room, board, print ?? this.#locks.get(board));
    }
    const prints = made.flatMap((board) => board.fingerprint ?? this.#locks.get(board.board) ?? []);
    this.relieved = this.#handed.has(prints.at(-1) ?? "");
  }

  /** @param {Room} room @param {Owed} owed */
  async #perform({ settings, boards }, { step, board, number }) {
    if (step === "lock" && settings.mode === "race") await this.lock(board, randomCode(settings.rules));
    if (step === "reveal") await this.#socket.send("reveal", { board, ...this.#held(board) });
    if (step === "answer" && number) {
      const answer = score(this.#held(board).pegs, boards[board - 1].guesses[number - 1].pegs);
      await this.#socket.send("answer", { board, number, ...answer });
    }
  }

  /**
   * Hand a board's code over if it is time to. The socket is the quicker way, and REST the one that survives.
   * @param {Room} room
   * @param {number} board
   * @param {string} [print]
   */
  #revealEarly(room, board, print) {
    const secret = print && this.#codes.find(room.id, board, print);
    if (!secret) return;
    const isLocked = Boolean(room.boards[board - 1].fingerprint);
    const isLong = this.#handOverLongTurns && room.settings.turn_seconds > Keeper.LONG_TURN_SECONDS;
    const isLeaving = this.#isAway || isLong;
    if (isLeaving && !this.#handed.has(print)) {
      this.#once(`post ${print}`, async () => {
        // A bare reveal behind a lock in flight would count as a lie if another tab's lock won.
        if (isLocked) await this.#socket.post("reveal", { board, ...secret });
        else await this.#socket.post("lock", { board, fingerprint: print, ...secret });
        this.#relieve(board, print);
      });
    }
    if (isLocked && (isLeaving || this.#handed.has(print) || isDoneWith(room, board))) {
      this.#once(`send ${print}`, async () => {
        await this.#socket.send("reveal", { board, ...secret });
        this.#relieve(board, print);
      });
    }
  }

  /** @param {number} board @param {string} print */
  #relieve(board, print) {
    if (this.#handed.has(print)) return;
    this.#handed.add(print);
    this.#act();
    this.emit("revealed", board);
  }

  /** @param {number} board */
  #held(board) {
    const secret = this.secret(board);
    if (!secret) throw localError("code_missing", "This device does not hold the code that you locked.");
    return secret;
  }

  /** @param {string} name @param {() => Promise<void>} step */
  #once(name, step) {
    if (this.#steps.has(name)) return;
    const done = () => {
      this.#steps.set(name, null);
      this.#failures = 0;
    };
    this.#steps.set(
      name,
      step().then(done, (error) => this.#fail(name, error)),
    );
  }

  /** @param {string} name @param {ApiError} error */
  #fail(name, error) {
    const isPassing = error.code === "network" || error.status === 429 || error.status > 500;
    const hasGivenUp = this.#socket.status === "closed" && this.#failures >= MOST_FAILURES_ONCE_CLOSED;
    if (error.code === "rewound") this.#again(name, 0);
    // Nobody else will take this step, and missing it loses the game.
    else if ((isPassing || error.status === 500) && !hasGivenUp)
      this.#again(name, backOff(this.#failures++, error));
    else this.#steps.set(name, null);
    if (!isPassing && !OVERTAKEN.includes(error.code)) this.emit("error", error);
  }

  /** @param {string} name @param {number} wait */
  #again(name, wait) {
    setTimeout(() => {
      this.#steps.delete(name);
      this.#act();
    }, wait);
  }

  #forgetDoneSteps() {
    for (const [name, running] of this.#steps) if (!running) this.#steps.delete(name);
  }
}

/**
 * Whether the code has no more to gain from staying here, though its reveal is not owed: this player's race is
 * run, or play has ended and the server cannot call the winner certain without it.
 * @type {(room: Room, number: number) => boolean}
 */
function isDoneWith({ settings, status, boards, owed, you }, number) {
  if (status === "revealing") return !owed.some(({ board }) => board === number);
  return (
    settings.mode === "race" &&
    boards.every((board) => board.status === (board.breaker === you ? "ended" : "open"))
  );
}

// ---- Tells a socket and its keeper when a web page is put away, and when it wakes. ------------------------

/**
 * Hand the code over whenever the page is hidden, frozen or closed, and reconnect whenever it wakes or its
 * network changes. Where there is no page, call the keeper's `handOver` and `resume` yourself.
 * @param {RoomSocket} socket
 * @param {Keeper} keeper
 * @param {{signal?: AbortSignal, window?: EventTarget & {document: EventTarget & {hidden: boolean}}}} [options]
 *   Abort `signal` when the player leaves the room's screen: that hands the code over too.
 */
function watchPage(socket, keeper, { signal, window = globalThis.window } = {}) {
  const { document } = window;
  let isAway = false;

  function leave() {
    isAway = true;
    keeper.handOver();
  }

  function stop() {
    leave();
    socket.suspend();
  }

  function look() {
    if (document.hidden) return leave();
    if (!isAway) return;
    isAway = false;
    keeper.resume();
    // A socket that died in a pocket looks no different from a quiet one.
    socket.reconnect();
  }

  document.addEventListener("visibilitychange", look, { signal });
  document.addEventListener("freeze", stop, { signal });
  document.addEventListener("resume", look, { signal });
  window.addEventListener("pagehide", stop, { signal });
  window.addEventListener("pageshow", look, { signal });
  for (const name of ["online", "offline"])
    window.addEventListener(name, () => socket.reconnect(), { signal });
  signal?.addEventListener("abort", leave);
  look();
}

// ---- Checks a finished game against what this device saw. -------------------------------------------------

/** A room that is behind the notes by less than this is another tab's lag, and no restored backup. */
const LAG_MS = 5000;

/** Notes each fingerprint and answer as first seen, so that nobody, the server included, can change them. */
class Witness {
  /** The start of the storage key of each room's notes. */
  static PREFIX = "mastermind.v1.seen.";

  #storage;

  /**
   * @param {RoomSocket} socket
   * @param {{storage?: Store}} [options] Pass `localStorage`, or the like, to survive a reload.
   */
  constructor(socket, { storage = memoryStore() } = {}) {
    this.#storage = storage;
    socket.on("room", (room) => this.#note(room));
    socket.on("rewound", (room) => this.#note(room, true));
    if (socket.room) this.#note(socket.room);
  }

  /**
   * Check a finished room's codes and answers. Its verdict is not consulted.
   * @param {Room} room
   * @returns {Audit}
   */
  check(room) {
    const { rules, boards, rewound } = this.#note(room);
    /** @type {Audit} */
    const audit = { fair: true, witnessed: true, answers: 0, problems: [] };
    for (const [key, seen] of Object.entries(boards)) {
      const number = Number(key);
      const board = room.boards[number - 1];
      if (!board || !agrees(seen, board)) audit.problems.push({ board: number, kind: "record_changed" });
      if (!board) continue;
      audit.problems.push(...findProblems(room.id, rules, number, board, seen));
      if (board.salt) audit.answers += seen.rows.length;
      if (!seen.early && (!room.you || board.breaker === room.you)) audit.witnessed = false;
    }
    // A dishonest server could stage a restore to change its code, so such a game is never vouched for.
    if (rewound) Object.assign(audit, { witnessed: false, rewound });
    return { ...audit, fair: audit.problems.length === 0 };
  }

  /** @param {Room} room @param {boolean} [wentBack] */
  #note(room, wentBack = false) {
    const key = Witness.PREFIX + room.id;
    /** @type {Notes} */
    const notes = JSON.parse(this.#storage.getItem(key) ?? "null") ?? {
      rules: room.settings.rules,
      boards: {},
    };
    if (room.boards.length === 0 && !notes.saved) return notes;
    advance(notes, room, wentBack);
    for (const board of room.boards) {
      if (!board.fingerprint) continue;
      const rows = answeredRows(board);
      notes.boards[board.board] ??= { fingerprint: board.fingerprint, early: rows.length === 0, rows: [] };
      const seen = notes.boards[board.board];
      seen.rows.push(...rows.slice(seen.rows.length));
    }
    this.#storage.setItem(key, JSON.stringify({ ...notes, saved: Date.now() }));
    return notes;
  }
}

/**
 * Move the notes on to `room`, or back to it after a restored backup. What it contradicts stays noted.
 * @type {(notes: Notes, room: Room, wentBack: boolean) => void}
 */
function advance(notes, room, wentBack) {
  const now = { seq: room.seq, at: Date.parse(room.server_time) };
  const latest = notes.latest ?? now;
  const isBehind = now.seq < latest.seq;
  if (isBehind && !wentBack && now.at < latest.at + LAG_MS) return;
  notes.latest = now;
  if (!isBehind) return;
  for (const [key, seen] of Object.entries(notes.boards)) {
    const board = room.boards[Number(key) - 1];
    const kept = board?.fingerprint ? answeredRows(board).length : null;
    if (kept === null || kept < seen.rows.length) notes.rewound = true;
    if (kept === null) delete notes.boards[Number(key)];
    else seen.rows.splice(kept);
  }
}

/** @type {(board: Board) => SeenBoard["rows"]} */
const answeredRows = ({ guesses }) =>
  guesses.flatMap(({ pegs, black, white }) =>
    black === null || white === null ? [] : { pegs, black, white },
  );

/** @type {(seen: SeenBoard, board: Board) => boolean} */
const agrees = (seen, board) =>
  seen.fingerprint === board.fingerprint && JSON.stringify(seen.rows) === JSON.stringify(answeredRows(board));

/** @type {(roomId: string, rules: Rules, board: number, revealed: Board, seen: SeenBoard) => Problem[]} */
function findProblems(roomId, rules, board, { secret: pegs, salt }, seen) {
  if (!pegs || !salt) return seen.rows.length > 0 ? [judgeUnrevealed(rules, board, seen)] : [];
  if (fingerprint(roomId, board, { pegs, salt }) !== seen.fingerprint) {
    return [{ board, kind: "fingerprint_mismatch" }];
  }
  if (!isLegal(pegs, rules)) return [{ board, kind: "illegal_code" }];
  return seen.rows.flatMap((row, index) => {
    if (fits(pegs, row)) return [];
    const claimed = { black: row.black, white: row.white };
    return { board, kind: "false_answer", number: index + 1, claimed, actual: score(pegs, row.pegs) };
  });
}

/**
 * Without the code, answers can still be shown to contradict each other.
 * @type {(rules: Rules, board: number, seen: SeenBoard) => Problem}
 */
function judgeUnrevealed(rules, board, { rows }) {
  let codes = allCodes(rules);
  for (const [index, row] of rows.entries()) {
    codes = codes.filter((code) => fits(code, row));
    if (codes.length === 0) return { board, kind: "impossible_answer", number: index + 1 };
  }
  return { board, kind: "no_reveal" };
}

export {
  ApiError,
  Client,
  HOLES,
  Keeper,
  PlayerSocket,
  RoomSocket,
  Witness,
  allCodes,
  colorsFor,
  fingerprint,
  fits,
  isLegal,
  memoryStore,
  randomCode,
  score,
  sha256,
  watchPage,
};
