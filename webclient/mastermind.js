// A client for the Mastermind API, for browsers and Node. It imports nothing and uses no DOM.
//
//   rules         colours, scoring, random codes and fingerprints
//   Client        REST, with safe retries
//   RoomSocket    one live room, with back-off, resume and pongs
//   Keeper        holds this player's codes, and answers and reveals by itself
//   Witness       checks a finished game against what this device saw

/**
 * @import { Answer, Audit, Board, Catalogue, ClientOptions, Color, Command, Hint, Leaderboard, Me, Notes,
 *   Owed, Page, Period, Player, Problem, Review, Room, RoomEvent, Rules, Run, Secret, SeenBoard, Settings,
 *   Status, Step, Store } from "./mastermind-types.js"
 */

// ---- Rules ----------------------------------------------------------------------------------------------

export const HOLES = 4;

/** @type {(rules: Rules) => Color[]} */
export function colorsFor(rules) {
  /** @type {Color[]} */
  const colors = ["red", "orange", "yellow", "green", "blue", "pink"];
  return rules === "advanced" ? [...colors, "blank"] : colors;
}

/** @type {(pegs: Color[], rules: Rules) => boolean} */
export function isLegal(pegs, rules) {
  const colors = colorsFor(rules);
  if (pegs.length !== HOLES || !pegs.every((peg) => colors.includes(peg))) return false;
  return rules !== "distinct" || new Set(pegs).size === HOLES;
}

/** @type {(rules: Rules) => Color[][]} */
export function allCodes(rules) {
  /** @type {Color[][]} */
  let codes = [[]];
  for (let hole = 0; hole < HOLES; hole++) {
    codes = codes.flatMap((code) => colorsFor(rules).map((color) => [...code, color]));
  }
  return codes.filter((code) => isLegal(code, rules));
}

