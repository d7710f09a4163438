// What a run is worth, and how far it has come. The server does the scoring; this only looks ahead.

import { h } from "../core/dom.js";
import { guessCount, numeral } from "../core/words.js";

/** @import { Run, Stage } from "../mastermind-types.js" */

export const HINT_COST = 2000;
const POINTS_PER_UNUSED_GUESS = 1000;
const POINTS_ON_LAST_GUESS = 500;

/** @param {Stage} stage */
export function pointsIfCrackedNext({ limit, guesses }) {
  return (limit - guesses.length - 1) * POINTS_PER_UNUSED_GUESS || POINTS_ON_LAST_GUESS;
}

/**
 * Every stage: a strip on a phone, a list on a wide screen.
 * @type {(run: Run, current: number, limits: number[]) => HTMLElement}
 */
export function ladder(run, current, limits) {
  const rungs = limits.map((limit, index) => {
    const stage = run.stages.at(index);
    return h(
      "li",
      { class: stage?.cracked && "done", "aria-current": index + 1 === current ? "step" : null },
      h("b", null, `Stage ${index + 1}`),
      h("span", null, stage?.cracked ? `+${numeral(stage.points)}` : guessCount(limit)),
    );
  });
  return h("ol.ladder", { "aria-label": "Stages" }, rungs);
}
