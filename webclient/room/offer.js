// Withdraws a rematch offer when the player looks away, so that a timed game cannot start without them.

import { hasLongTurns } from "./settings.js";

/** The same time for which the server keeps an offer after the player has left the room. */
const LAPSE_MS = 60_000;

/** @param {import("../mastermind-types.js").Room} room */
export const hasLapsingOffer = ({ rematch, you, settings }) =>
  Boolean(you && !rematch.code && rematch.offered.includes(you)) && !hasLongTurns(settings);

/**
 * A hidden tab keeps its socket, so the server cannot tell that the player is away.
 * @param {import("./visit.js").Visit} visit
 * @param {AbortSignal} signal
 */
export function withdrawOfferWhenHidden(visit, signal) {
  let timer = 0;
  const withdraw = () => hasLapsingOffer(visit.room) && visit.send("leave");
  const checkVisibility = () => {
    clearTimeout(timer);
    if (document.hidden) timer = setTimeout(withdraw, LAPSE_MS);
  };
  document.addEventListener("visibilitychange", checkVisibility, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
