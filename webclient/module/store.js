// The default storage of a Keeper and a Witness.

/** @import { Store } from "../mastermind-types.js" */

/** Works like `localStorage`, but only in memory. @returns {Store} */
export function memoryStore() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}
