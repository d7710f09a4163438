// Numbers, times and game terms, as players read them.

import { RULE_SETS } from "../mastermind.js";

/** @import { Answer, PegColor, Room, RuleSet, Side } from "../mastermind-types.js" */

/** @type {Record<RuleSet, {label: string, summary: string}>} */
export const RULES = {
  distinct: { label: "No repeats", summary: "Six colours, none used twice." },
  classic: { label: "Classic", summary: "Six colours, and they may repeat." },
  advanced: { label: "Advanced", summary: "Colours may repeat, and blank is a seventh." },
  kids: { label: "Kids", summary: "Only three pegs. Six colours, and they may repeat." },
  eight: { label: "Eight colours", summary: "Eight colours, and they may repeat." },
  bulls: { label: "Bulls and Cows", summary: "Four digits from 0 to 9, none used twice." },
  super: { label: "Super", summary: "Five pegs. Eight colours, and they may repeat." },
};

/** @type {(isRated: boolean) => [RuleSet, string][]} */
const ruleChoices = (isRated) =>
  Object.values(RULE_SETS).flatMap(({ name, rated }) =>
    rated === isRated ? [[name, RULES[name].label]] : [],
  );

export const RATED_CHOICES = ruleChoices(true);
export const UNRATED_CHOICES = ruleChoices(false);

/** @type {Side[]} */
export const SEATS = ["host", "guest"];

export const numeral = (/** @type {number} */ value) => value.toLocaleString("en-GB");

/** As "+12" or "−12". @param {number} value */
export const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value)}`;

/** As "25 Dec", in any time zone. @param {string} date As "2026-12-25". */
export const calendarDay = (date) =>
  new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

/** @type {(amount: number, one: string, many?: string) => string} */
export const count = (amount, one, many = `${one}s`) => `${numeral(amount)} ${amount === 1 ? one : many}`;

export const guessCount = (/** @type {number} */ amount) => count(amount, "guess", "guesses");

export const listOf = (/** @type {unknown[]} */ items) =>
  new Intl.ListFormat("en-GB").format(items.map(String));

export const capitalised = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A colour's name, or the digit that stands for it. @type {(color: PegColor, rules: RuleSet) => string} */
export function pegWord(color, rules) {
  const { digits, colors } = RULE_SETS[rules];
  return digits && colors.includes(color) ? String(colors.indexOf(color)) : color;
}

/** @type {(pegs: PegColor[], rules: RuleSet) => string} */
export const pegWords = (pegs, rules) => pegs.map((color) => pegWord(color, rules)).join(", ");

/** @type {(answer: Answer, rules: RuleSet) => string} */
export const answerWords = ({ black, white }, rules) =>
  RULE_SETS[rules].digits
    ? `${count(black, "bull")}, ${count(white, "cow")}`
    : `${black} black, ${white} white`;

const COLOR_TERMS = {
  peg: "peg",
  color: "colour",
  hole: "hole",
  keys: "keys",
  black: "Black",
  white: "White",
};
const DIGIT_TERMS = {
  peg: "digit",
  color: "digit",
  hole: "place",
  keys: "answers",
  black: "Bull",
  white: "Cow",
};

/** What the parts of the game are called. @param {RuleSet} rules */
export const termsOf = (rules) => (RULE_SETS[rules].digits ? DIGIT_TERMS : COLOR_TERMS);

/** As "4:07", or "1:04:07". @param {number} ms */
export function clock(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const pad = (/** @type {number} */ value) => String(value).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** As "5 min", in the largest unit that fits exactly. @param {number} seconds */
export function duration(seconds) {
  if (seconds % 86_400 === 0) return count(seconds / 86_400, "day");
  if (seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** @type {(seat: Side) => Side} */
export const otherSeat = (seat) => (seat === "host" ? "guest" : "host");

/** As "5 minutes ago", or a date after a week. @param {string} instant */
export function ago(instant) {
  const minutes = Math.floor((Date.now() - Date.parse(instant)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 7 * 24 * 60) return `${roughly(minutes * 60_000)} ago`;
  return new Date(instant).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

/** As "3 hours", rounded down. @param {number} ms */
export function roughly(ms) {
  const unit = [86_400, 3600, 60].find((seconds) => ms >= seconds * 1000);
  return unit ? duration(Math.floor(ms / 1000 / unit) * unit) : "under 1 min";
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const VISIBLE = /[^\s\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

/**
 * Makes a name safe to show. An old stored one may be blank, or pile up combining marks.
 * @param {string} name
 */
export function legible(name, blank = "Unnamed player") {
  const tamed = name.replace(DIRECTION_CONTROLS, "").replace(/(\p{M}{5})[\p{M}\p{Cf}]+/gu, "$1");
  return VISIBLE.test(tamed) ? tamed : blank;
}

/** A name that is safe inside a sentence: one written right to left would reorder its neighbours. */
export function inSentence(/** @type {string} */ name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${legible(name)}\u2069` : legible(name);
}

/** @type {(room: Room, seat: Side) => string} */
export const nameOf = (room, seat) => inSentence(room.players[seat]?.name ?? capitalised(seat));

/** "You", or the name. @type {(room: Room, seat: Side) => string} */
export const who = (room, seat) => (seat === room.you ? "You" : nameOf(room, seat));

/** "your", or the name's possessive. @type {(room: Room, seat: Side) => string} */
export const whose = (room, seat) => (seat === room.you ? "your" : `${nameOf(room, seat)}’s`);
