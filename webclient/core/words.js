// Numbers, times and game terms, as players read them.

/** @import { Answer, Color, Room, Rules, SeatName } from "../mastermind-types.js" */

/** @type {Record<Rules, {label: string, summary: string}>} */
export const RULES = {
  distinct: { label: "No repeats", summary: "Six colours, none used twice." },
  classic: { label: "Classic", summary: "Six colours, and they may repeat." },
  advanced: { label: "Advanced", summary: "Colours may repeat, and blank is a seventh." },
};

/** @type {[Rules, string][]} */
export const RULE_CHOICES = Object.entries(RULES).map(([name, { label }]) => [
  /** @type {Rules} */ (name),
  label,
]);

/** @type {SeatName[]} */
export const SEATS = ["host", "guest"];

export const numeral = (/** @type {number} */ value) => value.toLocaleString("en-GB");

/** @type {(amount: number, one: string, many?: string) => string} */
export const count = (amount, one, many = `${one}s`) => `${numeral(amount)} ${amount === 1 ? one : many}`;

export const guessCount = (/** @type {number} */ amount) => count(amount, "guess", "guesses");

export const listOf = (/** @type {unknown[]} */ items) =>
  new Intl.ListFormat("en-GB").format(items.map(String));

export const capitalised = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);

export const pegWords = (/** @type {Color[]} */ pegs) => pegs.join(", ");

export const answerWords = (/** @type {Answer} */ { black, white }) => `${black} black, ${white} white`;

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

/** @type {(seat: SeatName) => SeatName} */
export const otherSeat = (seat) => (seat === "host" ? "guest" : "host");

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** A name that is safe inside a sentence: one written right to left would reorder its neighbours. */
export function nameOf(/** @type {Room} */ room, /** @type {SeatName} */ seat) {
  const name = room.players[seat]?.name ?? capitalised(seat);
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** "You", or the name. @type {(room: Room, seat: SeatName) => string} */
export const who = (room, seat) => (seat === room.you ? "You" : nameOf(room, seat));

/** "your", or the name's possessive. @type {(room: Room, seat: SeatName) => string} */
export const whose = (room, seat) => (seat === room.you ? "your" : `${nameOf(room, seat)}’s`);
