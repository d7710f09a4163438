// Holds this player's codes, and answers and reveals by itself.

import { Codes } from "./codes.js";
import { Emitter } from "./emitter.js";
import { ApiError, backOff, localError } from "./errors.js";
import { randomHex } from "./hashing.js";
import { fingerprint, isLegal, randomCode, score } from "./rules.js";
import { memoryStore } from "./store.js";

/** @import { Owed, PegColor, Room, Secret, Store } from "../mastermind-types.js" */
/** @import { RoomSocket } from "./socket.js" */

/** Refusals that mean the game has moved on, or that another tab took the step first. */
const OVERTAKEN = ["not_owed", "wrong_status", "conflict", "closed", "rewound"];
/** Once the socket is closed nothing says that the game is over, so retries need an end of their own. */
const MOST_FAILURES_ONCE_CLOSED = 100;

/**
 * Plays the maker's part: locks a random code in a race, answers guesses, and reveals.
 * @extends {Emitter<{error: ApiError, revealed: number}>}
 */
export class Keeper extends Emitter {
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
   * @param {PegColor[]} pegs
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
