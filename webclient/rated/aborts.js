// A rated race is called off if a player gives it up before their first guess.

import { SEATS, who } from "../core/words.js";

/** @import { Room, Side } from "../mastermind-types.js" */

export const FIRST_GUESS_SECONDS = 20;

/** @param {Room} room */
export const isAborted = (room) => room.verdict?.reason === "aborted";

/** @type {(room: Room, seat: Side) => boolean} */
const hasNotGuessed = ({ boards }, seat) =>
  boards.some(({ breaker, guesses }) => breaker === seat && guesses.length === 0);

/**
 * Whether the race would be called off if this seat gave up now.
 * @type {(room: Room, seat: Side) => boolean}
 */
export const wouldAbort = (room, seat) => room.rated && room.edition >= 3 && hasNotGuessed(room, seat);

/** @type {(room: Room, seat: Side) => boolean} */
export const causedAbort = (room, seat) =>
  isAborted(room) && Boolean(room.verdict?.faults.some((fault) => fault.seat === seat));

/** Who caused it, and how. @param {Room} room */
export function abortStory(room) {
  // A player who has guessed may run out of time at the same moment.
  const faults = (room.verdict?.faults ?? []).filter(({ seat }) => hasNotGuessed(room, seat));
  const late = SEATS.filter((seat) =>
    faults.some((fault) => fault.seat === seat && fault.kind === "timeout"),
  );
  if (late.length === 2) return `Neither ${room.you ? "of you" : "player"} made a first guess in time.`;
  if (late.length === 1)
    return `${who(room, late[0])} made no guess in the first ${FIRST_GUESS_SECONDS} seconds.`;
  return `${who(room, faults[0].seat)} left before making a guess.`;
}

export const ABORT_LIMIT_WORDS =
  "Miss or leave three in an hour, and you must wait five minutes for the next.";
