// Where codes and notes are kept by default.

/** @import { Store } from "../mastermind-types.js" */

/** A stand-in for `localStorage` that lasts as long as the process. @returns {Store} */
export function memoryStore() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}
