// Stores a keeper's secret codes.

/** @import { Secret, Store } from "../mastermind-types.js" */

const RETIRED_KEY = "mastermind.v1.spent";
const MAX_RETIRED = 20;

/** A code's key includes its fingerprint, so two tabs that lock one board keep each other's codes intact. */
export class Codes {
  #storage;

  /** @param {Store} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @type {(roomId: string, board: number, hash: string, secret: Secret) => void} */
  save(roomId, board, hash, secret) {
    this.#storage.setItem(codeKey(roomId, board, hash), JSON.stringify(secret));
  }

  /** @type {(roomId: string, board: number, hash: string | null) => Secret | null} */
  find(roomId, board, hash) {
    const key = codeKey(roomId, board, hash);
    return this.#read(key) ?? new Map(this.#read(RETIRED_KEY)).get(key) ?? null;
  }

  /**
   * Move a finished game's code to a short list of recent ones, in case a restored backup reopens the game.
   * @type {(roomId: string, board: number, hash: string | null) => void}
   */
  retire(roomId, board, hash) {
    const key = codeKey(roomId, board, hash);
    const secret = this.#read(key);
    if (!secret) return;
    const retired = [...(this.#read(RETIRED_KEY) ?? []), [key, secret]];
    this.#storage.setItem(RETIRED_KEY, JSON.stringify(retired.slice(-MAX_RETIRED)));
    this.#storage.removeItem(key);
  }

  /** @param {string} key */
  #read(key) {
    return JSON.parse(this.#storage.getItem(key) ?? "null");
  }
}

/** @type {(roomId: string, board: number, hash: string | null) => string} */
const codeKey = (roomId, board, hash) => `mastermind.v1.code.${roomId}.${board}.${hash}`;
