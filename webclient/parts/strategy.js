// Help's guide to playing well. A browser test checks its figures against the solver.

import { h } from "../core/dom.js";
import { score } from "../mastermind.js";
import { code, keys } from "./pegs.js";

/** @import { PegColor } from "../mastermind-types.js" */

/** @type {PegColor[]} */
const SECRET = ["pink", "blue", "yellow", "yellow"];
/** @type {PegColor[][]} */
const PLAYED = [
  ["red", "red", "green", "green"],
  ["red", "blue", "yellow", "yellow"],
];
/** @type {PegColor[]} */
const PROBE = ["orange", "red", "red", "pink"];

/** @type {(lead: string, text: string) => HTMLElement} */
const tip = (lead, text) => h("p", null, h("b", null, `${lead} `), text);

/** @type {(caption: string, pegs: PegColor[], isAnswered: boolean) => HTMLElement} */
const row = (caption, pegs, isAnswered) =>
  h(
    "div.row",
    null,
    h("span.caption", null, caption),
    code(pegs, "classic"),
    keys(isAnswered ? score(SECRET, pegs) : null, "classic"),
  );

export const strategyGuide = () =>
  h(
    "details.strategy",
    null,
    h("summary", null, "How to play well"),
    h(
      "div.stack",
      null,
      tip(
        "Open wide.",
        "In Classic and Advanced, the best start is a pair and two other colours. With no repeats, every start is as good as another.",
      ),
      tip(
        "Test a guess before you send it.",
        "If it were the code, would each earlier row have got the keys that it did? If not, it cannot win this turn.",
      ),
      tip("Value an empty answer.", "No keys at all rules out every colour in that row."),
      tip(
        "Split what is left.",
        "A good guess gets a different answer from as many of the possible codes as it can. Now and then, that is a guess that cannot win.",
      ),
      h(
        "figure.example",
        { "aria-label": "A worked example" },
        PLAYED.map((pegs, index) => row(`Guess ${index + 1}`, pegs, true)),
        h(
          "p.note",
          null,
          "Under Classic rules, 4 codes are left. Red and green are out, so the last three pegs are right, and the first is orange, yellow, blue or pink. Try one of those codes, and you need 2.5 more guesses on average, at best.",
        ),
        row("Better", PROBE, false),
        h(
          "figcaption.note",
          null,
          "This cannot win, but a black key means orange, a white key means pink, and none leaves yellow or blue. You need 2.25 more on average, this one included, and never more than 3.",
        ),
      ),
      h("p", null, "After each game, the review shows where a better guess was waiting."),
    ),
  );
