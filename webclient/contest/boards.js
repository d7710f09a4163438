// An entrant's boards, one at a time, each with its review once its code is shown.

import { h } from "../core/dom.js";
import { redraw } from "../core/render.js";
import { client } from "../core/session.js";
import { guessCount } from "../core/words.js";
import { segmented } from "../parts/controls.js";
import { code, hiddenCode, keys } from "../parts/pegs.js";
import { lazyReview } from "../parts/review.js";

/** @import { Contest, ContestBoard, RuleSet } from "../mastermind-types.js" */

/**
 * @param {string} player
 * @param {string} label Names the choice of board, of which a page may have two.
 * @returns {(contest: Contest, boards: ContestBoard[]) => HTMLElement}
 */
export function boardBrowser(player, label) {
  /** @type {number | undefined} */
  let chosen;
  /** @type {ReturnType<typeof lazyReview>[]} */
  const reviews = [];
  /** @param {number} number */
  const onpick = (number) => {
    chosen = number;
    redraw();
  };
  return (contest, boards) => {
    const { rules } = contest.settings;
    // While the contest runs, this follows the entrant from board to board until one is chosen.
    const latest = contest.status === "playing" && boards.findLast(({ guesses }) => guesses.length > 0);
    const shown = chosen ? boards[chosen - 1] : latest || boards[0];
    const review = (reviews[shown.board] ??= lazyReview(() =>
      client.reviewContestBoard(contest.code, shown.board, player),
    ));
    /** @type {[number, string][]} */
    const choices = boards.map(({ board }) => [board, String(board)]);
    return h(
      "div.stack.board-browser",
      null,
      boards.length > 1 && segmented({ label, choices, value: shown.board, onpick }),
      h(
        "div.recap",
        null,
        shown.secret ? code(shown.secret, rules) : hiddenCode(rules),
        outcome(contest, shown),
      ),
      shown.secret ? review(shown.guesses, rules) : guessesSoFar(shown, rules),
    );
  };
}

/** @type {(contest: Contest, board: ContestBoard) => string} */
function outcome({ status, settings }, { cracked, guesses, secret }) {
  if (cracked) return `Cracked in ${guessCount(guesses.length)}`;
  if (secret) return guesses.length > 0 ? "Not cracked" : "Not played";
  if (guesses.length === settings.guess_limit) return "Not cracked. The code and the review come at the end.";
  return status === "playing" && guesses.length > 0 ? "In play" : "Not begun";
}

/** @type {(board: ContestBoard, rules: RuleSet) => HTMLElement} */
const guessesSoFar = ({ guesses }, rules) =>
  h(
    "ol.moves",
    { "aria-label": "Guesses" },
    guesses.map((row) =>
      h(
        "li",
        null,
        h("div.row", null, h("span.number", null, row.number), code(row.pegs, rules), keys(row, rules)),
      ),
    ),
  );
