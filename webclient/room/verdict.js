// The server's verdict, in plain words.

import { answerWords, capitalised, guessCount, nameOf, otherSeat, who, whose } from "../core/words.js";

/** @import { Problem, Room, SeatName, Verdict } from "../mastermind-types.js" */

/** @type {(room: Room, verdict: Verdict) => {headline: string, detail: string, won: boolean}} */
export function verdictWords(room, verdict) {
  const { winner, reason } = verdict;
  if (!winner) {
    const headline = reason === "draw" ? "It’s a draw" : "No result";
    return { headline, detail: noWinner(room, verdict), won: false };
  }
  const won = winner === room.you;
  return {
    headline: won ? "You win!" : `${nameOf(room, winner)} wins`,
    detail: whyWon(room, verdict, winner),
    won,
  };
}

/** @type {(room: Room, verdict: Verdict) => string} */
function noWinner(room, { reason }) {
  if (reason === "ruling") return "Staff looked at this game and ruled that nobody won.";
  if (reason === "void") return "Neither player finished the game properly, so it does not count.";
  if (room.settings.mode === "match") return "The scores are level.";
  return room.boards.some(({ cracked }) => cracked)
    ? "The same guesses, in the very same time."
    : "Neither code was cracked.";
}

/** @type {(room: Room, verdict: Verdict, winner: SeatName) => string} */
function whyWon(room, { reason, scores }, winner) {
  const loser = otherSeat(winner);
  const [best, other] = [winner, loser].map((seat) => room.boards.find(({ breaker }) => breaker === seat));
  const lead = ((other?.clock_ms ?? 0) - (best?.clock_ms ?? 0)) / 1000;
  const margin = `${lead.toFixed(lead < 1 ? 3 : 1)} seconds`;
  const guesses = guessCount(scores[winner][0] ?? 0);
  const against = other?.cracked ? `, against ${scores[loser][0]}` : "";
  const measure = room.settings.scoring === "total" ? "total" : "round";
  /** @type {Record<string, string>} */
  const reasons = {
    fewer_guesses: `${who(room, winner)} cracked the code in ${guesses}${against}.`,
    faster: `Both codes fell in ${guesses}, but ${whose(room, winner)} clock was ${margin} faster.`,
    lower_score: `${who(room, winner)} had the better ${measure}, with fewer guesses.`,
    cheating: `${who(room, loser)} did not play fair, and so lost the game.`,
    no_reveal: `${who(room, loser)} never revealed the code, so its answers could not be checked.`,
    resigned: `${who(room, loser)} resigned.`,
    timeout: `${who(room, loser)} ran out of time.`,
    ruling: "Staff looked at this game and changed the result.",
  };
  return reasons[reason] ?? "";
}

/** What a maker did wrong. @type {(room: Room, maker: SeatName, problem: Problem) => string} */
export function problemWords(room, maker, { kind, number, claimed, actual }) {
  const owner = capitalised(whose(room, maker));
  const keeper = room.settings.keeper === "server" ? "The server" : `${owner} device`;
  if (kind === "false_answer" && claimed && actual) {
    return `${keeper} answered guess ${number} with ${answerWords(claimed)}. The true answer was ${answerWords(actual)}.`;
  }
  /** @type {Record<string, string>} */
  const kinds = {
    impossible_answer: `${keeper} gave answers that no code could give, as of guess ${number}.`,
    fingerprint_mismatch: `${keeper} revealed a code that is not the one it locked at the start.`,
    illegal_code: `${keeper} used a code that the rules forbid.`,
    no_reveal: `${keeper} never revealed its code, so its answers could not be checked.`,
    record_changed: "The server’s record of a fingerprint or an answer is not what this device saw earlier.",
  };
  return kinds[kind] ?? "";
}
