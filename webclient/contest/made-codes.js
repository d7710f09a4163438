// The codes of this browser's challenges. The server shows one to nobody, its maker included, until the end.

import { recall, remember } from "../core/storage.js";

/** @import { PegColor } from "../mastermind-types.js" */

/** As many as a player may have open. */
const MOST_KEPT = 50;

/** @returns {[string, PegColor[]][]} Oldest first. */
const stored = () => recall("challenges") ?? [];

/** @param {string} challenge */
export const madeCode = (challenge) => new Map(stored()).get(challenge);

/** @param {string} challenge @param {PegColor[]} pegs */
export const keepMadeCode = (challenge, pegs) =>
  remember("challenges", [...stored(), [challenge, pegs]].slice(-MOST_KEPT));
