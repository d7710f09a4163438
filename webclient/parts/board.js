// A decoding board: the code under its shield, the guesses so far, and the rows still to play.

import { h } from "../core/dom.js";
import { HOLES } from "../mastermind.js";
import { icon } from "./icons.js";
import { code, emptyCode, hiddenCode, keys, peg } from "./pegs.js";

/** @import { PegColor } from "../mastermind-types.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{number: number, pegs: PegColor[], black: number | null, white: number | null}} Row */

/**
 * @param {{label: string, limit: number, guesses: Row[], secret: PegColor[] | null, draft?: Draft | null,
 *   kind?: string, key?: string | number}} options
 */
export function board({ label, limit, guesses, secret, draft, kind, key }) {
  const rows = Array.from({ length: limit }, (_, index) => {
    if (index < guesses.length)
      return playedRow(guesses[index], !draft && kind !== "rival" && index === guesses.length - 1);
    if (draft && index === guesses.length) return draftRow(draft, index + 1);
    if (draft?.next && index === guesses.length + 1) return typedAheadRow(draft.next, index + 1);
    return h("li.row.unplayed", { "aria-hidden": true }, rowNumber(index + 1), emptyCode(), keys());
  });
  const shield = h(
    "div.row.shield",
    null,
    h("span.unseen", null, "The code:"),
    h("span.number"),
    secret ? code(secret) : hiddenCode(),
    h("span.seal", null, icon("lock")),
  );
  const list = h("ol", { "aria-label": "Guesses" }, rows);
  return h("section.board", { key, class: kind, "aria-label": label, vars: { rows: limit } }, shield, list);
}

const rowNumber = (/** @type {number} */ number) => h("span.number", null, number);

/** @type {(guess: Row, isCurrent?: boolean) => HTMLElement} */
export function playedRow(guess, isCurrent = false) {
  const classes = [guess.black === HOLES && "cracked", isCurrent && "current"];
  return h("li.row.played", { class: classes }, rowNumber(guess.number), code(guess.pegs), keys(guess));
}

/** @type {(draft: Draft, number: number) => HTMLElement} */
function draftRow(draft, number) {
  const answer = draft.sending ? keys({ black: null, white: null }) : keys();
  return h("li.row.draft.current", null, rowNumber(number), draftHoles(draft), answer);
}

/** The pegs placed while the row above is on its way. @type {(draft: Draft, number: number) => HTMLElement} */
const typedAheadRow = (draft, number) =>
  h("li.row", { "aria-hidden": true }, rowNumber(number), h("span.code", null, draft.pegs.map(peg)), keys());

/** The holes of a row in the making. Tapping one empties it. @param {Draft} draft */
export function draftHoles(draft) {
  const holes = draft.pegs.map((color, hole) => {
    const locked = hole === draft.lockedHole;
    return h(
      "button.slot",
      {
        class: [hole === draft.cursor && "cursor", locked && "locked"],
        "aria-label": `Hole ${hole + 1}: ${color ?? "empty"}${locked ? ", locked by the hint" : ""}`,
        "aria-disabled": locked,
        onclick: () => draft.clear(hole),
      },
      peg(color),
      locked && h("span.badge", null, icon("lock")),
    );
  });
  return h("span.code", null, holes);
}
