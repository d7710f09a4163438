// Where a player picks colours: the palette and its buttons, and the keys that do the same.

import { h } from "../core/dom.js";
import { capitalised, pegWord, termsOf } from "../core/words.js";
import { RULE_SETS } from "../mastermind.js";
import { icon } from "./icons.js";
import { peg } from "./pegs.js";

/** @import { Child } from "../core/dom.js" */
/** @import { RowEditor } from "./row-editor.js" */

/**
 * @param {{editor: RowEditor, action: string, onsubmit: () => unknown, ready?: boolean, extra?: Child}} options
 *   A row can be composed before it is `ready` to be sent.
 */
export function dock({ editor, action, onsubmit, ready = true, extra }) {
  const { rules } = editor;
  const [{ colors, digits }, terms] = [RULE_SETS[rules], termsOf(rules)];
  const swatches = colors.map((color, index) =>
    h(
      "button.swatch",
      {
        "aria-label": pegWord(color, rules),
        "aria-keyshortcuts": digits ? index : index + 1,
        "aria-disabled": editor.active.isSpent(color),
        onclick: () => editor.active.add(color),
      },
      peg(color, rules),
      !digits && h("kbd", { "aria-hidden": true, "data-digit": index + 1 }),
    ),
  );
  // Not `disabled`: a disabled button would drop the focus after every guess.
  const blocked = !ready || !editor.complete || editor.sending;
  return h(
    "div.dock",
    { key: "dock" },
    h(
      "div.palette",
      {
        role: "group",
        "aria-label": capitalised(`${terms.color}s`),
        vars: { colors: colors.length, half: Math.ceil(colors.length / 2) },
      },
      swatches,
    ),
    h(
      "div.actions",
      null,
      extra,
      h(
        "button.button.primary",
        {
          id: "submit",
          "aria-disabled": blocked,
          "aria-busy": editor.sending,
          onclick: () => ready && onsubmit(),
        },
        action,
      ),
      h(
        "button.button.square",
        { "aria-label": `Take back a ${terms.peg}`, onclick: () => editor.active.erase() },
        icon("erase"),
      ),
    ),
  );
}

/**
 * Let the keyboard edit whichever row is on screen, until `signal` aborts.
 * @param {() => RowEditor | null} currentEditor
 * @param {AbortSignal} signal
 */
export function listenForKeys(currentEditor, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const [editor, submit] = [currentEditor(), document.getElementById("submit")];
    if (!editor || !submit || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open], input:focus:not([type=radio])")) return;
    if (event.key.startsWith("Arrow") && document.querySelector("input:focus")) return;
    if (event.key === "Enter" && enterSubmits(editor.active)) submit.click();
    // With the focus there, the next Enter sends the row, whatever was last clicked.
    else if (edit(editor.active, event.key)) submit.focus();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}

/** Enter submits the row if no control has the focus, or if a colour has it and the row is full. */
function enterSubmits(/** @type {RowEditor} */ editor) {
  const control = document.activeElement?.closest("a, button, summary");
  return !control || (control.matches(".swatch") && editor.cursor < 0);
}

/** @param {RowEditor} editor @param {string} key @returns Whether the key means anything. */
function edit(editor, key) {
  const { colors, digits } = RULE_SETS[editor.rules];
  // An initial picks the first colour that has it, so B is blue and P is pink.
  const color = colors.find((name, index) =>
    (digits ? [String(index)] : [name[0], String(index + 1)]).includes(key.toLowerCase()),
  );
  if (color) editor.add(color);
  else if (key === "Backspace" || key === "Delete") editor.erase();
  else if (key === "ArrowLeft") editor.move(-1);
  else if (key === "ArrowRight") editor.move(1);
  else return false;
  return true;
}