/** @type {(secret: Color[], guess: Color[]) => Answer} */
export function score(secret, guess) {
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
export function fits(code, row) {
  const { black, white } = score(code, row.pegs);
  return black === row.black && white === row.white;
}

/** @type {(rules: Rules) => Color[]} */
export function randomCode(rules) {
  const codes = allCodes(rules);
  for (;;) {
    // Drawing again, rather than taking a remainder, keeps every code equally likely.
    const index = crypto.getRandomValues(new Uint16Array(1))[0] >> 4;
    if (index < codes.length) return codes[index];
  }
}

/** @type {(roomId: string, board: number, secret: Secret) => string} */
export function fingerprint(roomId, board, { pegs, salt }) {
  return sha256(`mastermind.v1|${roomId}|${board}|${pegs.join(",")}|${salt}`);
}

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
export function sha256(text) {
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

// ---- Shared parts ---------------------------------------------------------------------------------------

/** A refusal by the server, or (with `status` 0) a failure to reach it. Branch on `code`. */
export class ApiError extends Error {
  /**
   * @param {{status: number, code: string, detail: string, retry_after?: number,
   *   errors?: {pointer: string, detail: string}[]}} problem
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

/** @type {(ms: number) => Promise<void>} */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Milliseconds to wait. The jitter keeps a restarted server's clients from returning all at once.
 * @type {(failures: number, error?: ApiError | null) => number}
 */
function backOff(failures, error) {
  const ceiling = Math.min(8000, 400 * 2 ** failures);
  return (error?.retryAfter ?? 0) * 1000 + ceiling * (0.5 + Math.random() / 2);
}

/** A second `kick` could remove the next guest. Every other command is safe to repeat. */
const isRepeatable = (/** @type {Command} */ command) => command !== "kick";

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

/** A stand-in for `localStorage` that lasts as long as the process. @returns {Store} */
export function memoryStore() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

// ---- REST -----------------------------------------------------------------------------------------------

const roomPath = (/** @type {string} */ code) => `/rooms/${encodeURIComponent(code)}`;
const runPath = (/** @type {string} */ id) => `/runs/${encodeURIComponent(id)}`;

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
export class Client extends Emitter {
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
  /** @type {(name: string) => Promise<Me>} */
  rename = (name) => this.request("PATCH", "/me", { body: { name } });
  /** @type {() => Promise<null>} */
  deletePlayer = () => this.request("DELETE", "/me");
  /** @type {() => Promise<Catalogue>} */
  rules = () => this.request("GET", "/rules");

  /** @type {(rules?: Rules) => Promise<Run>} */
  createRun = (rules) => this.request("POST", "/runs", { body: { rules }, key: randomHex(16) });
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

  /** @type {(settings?: Partial<Settings>) => Promise<Room>} */
  createRoom = (body = {}) => this.request("POST", "/rooms", { body, key: randomHex(16) });
  /** @type {() => Promise<Page<Room>>} */
  rooms = () => this.request("GET", "/rooms");
  /** @type {(code: string) => Promise<Room>} */
  room = (code) => this.request("GET", roomPath(code));
  /** @type {(code: string, settings: Partial<Settings>) => Promise<Room>} */
  configure = (code, body) => this.request("PATCH", roomPath(code), { body });
  /** @type {(code: string, command: Command, body?: object) => Promise<Room>} */
  command = (code, command, body = {}) =>
    this.request("POST", `${roomPath(code)}/${command}`, { body, retry: isRepeatable(command) });
  /** @type {(code: string, after?: number) => Promise<{events: RoomEvent[], seq: number}>} */
  events = (code, after = 0) => this.request("GET", `${roomPath(code)}/events?after=${after}`);
  /** @type {(code: string, board: number) => Promise<Review>} */
  reviewBoard = (code, board) => this.request("GET", `${roomPath(code)}/boards/${board}/review`);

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
    const { WebSocket = globalThis.WebSocket } = this.#options;
    if (!WebSocket) throw new TypeError("There is no global WebSocket here: pass one to the Client.");
    const url = `${this.baseUrl.replace(/^http/, "ws")}/ws/v1${roomPath(code)}`;
    return new RoomSocket(() => new WebSocket(url), this.token, after);
  }

  /**
   * Call a path under /api/v1, repeating the request while its failure is temporary.
   * @param {string} method
   * @param {string} path
   * @param {{body?: object, key?: string, retry?: boolean}} [options] `key` is the Idempotency-Key.
   * @returns {Promise<any>}
   */
  async request(method, path, { body, key, retry = true } = {}) {
    const headers = new Headers();
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    if (body) headers.set("Content-Type", "application/json");
    if (key) headers.set("Idempotency-Key", key);
    const retries = retry ? (this.#options.retries ?? 5) : 0;
    return this.#persist(path, { method, headers, body: JSON.stringify(body) }, retries);
  }

  /** @param {string} path @param {RequestInit} init @param {number} retries */
  async #persist(path, init, retries) {
    let failures = 0;
    try {
      for (;;) {
        const reply = await this.#attempt(path, init);
        if (!(reply instanceof ApiError)) return reply;
        if (!reply.temporary || failures >= retries) throw reply;
        if (failures++ === 0 && this.#retrying++ === 0) this.emit("status", "reconnecting");
        await sleep(backOff(failures - 1, reply));
      }
    } finally {
      if (failures > 0 && --this.#retrying === 0) this.emit("status", "online");
    }
  }

  /** @param {string} path @param {RequestInit} init */
  async #attempt(path, init) {
    const { fetch = globalThis.fetch, timeout = 15_000 } = this.#options;
    try {
      const signal = AbortSignal.timeout(timeout);
      const response = await fetch(`${this.baseUrl}/api/v1${path}`, { ...init, signal });
      const text = await response.text();
      return response.ok ? JSON.parse(text || "null") : refusal(response, text);
    } catch (cause) {
      return Object.assign(localError("network", "The server could not be reached."), { cause });
    }
  }
}

// ---- The socket -----------------------------------------------------------------------------------------

const FINAL_CLOSE_CODES = [4400, 4401, 4403, 4404];

/**
 * A live room, from `Client.connect`. Commands outlive a lost connection: they are sent again after it.
 * @extends {Emitter<{room: Room, event: RoomEvent, status: Status}>}
 */
export class RoomSocket extends Emitter {
  /** The latest state, or null before the first welcome. @type {Room | null} */
  room = null;
  /** @type {Status} */
  status = "connecting";
  /** Why the server last turned the connection away. @type {ApiError | null} */
  error = null;

  #dial;
  #token;
  #after;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The one thing that happens if no frame comes: giving up on this connection, or trying the next. */
  #timer = 0;
  #failures = 0;
  #lastId = 0;
  /**
   * @type {Map<number, {frame: {type: Command}, sent: boolean, resolve: (room: Promise<Room>) => void,
   *   reject: (error: ApiError) => void}>}
   */
  #pending = new Map();
  #clockOffsets = [0];

  /** @param {() => WebSocket} dial @param {string | null} token @param {number} [after] */
  constructor(dial, token, after) {
    super();
    this.#dial = dial;
    this.#token = token;
    this.#after = after;
    this.#open();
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
      this.#pending.set(frame.id, { frame, sent: false, resolve, reject });
      this.#transmit(frame.id);
    });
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

  /** Start a new connection at once, as when the device has changed networks. */
  reconnect() {
    if (this.status === "closed") return;
    this.#hangUp("reconnecting");
    this.#open();
  }

  close() {
    this.#hangUp("closed");
    for (const { reject } of this.#pending.values()) reject(this.#closedError());
    this.#pending.clear();
  }

  #closedError() {
    return this.error ?? localError("closed", "The connection to the room was closed.");
  }

  #open() {
    if (this.status === "closed") return;
    const socket = (this.#socket = this.#dial());
    this.error = null;
    socket.onopen = () =>
      this.#write({ type: "hello", token: this.#token, after: this.#after, snapshots: true });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (FINAL_CLOSE_CODES.includes(code) ? this.close() : this.#retry());
    // Node's own WebSocket reports a refused connection as an error alone, with no close after it.
    socket.onerror = () => this.#retry();
    this.#schedule(() => this.#retry(), 15_000);
  }

  #retry() {
    this.#hangUp("reconnecting");
    if (this.status !== "closed") this.#schedule(() => this.#open(), backOff(this.#failures++, this.error));
  }

  /** @param {Status} status */
  #hangUp(status) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null, onerror: () => {} });
      this.#socket.close();
      this.#socket = null;
    }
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

  /** @param {object} frame */
  #write(frame) {
    this.#socket?.send(JSON.stringify(frame));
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
    this.#write(command.frame);
  }

  /** @param {number} id */
  #take(id) {
    const command = this.#pending.get(id);
    this.#pending.delete(id);
    return command;
  }

  /** @param {any} frame */
  #receive(frame) {
    // The server pings every 5 s in play and every 25 s otherwise, so a long silence is a dead link.
    const inPlay = (frame.room?.owed ?? this.room?.owed)?.length > 0;
    this.#schedule(() => this.#retry(), inPlay ? 30_000 : 60_000);
    switch (frame.type) {
      case "welcome":
        return this.#welcome(frame.room);
      case "room":
        return this.#update(frame.room);
      case "presence":
        return this.#presence(frame);
      case "ping":
        this.#clockOffsets = [...this.#clockOffsets.slice(-4), Date.parse(frame.server_time) - Date.now()];
        return this.#write({ type: "pong", nonce: frame.nonce });
      case "ack":
        return this.#take(frame.id)?.resolve(this.until((room) => room.seq >= frame.seq));
      case "error":
        return this.#refused(frame.id, new ApiError(frame));
      default:
        if (frame.seq > (this.#after ?? 0)) {
          this.#after = frame.seq;
          this.emit("event", frame);
        }
    }
  }

  /** @param {Room} room */
  #welcome(room) {
    const waiting = [...this.#pending.keys()];
    this.#after ??= room.seq;
    this.#failures = 0;
    this.#clockOffsets = [Date.parse(room.server_time) - Date.now()];
    this.room = room;
    this.#setStatus("online");
    for (const id of waiting) this.#transmit(id);
    this.emit("room", room);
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

  /** @param {number | null} id @param {ApiError} error */
  #refused(id, error) {
    if (id === null || id === undefined) this.error = error;
    else if (error.temporary) setTimeout(() => this.#transmit(id), backOff(0, error));
    else this.#take(id)?.reject(error);
  }
}

