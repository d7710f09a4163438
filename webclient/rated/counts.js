// How many players are waiting for a quick match, and how many are playing one.

import { redraw } from "../core/render.js";
import { client } from "../core/session.js";
import { numeral } from "../core/words.js";

/** @import { QueueCounts } from "../mastermind-types.js" */

const POLL_MS = 5000;

/**
 * Keeps the counts fresh while the page is in sight.
 * @param {AbortSignal} signal
 * @returns {() => QueueCounts | null} Null while they cannot be read, since old ones would mislead.
 */
export function watchCounts(signal) {
  /** @type {QueueCounts | null} */
  let counts = null;
  async function read() {
    if (document.hidden || signal.aborted) return;
    counts = await client.queueCounts({ retry: false, timeout: POLL_MS }).catch(() => null);
    redraw();
  }
  const timer = setInterval(read, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", read, { signal });
  read();
  return () => counts;
}

/** @type {(waiting: number, playing: number) => string} */
export const countWords = (waiting, playing) =>
  `${numeral(waiting)}\u00a0waiting · ${numeral(playing)}\u00a0playing`;
