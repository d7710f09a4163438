// Colours, scoring, random codes and fingerprints.

import { sha256 } from "./hashing.js";

/** @import { Answer, PegColor, RuleSet, Secret } from "../mastermind-types.js" */

export const HOLES = 4;

/** @type {(rules: RuleSet) => PegColor[]} */
export function colorsFor(rules) {
  /** @type {PegColor[]} */
  const colors = ["red", "orange", "yellow", "green", "blue", "pink"];
  return rules === "advanced" ? [...colors, "blank"] : colors;
}

/** @type {(pegs: PegColor[], rules: RuleSet) => boolean} */
export function isLegal(pegs, rules) {
  const colors = colorsFor(rules);
  if (pegs.length !== HOLES || !pegs.every((peg) => colors.includes(peg))) return false;
  return rules !== "distinct" || new Set(pegs).size === HOLES;
}

/** @type {(rules: RuleSet) => PegColor[][]} */
export function allCodes(rules) {
  /** @type {PegColor[][]} */
  let codes = [[]];
  for (let hole = 0; hole < HOLES; hole++) {
    codes = codes.flatMap((code) => colorsFor(rules).map((color) => [...code, color]));
  }
  return codes.filter((code) => isLegal(code, rules));
}

/** @type {(secret: PegColor[], guess: PegColor[]) => Answer} */
export function score(secret, guess) {
  const black = secret.filter((peg, hole) => peg === guess[hole]).length;
  /** @type {(pegs: PegColor[], color: PegColor) => number} */
  const count = (pegs, color) => pegs.filter((peg) => peg === color).length;
  let shared = 0;
  for (const color of new Set(guess)) shared += Math.min(count(secret, color), count(guess, color));
  return { black, white: shared - black };
}

/**
 * Whether `code` is consistent with a guess and the answer that it got.
 * @type {(code: PegColor[], row: {pegs: PegColor[], black: number | null, white: number | null}) => boolean}
 */
export function fits(code, row) {
  const { black, white } = score(code, row.pegs);
  return black === row.black && white === row.white;
}

/** @type {(rules: RuleSet) => PegColor[]} */
export function randomCode(rules) {
  const codes = allCodes(rules);
  for (;;) {
    // Drawing again, rather than taking a remainder, keeps every code equally likely.
    const index = crypto.getRandomValues(new Uint16Array(1))[0] >> 4;
    if (index < codes.length) return codes[index];
  }
}

/** @type {(roomId: string, board: number, secret: Secret) => string} */
export function fingerprint(roomId, board, { pegs, salt }) {
  return sha256(`mastermind.v1|${roomId}|${board}|${pegs.join(",")}|${salt}`);
}
