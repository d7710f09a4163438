// Coloured pegs, and the black and white keys that answer them. The style sheet draws each colour's symbol.

import { h } from "../core/dom.js";
import { answerWords, pegWords } from "../core/words.js";
import { HOLES } from "../mastermind.js";

/** @import { PegColor } from "../mastermind-types.js" */

/** @template T @param {(hole: number) => T} make */
export const perHole = (make) => Array.from({ length: HOLES }, (_, hole) => make(hole));

/** Null draws an empty hole. @type {(color: PegColor | null, hole?: number) => HTMLElement} */
export const peg = (color, hole = 0) =>
  color
    ? h("span.peg", { key: color, class: color, vars: { order: hole } })
    : h("span.hole", { key: "hole" });

/** @type {(pegs: PegColor[]) => HTMLElement} */
export const code = (pegs) => h("span.code", { role: "img", "aria-label": pegWords(pegs) }, pegs.map(peg));

export const emptyCode = () =>
  h(
    "span.code",
    null,
    perHole(() => peg(null)),
  );

export const hiddenCode = () =>
  h(
    "span.code",
    { role: "img", "aria-label": "hidden" },
    perHole(() => h("span.peg.covered", null, "?")),
  );

/** @param {{black: number | null, white: number | null}} [answer] Nulls while the answer is awaited. */
export function keys(answer) {
  const [black, white] = [answer?.black ?? 0, answer?.white ?? 0];
  const pins = perHole((hole) => {
    const kind = hole < black ? "black" : hole < black + white && "white";
    return h("span.key", { key: kind, class: kind, vars: { order: hole } });
  });
  if (!answer) return h("span.keys.unused", null, pins);
  const awaited = answer.black === null;
  const label = awaited ? "waiting for the answer" : answerWords({ black, white });
  return h("span.keys", { class: awaited && "awaited", role: "img", "aria-label": label }, pins);
}
