// How to play.

import { h } from "../core/dom.js";
import { capitalised, listOf, pegWord, RULES, termsOf } from "../core/words.js";
import { RULE_SETS, score } from "../mastermind.js";
import { iconButton } from "./controls.js";
import { openDialog } from "./dialog.js";
import { code, keys } from "./pegs.js";
import { strategyGuide } from "./strategy.js";

/** @import { PegColor, RuleSet } from "../mastermind-types.js" */

// The example is cut to the length of the board. At any length, only its first peg is in place.
/** @type {PegColor[]} */
const SECRET = ["red", "green", "blue", "yellow", "orange"];
/** @type {PegColor[]} */
const GUESS = ["red", "blue", "pink", "green", "purple"];

/** @param {RuleSet} rules The opening lines and the example are for these rules. */
export const helpButton = (rules) => iconButton("help", "How to play", () => showHelp(rules));

/** @param {RuleSet} rules */
function showHelp(rules) {
  const [{ holes, digits }, terms] = [RULE_SETS[rules], termsOf(rules)];
  const answered = digits ? "its bulls (B) and cows (C)" : `up to ${holes} keys`;
  openDialog("How to play", (close) => [
    h("p", null, `Find the hidden code of ${holes} ${terms.peg}s. Each guess is answered with ${answered}.`),
    legend(rules),
    example(rules),
    h("p", null, `Tap a ${terms.color} to place it, and a placed ${terms.peg} to take it back.`),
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
        "Ten stages, with ever fewer guesses; the bigger boards get a few more. Crack all ten to win. It ends if you run out of guesses, or start another.",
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
    shortcuts(rules),
    h("button.button.primary", { onclick: close }, "Got it"),
  ]);
}

/** @type {(name: string, meaning: string) => HTMLElement} */
const term = (name, meaning) => h("div", null, h("dt", null, name), h("dd", null, meaning));

/** @param {RuleSet} rules */
function example(rules) {
  const [secret, guess] = [SECRET, GUESS].map((pegs) => pegs.slice(0, RULE_SETS[rules].holes));
  const [placed, ...misplaced] = guess
    .filter((color) => secret.includes(color))
    .map((color) => pegWord(color, rules));
  const others = `${listOf(misplaced)} ${misplaced.length > 1 ? "are" : "is"} not`;
  return h(
    "figure.example",
    null,
    h("div.row", null, h("span.caption", null, "Code"), code(secret, rules), h("span.seal")),
    h(
      "div.row",
      null,
      h("span.caption", null, "Guess"),
      code(guess, rules),
      keys(score(secret, guess), rules),
    ),
    h(
      "figcaption.note",
      null,
      `${capitalised(placed)} is in place; ${others}. The ${termsOf(rules).keys} never say which is which.`,
    ),
  );
}

/** @param {RuleSet} rules */
export function legend(rules) {
  const { color, hole, black, white } = termsOf(rules);
  const sample = (/** @type {string} */ kind) =>
    RULE_SETS[rules].digits
      ? h("span.keys.single.tally", null, kind === "black" ? h("b.bulls", null, "B") : h("b.cows", null, "C"))
      : h("span.keys.single", null, h("span.key", { class: kind }));
  /** @type {(kind: string, name: string, meaning: string) => HTMLElement} */
  const line = (kind, name, meaning) =>
    h("li", null, sample(kind), h("span", null, h("b", null, name), meaning));
  return h(
    "ul.legend",
    null,
    line("black", `${black}:`, ` right ${color}, right ${hole}`),
    line("white", `${white}:`, ` right ${color}, wrong ${hole}`),
  );
}

/** @param {RuleSet} rules */
export function shortcuts(rules) {
  const { peg, hole } = termsOf(rules);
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
    RULE_SETS[rules].digits
      ? line(["0", "9"], "Type a digit")
      : line(["1", "R"], "Colour, by number or initial"),
    line(["←", "→"], `Choose a ${hole}`),
    line(["Backspace"], `Take a ${peg} back`),
    line(["Enter"], "Send the row"),
  );
}
