// A contest, as players read it.

import { clock, count, duration, guessCount, inSentence, roughly, RULES } from "../core/words.js";

/** @import { Contest, ContestStanding } from "../mastermind-types.js" */

const HOUR_MS = 3_600_000;
const ORDINALS = new Intl.PluralRules("en-GB", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {Contest} contest */
export const kindOf = ({ settings }) => (settings.host_codes ? "challenge" : "contest");

/** @param {Contest} contest */
export const titleOf = (contest) =>
  contest.title ? inSentence(contest.title) : `${inSentence(contest.host.name)}’s ${kindOf(contest)}`;

/** As "3rd". @param {number} rank */
export const ordinal = (rank) => `${rank}${SUFFIXES[ORDINALS.select(rank)]}`;

/** @type {(contest: Contest, now: number) => string} */
export function timeLeft({ ends_at }, now) {
  const left = Date.parse(ends_at ?? "") - now;
  // A challenge that was made a moment ago should say "7 days", not 6.
  return left > 2 * HOUR_MS ? roughly(left + HOUR_MS / 2) : clock(left + 999);
}

/** @param {Contest} contest */
export const factsOf = ({ settings }) => [
  count(settings.boards, settings.host_codes ? "code" : "board"),
  RULES[settings.rules].label,
  guessCount(settings.guess_limit),
  duration(settings.seconds),
];

/** @param {ContestStanding} standing */
export const effortWords = ({ cracked, guesses, time_ms }) =>
  cracked > 0 ? `${guessCount(guesses)} · ${clock(time_ms)}` : "";

/** @param {number} skill Guesses lost on a board. */
export const skillWords = (skill) => (skill < 0.005 ? "Perfect" : `−${skill.toFixed(2)}`);

/** What `conflict` means from a request that opens a contest. */
export const TOO_MANY_CONTESTS = {
  conflict: "You have as many open contests and challenges as a player can. End one, and try again.",
};
