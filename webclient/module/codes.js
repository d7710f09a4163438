// A keeper's codes, in storage.

/** @import { Secret, Store } from "../mastermind-types.js" */

const SPENT_KEY = "mastermind.v1.spent";
const SPENT_KEPT = 20;

/** Each code is filed under its fingerprint: whichever tab's lock wins, its code is there. */
export class Codes {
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
