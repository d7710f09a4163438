// Holds this player's codes, and answers and reveals by itself.

import { Codes } from "./codes.js";
import { Emitter } from "./emitter.js";
import { ApiError, backOff, localError } from "./errors.js";
import { randomHex } from "./hashing.js";
import { fingerprint, isLegal, randomCode, score } from "./rules.js";
import { memoryStore } from "./store.js";

/** @import { Owed, PegColor, Room, Secret, Store } from "../mastermind-types.js" */
/** @import { RoomSocket } from "./socket.js" */

/** Error codes that are not reported: the game has moved on, or another tab took the step first. */
const HARMLESS_ERRORS = ["not_owed", "wrong_status", "conflict", "closed", "rewound"];
/** A closed socket cannot report that the game is over, so retries after that need a limit. */
const MAX_FAILURES_AFTER_CLOSE = 100;

/**
 * Plays the maker's part: locks a random code in a race, answers guesses, and reveals.
 * @extends {Emitter<{error: ApiError, revealed: number}>}
 */
export class Keeper extends Emitter {
  /** With turns longer than this, players cannot be expected to keep their device awake. */
  static LONG_TURN_SECONDS = 300;

  /** True once the server holds the code and answers in our place, so that this device may sleep. */
  relieved = false;

  #socket;
  #codes;
  #handOverLongTurns;
  #isAway = false;
  /**
   * The steps that were started, by name: a promise while one runs, and null once it is done.
   * @type {Map<string, Promise<void> | null>}
   */
  #steps = new Map();
  #failures = 0;
  /** The fingerprint of the latest lock sent for each board. @type {Map<number, string>} */
  #locks = new Map();
  /** The fingerprints of the codes that were handed over to the server. @type {Set<string>} */
  #handedOver = new Set();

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
    // After a reconnection, finished steps may be taken again: the server may have lost them, and the room
    // does not show whether it has an early reveal.
    socket.on("status", (status) => status === "online" && this.#forgetDoneSteps());
    queueMicrotask(() => this.#act());
  }

  /**
   * Lock in this player's code for a board, whether the device or the server keeps it.
   * @param {number} board
   * @param {PegColor[]} pegs
   */
  async lock(board, pegs) {
    const { id, settings } = await this.#socket.until();
    // The server sees only the fingerprint, so it would find an illegal code only at the end, as cheating.
    if (!isLegal(pegs, settings.rules)) {
      const detail = `${pegs.join(", ")} is not a code under ${settings.rules} rules.`;
      throw new ApiError({ status: 400, code: "invalid_pegs", detail });
    }
    if (settings.keeper === "server") return this.#socket.send("lock", { board, pegs });
    const secret = { pegs, salt: randomHex(32) };
    const hash = fingerprint(id, board, secret);
    this.#codes.save(id, board, hash, secret);
    this.#locks.set(board, hash);
    const locked = this.#socket.send("lock", { board, fingerprint: hash });
    this.#act();
    return locked.catch((error) => {
      if (this.#locks.get(board) === hash && error.code !== "closed") this.#locks.delete(board);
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

  /** Take each step that this player owes, and hand over or retire codes as the room requires. */
  #act() {
    const room = this.#socket.room;
    if (room?.settings.keeper !== "device" || !room.you) return;
    for (const owed of room.owed) {
      if (owed.seat !== room.you) continue;
      this.#startOnce(`${owed.step} ${owed.board} ${owed.number}`, () => this.#perform(room, owed));
    }
    const made = room.boards.filter(({ breaker }) => breaker !== room.you);
    for (const { board, fingerprint: hash, secret } of made) {
      if (room.status === "finished") this.#codes.retire(room.id, board, hash);
      else if (!secret) this.#revealEarly(room, board, hash ?? this.#locks.get(board));
    }
    const hashes = made.flatMap((board) => board.fingerprint ?? this.#locks.get(board.board) ?? []);
    this.relieved = this.#handedOver.has(hashes.at(-1) ?? "");
  }

  /** @param {Room} room @param {Owed} owed */
  async #perform({ settings, boards }, { step, board, number }) {
    if (step === "lock" && settings.mode === "race") await this.lock(board, randomCode(settings.rules));
    if (step === "reveal") await this.#socket.send("reveal", { board, ...this.#requireSecret(board) });
    if (step === "answer" && number) {
      const answer = score(this.#requireSecret(board).pegs, boards[board - 1].guesses[number - 1].pegs);
      await this.#socket.send("answer", { board, number, ...answer });
    }
  }

  /**
   * Hand a board's code to the server, if it is time. A player who is leaving sends it both ways: the socket is
   * faster, but only the REST request outlives the page.
   * @param {Room} room
   * @param {number} board
   * @param {string} [hash]
   */
  #revealEarly(room, board, hash) {
    const secret = hash && this.#codes.find(room.id, board, hash);
    if (!secret) return;
    const isLocked = Boolean(room.boards[board - 1].fingerprint);
    const isLong = this.#handOverLongTurns && room.settings.turn_seconds > Keeper.LONG_TURN_SECONDS;
    const isLeaving = this.#isAway || isLong;
    if (isLeaving && !this.#handedOver.has(hash)) {
      this.#startOnce(`post ${hash}`, async () => {
        // Until our lock is confirmed, the code goes in a `lock`. If another tab's lock won, a `reveal` of this
        // code would count as cheating.
        if (isLocked) await this.#socket.post("reveal", { board, ...secret });
        else await this.#socket.post("lock", { board, fingerprint: hash, ...secret });
        this.#markHandedOver(board, hash);
      });
    }
    if (isLocked && (isLeaving || this.#handedOver.has(hash) || shouldRevealUnasked(room, board))) {
      this.#startOnce(`send ${hash}`, async () => {
        await this.#socket.send("reveal", { board, ...secret });
        this.#markHandedOver(board, hash);
      });
    }
  }

  /** @param {number} board @param {string} hash */
  #markHandedOver(board, hash) {
    if (this.#handedOver.has(hash)) return;
    this.#handedOver.add(hash);
    this.#act();
    this.emit("revealed", board);
  }

  /** @param {number} board */
  #requireSecret(board) {
    const secret = this.secret(board);
    if (!secret) throw localError("code_missing", "This device does not hold the code that you locked.");
    return secret;
  }

  /**
   * Start a step, unless one of that name is running or done.
   * @param {string} name
   * @param {() => Promise<void>} step
   */
  #startOnce(name, step) {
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
    const isTemporary = error.code === "network" || error.status === 429 || error.status > 500;
    const hasGivenUp = this.#socket.status === "closed" && this.#failures >= MAX_FAILURES_AFTER_CLOSE;
    if (error.code === "rewound") this.#retryAfter(name, 0);
    // Even a 500 is retried, because a missed step loses the game.
    else if ((isTemporary || error.status === 500) && !hasGivenUp)
      this.#retryAfter(name, backOff(this.#failures++, error));
    else this.#steps.set(name, null);
    if (!isTemporary && !HARMLESS_ERRORS.includes(error.code)) this.emit("error", error);
  }

  /** @param {string} name @param {number} wait */
  #retryAfter(name, wait) {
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
 * Whether to reveal a code although that is not owed. It is so once this player has finished their own board in
 * a race, and once play has ended, when the server needs the code before it can name a certain winner.
 * @type {(room: Room, number: number) => boolean}
 */
function shouldRevealUnasked({ settings, status, boards, owed, you }, number) {
  if (status === "revealing") return !owed.some(({ board }) => board === number);
  return (
    settings.mode === "race" &&
    boards.every((board) => board.status === (board.breaker === you ? "ended" : "open"))
  );
}
