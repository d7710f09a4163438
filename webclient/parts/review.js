// After a game: how each guess narrowed the code down, and what would have been better.

import { h } from "../core/dom.js";
import { capitalised, count, guessCount, listOf, numeral } from "../core/words.js";
import { RULE_SETS } from "../mastermind.js";
import { stat } from "./controls.js";
import { lazyView } from "./lazy.js";
import { code, keys } from "./pegs.js";

/** @import { GuessReview, Review, RuleSet } from "../mastermind-types.js" */
/** @import { Row } from "./board.js" */

const NOT_PROVEN =
  "That strategy is not proven to be the best: this board is too big to search in full. So the figures for the early guesses are estimates.";

/**
 * A view of a review that fetches it when first drawn.
 * @param {() => Promise<Review>} load
 * @returns {(rows: Row[], rules: RuleSet) => HTMLElement}
 */
export function lazyReview(load) {
  const view = lazyView("Working through the game…", load);
  return (rows, rules) =>
    rows.length === 0
      ? h("p.note", null, "No guesses were made, so there is nothing to review.")
      : view((review) => reviewView(review, rows, rules));
}

/** @type {(review: Review, rows: Row[], rules: RuleSet) => HTMLElement} */
function reviewView(review, rows, rules) {
  const { guesses } = review;
  const start = RULE_SETS[rules].codes;
  // Only a hint rules codes out between one answer and the next guess.
  const hinted = guesses.find(
    (guess, index) => guess.codes_before < (guesses[index - 1]?.codes_after ?? start),
  );
  return h(
    "div.review.stack",
    null,
    guesses.length > 0 && [chart(start, guesses, hinted), ...againstPar(review, rules)],
    h(
      "ol.moves",
      null,
      rows.map((row, index) => move(row, rules, guesses[index], hinted?.number === row.number)),
    ),
  );
}

/** Par, and what took the board above or below it. @param {Review} review @param {RuleSet} rules */
function againstPar({ guesses, par, skill, luck, hint_gain, remaining, exact }, rules) {
  const { proven } = RULE_SETS[rules];
  const standard = proven ? "perfect play" : "the best strategy that we found";
  const unfinished = remaining > 0 ? `, and ${standard} would need ${remaining.toFixed(2)} more` : "";
  return [
    h(
      "dl.stats",
      null,
      stat("Par", `${par.toFixed(2)} guesses`),
      stat("Skill", effect(skill, proven ? "Perfect" : "Nothing lost")),
      stat("Luck", effect(luck, "Average")),
      hint_gain !== 0 && stat("Hint", effect(hint_gain, "No effect")),
    ),
    h(
      "p.note",
      null,
      `Par is what ${standard} needs on average. This board ${remaining > 0 ? "stopped at" : "took"} ${guessCount(guesses.length)}${unfinished}. `,
      "Skill is what the guesses gave away, and luck is how kind the answers were.",
    ),
    !exact && h("p.note", null, proven ? "Some of these figures are close estimates." : NOT_PROVEN),
  ];
}

/** A review's skill or luck, in words. @type {(saved: number, neutral: string) => string} */
export function effect(saved, neutral) {
  if (Math.abs(saved) < 0.005) return neutral;
  return `${saved > 0 ? "Saved" : "Cost"} ${Math.abs(saved).toFixed(2)} guesses`;
}

/**
 * Bars on a logarithmic scale, on which every halving is the same step down.
 * @param {number} start
 * @param {GuessReview[]} guesses
 * @param {GuessReview} [hinted] The guess that followed a hint.
 */
function chart(start, guesses, hinted) {
  /** @type {(label: string | number, codes: number, grade: string) => HTMLElement} */
  const bar = (label, codes, grade) =>
    h(
      "div.column",
      { class: grade, vars: { share: Math.log(Math.max(1, codes)) / Math.log(Math.max(2, start)) } },
      h("b", null, numeral(codes)),
      h("span.fill"),
      h("span.tick", null, label),
    );
  const steps = guesses.flatMap((guess) => [
    ...(guess === hinted ? [{ label: "Hint", codes: guess.codes_before, kind: "hint" }] : []),
    { label: guess.number, codes: guess.codes_after, kind: guess.grade },
  ]);
  const bars = [
    bar("Start", start, "start"),
    ...steps.map(({ label, codes, kind }) => bar(label, codes, kind)),
  ];
  const counts = steps.map(({ codes, kind }) => (kind === "hint" ? `${codes} after the hint` : codes));
  const spoken = `${start} at the start, then ${counts.join(", ")}`;
  return h(
    "figure.chart",
    null,
    h("figcaption", null, "Possible codes left after each guess"),
    h("div.columns", { role: "img", "aria-label": spoken }, bars),
  );
}

/**
 * @param {Row} row
 * @param {RuleSet} rules
 * @param {GuessReview | undefined} reviewed Missing after a false answer.
 * @param {boolean} wasHinted
 */
function move(row, rules, reviewed, wasHinted) {
  const hint =
    reviewed &&
    wasHinted &&
    h("p.remark.hinted", null, `The hint left ${count(reviewed.codes_before, "possible code")}.`);
  const grade = reviewed && h("span.grade", { class: reviewed.grade }, capitalised(reviewed.grade));
  const line = h(
    "div.row",
    null,
    h("span.number", null, row.number),
    code(row.pegs, rules),
    keys(row, rules),
    grade,
  );
  return h(
    "li",
    null,
    hint,
    line,
    reviewed ? remarks(row, rules, reviewed) : h("p.remark", null, "Not reviewed."),
  );
}

/** @type {(row: Row, rules: RuleSet, reviewed: GuessReview) => (HTMLElement | false)[]} */
function remarks(row, rules, { codes_before, codes_after, contradicts, grade, best_pegs, ...reviewed }) {
  const saving = (reviewed.expected_guesses - reviewed.best_expected_guesses).toFixed(2);
  const odds =
    codes_before === 1 ? "The only code left." : `A 1 in ${numeral(codes_before)} chance, and it came off.`;
  const narrowed = `${count(codes_before, "possible code")} → ${numeral(codes_after)}`;
  const clues = `${contradicts.length === 1 ? "row" : "rows"} ${listOf(contradicts)}`;
  const gain = saving === "0.00" ? "by a hair" : `by ${reviewed.exact ? "" : "about "}${saving} guesses`;
  return [
    h("p.remark", null, row.black === row.pegs.length ? odds : narrowed),
    contradicts.length > 0 &&
      h("p.remark.contradiction", null, `Could not be the code: it contradicts ${clues}.`),
    grade !== "best" &&
      h("p.remark.better", null, code(best_pegs, rules), h("span", null, `was better ${gain}`)),
  ];
}
