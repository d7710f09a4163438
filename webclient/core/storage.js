// What this browser remembers.

import { memoryStore, Witness } from "../mastermind.js";

const KEEP_GAMES_MS = 60 * 24 * 60 * 60 * 1000;

/** Browsers that block storage throw on any access; the game then lasts as long as the tab. */
function openStorage() {
  try {
    localStorage.setItem("mastermind.v1.probe", "");
    localStorage.removeItem("mastermind.v1.probe");
    return localStorage;
  } catch {
    return memoryStore();
  }
}

export const storage = openStorage();

/** Undefined if nothing is stored. @param {string} name @returns {any} */
export function recall(name) {
  return parse(storage.getItem(`mastermind.v1.${name}`));
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  storage.setItem(`mastermind.v1.${name}`, JSON.stringify(value));
}

/** Deletes the Witness's notes on old games, which would otherwise pile up for ever. */
export function forgetOldGames() {
  for (const key of Object.keys(storage).filter((name) => name.startsWith(Witness.PREFIX))) {
    if (!(parse(storage.getItem(key))?.saved > Date.now() - KEEP_GAMES_MS)) storage.removeItem(key);
  }
}

/** @param {string | null} text */
function parse(text) {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}
