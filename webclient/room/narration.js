// Tells screen readers what others see happen.

import { announce } from "../core/notices.js";
import { answerWords, capitalised, pegWords, whose } from "../core/words.js";
import { resultWords } from "./verdict.js";

/** @import { Answer, Event, Room } from "../mastermind-types.js" */

/** @type {(room: Room, event: Event) => void} */
export function narrate(room, event) {
  if (event.type !== "guess.answered") return;
  const breaker = room.boards[event.board - 1]?.breaker;
  if (breaker) {
    const guess = `${capitalised(whose(room, breaker))} guess ${event.number}`;
    // A racer has their own board to think about: the other's pegs would only be noise.
    const pegs =
      room.you && room.settings.mode === "race" ? "" : `${pegWords(event.pegs, room.settings.rules)}: `;
    announce(`${guess}: ${pegs}${answerWords(/** @type {Answer} */ (event), room.settings.rules)}.`);
  }
}

/** @param {Room} room */
export function narrateResult(room) {
  const { headline, detail } = resultWords(room);
  announce(`${headline} ${detail}`);
}
