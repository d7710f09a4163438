// One line that says what the game is waiting for.

import { h } from "../core/dom.js";
import { nameOf, otherSeat, who, whose } from "../core/words.js";
import { code } from "../parts/pegs.js";
import { FIRST_GUESS_SECONDS, wouldAbort } from "../rated/aborts.js";
import { isAutomatic, timeLeft } from "./away.js";
import { currentBoard } from "./players.js";

/** @import { Owed, Room } from "../mastermind-types.js" */
/** @import { Visit } from "./visit.js" */

const WARN_FROM_MS = 30_000;

/** @param {Visit} visit */
export function prompt(visit) {
  const { room, socket } = visit;
  const owed = mostPressing(room);
  const left = owed ? Date.parse(owed.deadline) - socket.now() : Infinity;
  const isUrgent = left < Math.min(WARN_FROM_MS, room.settings.turn_seconds * 500);
  // The server is slow to notice a dead phone, so any wait for the opponent has its timer.
  const isWaiting = owed && room.you && owed.seat !== room.you && !isAutomatic(room, owed);
  const isTimed = owed && (isUrgent || isWaiting) && visit.countdown === 0 && !visit.absences.has(owed.seat);
  // The time stays outside the live region, which would otherwise be read out every second.
  return h(
    "p.prompt",
    null,
    h("span", { role: "status" }, owed ? describe(visit, owed) : "That’s the game."),
    isTimed &&
      h("b.time-left", { class: isUrgent && "urgent", role: "timer" }, `${timeLeft(socket, owed)} left`),
  );
}

/**
 * The viewer's own guess if it is owed, else the step that their board waits for, else any owed step.
 * @param {Room} room
 */
function mostPressing({ owed, you, boards }) {
  return (
    owed.find(({ seat, step }) => seat === you && step === "guess") ??
    owed.find(({ board }) => boards[board - 1].breaker === you) ??
    owed.at(0)
  );
}

/** @type {(visit: Visit, owed: Owed) => string} */
function describe(visit, owed) {
  const { room } = visit;
  const isRace = room.settings.mode === "race";
  if (owed.step === "reveal") return `Checking ${whose(room, owed.seat)} code…`;
  if (owed.step === "lock") return isRace ? "Locking the codes…" : lockWords(room, owed);
  if (visit.countdown > 0) return readyWords(room);
  const { breaker } = room.boards[owed.board - 1];
  if (breaker === room.you) {
    if (owed.step === "answer") return `Waiting for ${whose(room, owed.seat)} device to answer…`;
    return yourTurn(room, owed);
  }
  if (!isRace) return `${nameOf(room, breaker)} is breaking ${whose(room, otherSeat(breaker))} code.`;
  if (!room.you) return "You are watching this race.";
  return `${nameOf(room, breaker)} is still going.${visit.keeper.relieved ? " You can put your device down." : ""}`;
}

/** @param {Room} room */
function readyWords(room) {
  if (room.quick_match && !room.rated)
    return "Get ready… Not rated, as you two have met three times in 24 hours.";
  return room.you && wouldAbort(room, room.you)
    ? `Get ready… You have ${FIRST_GUESS_SECONDS} seconds for your first guess.`
    : "Get ready…";
}

/** @type {(room: Room, owed: Owed) => string} */
const lockWords = (room, { seat }) =>
  seat === room.you ? "Your turn to make a code." : `${nameOf(room, seat)} is making a code…`;

/** @type {(room: Room, owed: Owed) => string} */
function yourTurn(room, { number, seat }) {
  const rival = room.settings.mode === "race" && room.boards.find((board) => board.breaker !== seat);
  if (wouldAbort(room, seat)) return `Guess 1 of ${room.settings.guess_limit}. Be quick, or the race is off.`;
  if (rival && rival.cracked)
    return `${nameOf(room, rival.breaker)} cracked it in ${rival.guesses.length}. This is your guess ${number}.`;
  return number === room.settings.guess_limit
    ? "Last guess!"
    : `Guess ${number} of ${room.settings.guess_limit}`;
}

/** How the last board of a match went, until the next one is under way. @param {Room} room */
export function recap(room) {
  const current = currentBoard(room);
  const last = room.boards[current.board - 2];
  if (room.settings.mode !== "match" || !last?.secret || current.guesses.length > 0) return null;
  const outcome = last.cracked ? `cracked it in ${last.guesses.length}` : "ran out of guesses";
  return h(
    "p.recap",
    null,
    code(last.secret, room.settings.rules),
    h("span", null, `${who(room, last.breaker)} ${outcome}.`),
  );
}
