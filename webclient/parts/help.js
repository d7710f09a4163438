// How to play.

import { h } from "../core/dom.js";
import { RULES } from "../core/words.js";
import { score } from "../mastermind.js";
import { iconButton } from "./controls.js";
import { openDialog } from "./dialog.js";
import { code, keys } from "./pegs.js";
import { strategyGuide } from "./strategy.js";

/** @import { PegColor } from "../mastermind-types.js" */

/** @type {PegColor[]} */
const SECRET = ["red", "green", "blue", "yellow"];
/** @type {PegColor[]} */
const GUESS = ["red", "blue", "pink", "green"];

export const helpButton = () => iconButton("help", "How to play", showHelp);

function showHelp() {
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
    h("p", null, "Tap a colour to place it, and a placed peg to take it back."),
    h("h3", null, "Rules"),
    h(
      "dl.terms",
      null,
      Object.values(RULES).map(({ label, summary }) => term(label, summary)),
      term(
        "Blank",
        "The grey ring of Advanced stands for an empty hole. Place it and read it as any colour.",
      ),
    ),
    h("h3", null, "Solo"),
    h(
      "dl.terms",
      null,
      term(
        "A run",
        "Ten stages, with ever fewer guesses. Crack all ten to win. It ends if you run out of guesses, or start another.",
      ),
      term("Points", "Each guess you don’t need earns 1,000. A crack on the very last guess earns 500."),
      term(
        "Hints",
        "One a stage shows a peg and locks it in. It costs 2,000 if you crack that stage, but a score never falls below 0.",
      ),
    ),
    h("h3", null, "With others"),
    h(
      "dl.terms",
      null,
      term(
        "Race",
        "You each crack a code at once. Fewer guesses wins; the faster clock breaks a tie. With over five minutes a move, a tie is a draw.",
      ),
      term("Board game", "Take turns to make a code and to break one. The lower score wins."),
      term(
        "Quick match",
        "A race against whoever is waiting. Make your first guess within 20 seconds, or it is called off.",
      ),
      term(
        "Rating",
        "Only quick matches change it, and at most three in 24 hours with the same opponent. The leaderboard needs five different opponents.",
      ),
      term(
        "Daily code",
        "One code a day for everyone, in eight guesses. It changes at your midnight. Crack it daily to build a streak.",
      ),
    ),
    strategyGuide(),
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
