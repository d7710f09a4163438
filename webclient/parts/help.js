// How to play.

import { h } from "../core/dom.js";
import { score } from "../mastermind.js";
import { iconButton } from "./controls.js";
import { openDialog } from "./dialog.js";
import { code, keys } from "./pegs.js";

/** @import { Color } from "../mastermind-types.js" */

/** @type {Color[]} */
const SECRET = ["red", "green", "blue", "yellow"];
/** @type {Color[]} */
const GUESS = ["red", "blue", "pink", "green"];

export const helpButton = () => iconButton("help", "How to play", showHelp);

export function showHelp() {
  openDialog("How to play", (close) => [
    h("p", null, "Find the hidden code of four pegs. Each guess is answered with up to four keys."),
    legend(),
    h(
      "figure.example",
      null,
      h("div.row", null, h("span.caption", null, "Code"), code(SECRET), h("span.seal")),
      h("div.row", null, h("span.caption", null, "Guess"), code(GUESS), keys(score(SECRET, GUESS))),
      h(
        "figcaption.note",
        null,
        "Red is in place; blue and green are not. The keys never say which is which.",
      ),
    ),
    h(
      "dl.terms",
      null,
      term("Solo", "Ten stages, with ever fewer guesses. Each guess you don’t need earns 1,000 points."),
      term("Race", "You each crack a code at once. Fewer guesses wins; the faster clock breaks a tie."),
      term("Board game", "Take turns to make a code and to break one. The lower score wins."),
    ),
    shortcuts(),
    h("button.button.primary", { onclick: close }, "Got it"),
  ]);
}

/** @type {(name: string, meaning: string) => HTMLElement} */
const term = (name, meaning) => h("div", null, h("dt", null, name), h("dd", null, meaning));

export function legend() {
  /** @type {(kind: string, name: string, meaning: string) => HTMLElement} */
  const line = (kind, name, meaning) =>
    h(
      "li",
      null,
      h("span.keys.single", null, h("span.key", { class: kind })),
      h("span", null, h("b", null, name), meaning),
    );
  return h(
    "ul.legend",
    null,
    line("black", "Black:", " right colour, right hole"),
    line("white", "White:", " right colour, wrong hole"),
  );
}

export function shortcuts() {
  /** @type {(names: string[], meaning: string) => HTMLElement} */
  const line = (names, meaning) =>
    h(
      "li",
      null,
      h(
        "span",
        null,
        names.map((name) => h("kbd", null, name)),
      ),
      h("span", null, meaning),
    );
  return h(
    "ul.shortcuts",
    { "aria-label": "Keyboard" },
    line(["1", "R"], "Colour, by number or initial"),
    line(["←", "→"], "Choose a hole"),
    line(["Backspace"], "Take a peg back"),
    line(["Enter"], "Send the row"),
  );
}
