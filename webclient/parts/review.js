// After a game: how each guess narrowed the code down, and what would have been better.

import { h } from "../core/dom.js";
import { explain } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { capitalised, count, listOf, numeral } from "../core/words.js";
import { HOLES } from "../mastermind.js";
import { stat, waitingLine } from "./controls.js";
import { code, keys } from "./pegs.js";

/** @import { Review, ReviewedGuess } from "../mastermind-types.js" */
/** @import { Row } from "./board.js" */

/**
 * A view of a review that fetches it when first drawn.
 * @param {() => Promise<Review>} load
 * @returns {(rows: Row[]) => HTMLElement}
 */
export function lazyReview(load) {
  /** @type {{review?: Review, problem?: string} | null} */
  let state = null;
  function start() {
    state = {};
    load()
      .then((review) => (state = { review }))
      .catch((error) => (state = { problem: explain(error) }))
      .then(redraw);
  }
  return (rows) => {
    if (rows.length === 0) return h("p.note", null, "No guesses were made, so there is nothing to review.");
    if (!state) start();
    if (state?.review) return reviewView(state.review, rows);
    const retry = h("button.link", { onclick: start }, "Try again");
    return state?.problem
      ? h("p.note", null, state.problem, " ", retry)
      : waitingLine("Working through the game…");
  };
}

/** @type {(review: Review, rows: Row[]) => HTMLElement} */
function reviewView({ guesses, skill, luck }, rows) {
  const figures = h(
    "dl.stats",
    null,
    stat("Skill", effect(skill, "Perfect")),
    stat("Luck", effect(luck, "Average")),
  );
  return h(
    "div.review.stack",
    null,
    guesses.length > 0 && [chart(guesses), figures],
    h(
      "ol.moves",
      null,
      rows.map((row, index) => move(row, guesses[index], guesses[index - 1])),
    ),
  );
}

/** @type {(saved: number, neutral: string) => string} */
function effect(saved, neutral) {
  if (Math.abs(saved) < 0.005) return neutral;
  return `${saved > 0 ? "Saved" : "Cost"} ${Math.abs(saved).toFixed(2)} guesses`;
}

/**
 * Bars on a logarithmic scale, on which every halving is the same step down.
 * @param {ReviewedGuess[]} guesses
 */
function chart(guesses) {
  const start = guesses[0].codes_before;
  /** @type {(label: string | number, codes: number, grade: string) => HTMLElement} */
  const bar = (label, codes, grade) =>
    h(
      "div.column",
      { class: grade, vars: { share: Math.log(Math.max(1, codes)) / Math.log(Math.max(2, start)) } },
      h("b", null, numeral(codes)),
      h("span.fill"),
      h("span.tick", null, label),
    );
  const bars = [bar("Start", start, "start"), ...guesses.map((g) => bar(g.number, g.codes_after, g.grade))];
  const spoken = `${start} at the start, then ${guesses.map((guess) => guess.codes_after).join(", ")}`;
  return h(
    "figure.chart",
    null,
    h("figcaption", null, "Possible codes left after each guess"),
    h("div.columns", { role: "img", "aria-label": spoken }, bars),
  );
}

/**
 * @param {Row} row
 * @param {ReviewedGuess} [reviewed] Missing after a false answer.
 * @param {ReviewedGuess} [previous]
 */
function move(row, reviewed, previous) {
  const wasHinted = reviewed && previous && reviewed.codes_before < previous.codes_after;
  const hint =
    wasHinted &&
    h("p.remark.hinted", null, `The hint left ${count(reviewed.codes_before, "possible code")}.`);
  const grade = reviewed && h("span.grade", { class: reviewed.grade }, capitalised(reviewed.grade));
  const line = h("div.row", null, h("span.number", null, row.number), code(row.pegs), keys(row), grade);
  return h("li", null, hint, line, reviewed ? remarks(row, reviewed) : h("p.remark", null, "Not reviewed."));
}

/** @type {(row: Row, reviewed: ReviewedGuess) => (HTMLElement | false)[]} */
function remarks(row, { codes_before, codes_after, contradicts, grade, best_pegs, ...reviewed }) {
  const saving = (reviewed.expected_guesses - reviewed.best_expected_guesses).toFixed(2);
  const odds =
    codes_before === 1 ? "The only code left." : `A 1 in ${numeral(codes_before)} chance, and it came off.`;
  const narrowed = `${count(codes_before, "possible code")} → ${numeral(codes_after)}`;
  const clues = `${contradicts.length === 1 ? "row" : "rows"} ${listOf(contradicts)}`;
  const gain = saving === "0.00" ? "by a hair" : `by ${reviewed.exact ? "" : "about "}${saving} guesses`;
  return [
    h("p.remark", null, row.black === HOLES ? odds : narrowed),
    contradicts.length > 0 &&
      h("p.remark.contradiction", null, `Could not be the code: it contradicts ${clues}.`),
    grade !== "best" && h("p.remark.better", null, code(best_pegs), h("span", null, `was better ${gain}`)),
  ];
}
