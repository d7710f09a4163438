// A rematch offer in a live game must not stand while its maker is not looking.

import { hasLongTurns } from "./settings.js";

/** As long as the server lets an offer stand once its maker has left the room. */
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
  const look = () => {
    clearTimeout(timer);
    if (document.hidden) timer = setTimeout(withdraw, LAPSE_MS);
  };
  document.addEventListener("visibilitychange", look, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
