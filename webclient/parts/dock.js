// Where a player picks colours: the palette and its buttons, and the keys that do the same.

import { h } from "../core/dom.js";
import { colorsFor } from "../mastermind.js";
import { icon } from "./icons.js";
import { peg } from "./pegs.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {{draft: Draft, action: string, onsubmit: () => unknown, ready?: boolean, extra?: Child}} options
 *   A row can be composed before it is `ready` to be sent.
 */
export function dock({ draft, action, onsubmit, ready = true, extra }) {
  const swatches = colorsFor(draft.rules).map((color, index) =>
    h(
      "button.swatch",
      {
        "aria-label": color,
        "aria-keyshortcuts": index + 1,
        "aria-disabled": draft.edited.isSpent(color),
        onclick: () => draft.edited.add(color),
      },
      peg(color),
      h("kbd", { "aria-hidden": true, "data-digit": index + 1 }),
    ),
  );
  // Not `disabled`: a disabled button would drop the focus after every guess.
  const blocked = !ready || !draft.complete || draft.sending;
  return h(
    "div.dock",
    { key: "dock" },
    h("div.palette", { role: "group", "aria-label": "Colours" }, swatches),
    h(
      "div.actions",
      null,
      extra,
      h(
        "button.button.primary",
        {
          id: "submit",
          "aria-disabled": blocked,
          "aria-busy": draft.sending,
          onclick: () => ready && onsubmit(),
        },
        action,
      ),
      h(
        "button.button.square",
        { "aria-label": "Take back a peg", onclick: () => draft.edited.erase() },
        icon("erase"),
      ),
    ),
  );
}

/**
 * Let the keyboard edit whichever draft is on show, until `signal` aborts.
 * @param {() => Draft | null} currentDraft
 * @param {AbortSignal} signal
 */
export function listenForKeys(currentDraft, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const [draft, submit] = [currentDraft(), document.getElementById("submit")];
    if (!draft || !submit || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Enter" && enterSubmits(draft.edited)) submit.click();
    // With the focus there, the next Enter sends the row, whatever was last clicked.
    else if (edit(draft.edited, event.key)) submit.focus();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}

/** Enter belongs to the focused control, except to a colour when the row has no room for it. */
function enterSubmits(/** @type {Draft} */ draft) {
  const control = document.activeElement?.closest("a, button, summary");
  return !control || (control.matches(".swatch") && draft.cursor < 0);
}

/** @param {Draft} draft @param {string} key @returns Whether the key means anything. */
function edit(draft, key) {
  // Blue comes before blank, so B is blue.
  const color = colorsFor(draft.rules).find((name, index) =>
    [name[0], String(index + 1)].includes(key.toLowerCase()),
  );
  if (color) draft.add(color);
  else if (key === "Backspace" || key === "Delete") draft.erase();
  else if (key === "ArrowLeft") draft.move(-1);
  else if (key === "ArrowRight") draft.move(1);
  else return false;
  return true;
}
