// When this browser last showed each finished game and each contest, so that Home can tell what is news.

import { recall, remember } from "../core/storage.js";

/** @import { Contest, Room } from "../mastermind-types.js" */

/** As long as the server keeps a notification. */
const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

/** The server's time for each code. @returns {Record<string, number>} */
export const lastSeen = () => recall("seen") ?? {};

/** @param {...Room} rooms */
export const noteSeen = (...rooms) => note(rooms.filter(({ status, you }) => status === "finished" && you));

/** A challenge has news before it ends, too. @param {...Contest} contests */
export const noteSeenContests = (...contests) => note(contests);

/** @param {{code: string, server_time: string}[]} mine */
function note(mine) {
  if (mine.length === 0) return;
  const oldest = Date.parse(mine[0].server_time) - KEEP_MS;
  const seen = Object.fromEntries(Object.entries(lastSeen()).filter(([, at]) => at > oldest));
  for (const { code, server_time } of mine) seen[code] = Math.max(seen[code] ?? 0, Date.parse(server_time));
  remember("seen", seen);
}
