// A decoding board: the code under its shield, the guesses so far, and the rows still to play.

import { h } from "../core/dom.js";
import { HOLES } from "../mastermind.js";
import { icon } from "./icons.js";
import { code, emptyCode, hiddenCode, keys, peg } from "./pegs.js";

/** @import { PegColor } from "../mastermind-types.js" */
/** @import { RowEditor } from "./row-editor.js" */
/** @typedef {{number: number, pegs: PegColor[], black: number | null, white: number | null}} Row */

/**
 * @param {{label: string, limit: number, guesses: Row[], secret: PegColor[] | null, editor?: RowEditor | null,
 *   kind?: string, key?: string | number}} options
 */
export function board({ label, limit, guesses, secret, editor, kind, key }) {
  const rows = Array.from({ length: limit }, (_, index) => {
    if (index < guesses.length)
      return playedRow(guesses[index], !editor && kind !== "rival" && index === guesses.length - 1);
    if (editor && index === guesses.length) return editorRow(editor, index + 1);
    if (editor?.next && index === guesses.length + 1) return typedAheadRow(editor.next, index + 1);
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

/** @type {(editor: RowEditor, number: number) => HTMLElement} */
function editorRow(editor, number) {
  const answer = editor.sending ? keys({ black: null, white: null }) : keys();
  return h("li.row.editing.current", null, rowNumber(number), editorHoles(editor), answer);
}

/**
 * The pegs placed while the row above is on its way.
 * @type {(editor: RowEditor, number: number) => HTMLElement}
 */
const typedAheadRow = (editor, number) =>
  h("li.row", { "aria-hidden": true }, rowNumber(number), h("span.code", null, editor.pegs.map(peg)), keys());

/** The holes of a row in the making. Tapping one empties it. @param {RowEditor} editor */
export function editorHoles(editor) {
  const holes = editor.pegs.map((color, hole) => {
    const locked = hole === editor.lockedHole;
    return h(
      "button.slot",
      {
        class: [hole === editor.cursor && "cursor", locked && "locked"],
        "aria-label": `Hole ${hole + 1}: ${color ?? "empty"}${locked ? ", locked by the hint" : ""}`,
        "aria-disabled": locked,
        onclick: () => editor.clear(hole),
      },
      peg(color),
      locked && h("span.badge", null, icon("lock")),
    );
  });
  return h("span.code", null, holes);
}
