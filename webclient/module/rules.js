// Colours, scoring, random codes and fingerprints.

import { sha256 } from "./hashing.js";
import { RULE_SETS } from "./rule-sets.js";

/** @import { Answer, PegColor, RuleSet, Secret } from "../mastermind-types.js" */

/** @type {(rules: RuleSet) => PegColor[]} */
export const colorsFor = (rules) => [...RULE_SETS[rules].colors];

/** @type {(pegs: PegColor[], rules: RuleSet) => boolean} */
export function isLegal(pegs, rules) {
  const { holes, colors, repeats } = RULE_SETS[rules];
  if (pegs.length !== holes || !pegs.every((peg) => colors.includes(peg))) return false;
  return repeats || new Set(pegs).size === holes;
}

/** @type {(rules: RuleSet) => PegColor[][]} */
export function allCodes(rules) {
  const { holes, colors } = RULE_SETS[rules];
  /** @type {PegColor[][]} */
  let codes = [[]];
  for (let hole = 0; hole < holes; hole++) {
    codes = codes.flatMap((code) => colors.map((color) => [...code, color]));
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
  const { holes, colors } = RULE_SETS[rules];
  for (;;) {
    // Drawing again, rather than taking a remainder, keeps every code equally likely.
    const bytes = [...crypto.getRandomValues(new Uint8Array(holes))];
    const drawn = bytes.filter((byte) => byte < 256 - (256 % colors.length));
    const code = drawn.map((byte) => colors[byte % colors.length]);
    if (isLegal(code, rules)) return code;
  }
}

/** @type {(roomId: string, board: number, secret: Secret) => string} */
export function fingerprint(roomId, board, { pegs, salt }) {
  return sha256(`mastermind.v1|${roomId}|${board}|${pegs.join(",")}|${salt}`);
}