// ---- Device-kept codes ----------------------------------------------------------------------------------

/** Refusals that mean the game has moved on, or that another tab took the step first. */
const OVERTAKEN = ["not_owed", "wrong_status", "conflict", "closed"];

/**
 * Plays the maker's part: locks a random code in a race, answers guesses, and reveals.
 * @extends {Emitter<{error: ApiError, revealed: number}>}
 */
export class Keeper extends Emitter {
  /** True once the server holds the code and answers in our place, so that this device may sleep. */
  relieved = false;

  #socket;
  #storage;
  /** @type {Set<string>} */
  #begun = new Set();

  /**
   * @param {RoomSocket} socket
   * @param {{storage?: Store}} [options] Pass `localStorage`, or the like, to survive a reload.
   */
  constructor(socket, { storage = memoryStore() } = {}) {
    super();
    this.#socket = socket;
    this.#storage = storage;
    socket.on("room", (room) => this.#act(room));
    queueMicrotask(() => socket.room && this.#act(socket.room));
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
    // Saved before it is sent, and under its fingerprint: whichever tab's lock wins, its code is there.
    this.#storage.setItem(codeKey(id, board, print), JSON.stringify(secret));
    return this.#socket.send("lock", { board, fingerprint: print });
  }

  /**
   * The code that this device holds for a board.
   * @param {number} board
   * @returns {Secret | null}
   */
  secret(board) {
    const room = this.#socket.room;
    if (!room) return null;
    return JSON.parse(
      this.#storage.getItem(codeKey(room.id, board, room.boards[board - 1]?.fingerprint)) ?? "null",
    );
  }

  /** @param {Room} room */
  #act(room) {
    if (room.settings.keeper !== "device" || !room.you) return;
    for (const owed of room.owed) {
      if (owed.seat !== room.you) continue;
      this.#once(`${owed.step} ${owed.board} ${owed.number}`, () => this.#perform(room, owed));
    }
    if (room.settings.mode === "race" && room.status === "playing") this.#revealEarly(room);
    if (room.status !== "finished") return;
    for (const board of room.boards) {
      if (board.breaker !== room.you)
        this.#storage.removeItem(codeKey(room.id, board.board, board.fingerprint));
    }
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

  /** @param {Room} room */
  #revealEarly({ boards, you }) {
    const [mine, theirs] = boards[0].breaker === you ? boards : [boards[1], boards[0]];
    if (mine.status !== "ended" || theirs.status !== "open") return;
    this.#once("early reveal", async () => {
      await this.#socket.send("reveal", { board: theirs.board, ...this.#held(theirs.board) });
      this.relieved = true;
      this.emit("revealed", theirs.board);
    });
  }

  /** @param {number} board */
  #held(board) {
    const secret = this.secret(board);
    if (!secret) throw localError("code_missing", "This device does not hold the code that you locked.");
    return secret;
  }

  /** @param {string} name @param {() => Promise<void>} step */
  #once(name, step) {
    if (this.#begun.has(name)) return;
    this.#begun.add(name);
    step().catch((error) => {
      if (OVERTAKEN.includes(error.code)) return;
      this.emit("error", error);
      // Nobody else will take this step, and missing it loses the game.
      if (error.status !== 500) return;
      this.#begun.delete(name);
      setTimeout(() => this.#socket.room && this.#act(this.#socket.room), backOff(3));
    });
  }
}

/** @type {(roomId: string, board: number, print: string | null) => string} */
const codeKey = (roomId, board, print) => `mastermind.v1.code.${roomId}.${board}.${print}`;

// ---- Checking a game ------------------------------------------------------------------------------------

/** Notes each fingerprint and answer as first seen, so that nobody, the server included, can change them. */
export class Witness {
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
    if (socket.room) this.#note(socket.room);
  }

  /**
   * Check a finished room's codes and answers. Its verdict is not consulted.
   * @param {Room} room
   * @returns {Audit}
   */
  check(room) {
    const { rules, boards } = this.#note(room);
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
    return { ...audit, fair: audit.problems.length === 0 };
  }

  /** @param {Room} room */
  #note(room) {
    const key = Witness.PREFIX + room.id;
    /** @type {Notes} */
    const notes = JSON.parse(this.#storage.getItem(key) ?? "null") ?? {
      rules: room.settings.rules,
      boards: {},
    };
    if (room.boards.length === 0) return notes;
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
