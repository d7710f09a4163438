// When this browser last showed each finished game, so that Home can tell what is news.

import { recall, remember } from "../core/storage.js";

/** @import { Room } from "../mastermind-types.js" */

/** As long as the server keeps a notification. */
const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

/** The server's time for each room code. @returns {Record<string, number>} */
export const lastSeen = () => recall("seen") ?? {};

/** @param {...Room} rooms */
export function noteSeen(...rooms) {
  const mine = rooms.filter(({ status, you }) => status === "finished" && you);
  if (mine.length === 0) return;
  const oldest = Date.parse(mine[0].server_time) - KEEP_MS;
  const seen = Object.fromEntries(Object.entries(lastSeen()).filter(([, at]) => at > oldest));
  for (const { code, server_time } of mine) seen[code] = Math.max(seen[code] ?? 0, Date.parse(server_time));
  remember("seen", seen);
}
