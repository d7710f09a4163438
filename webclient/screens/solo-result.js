// How a solo stage ended, and its review.

import { h } from "../core/dom.js";
import { single } from "../core/notices.js";
import { client } from "../core/session.js";
import { guessCount, numeral } from "../core/words.js";
import { screen, stat } from "../parts/controls.js";
import { outcomeCard } from "../parts/outcome.js";
import { code } from "../parts/pegs.js";
import { lazyReview } from "../parts/review.js";
import { stageUrl, startRun } from "./solo-links.js";
import { HINT_COST } from "./solo-score.js";

/** @import { Me, Run, Stage } from "../mastermind-types.js" */

/** @type {(runId: string, number: number, me: Me) => (run: Run) => HTMLElement} */
export function stageResult(runId, number, me) {
  const review = lazyReview(() => client.reviewStage(runId, number));
  const playAgain = single(startRun);
  return (run) => {
    const stage = run.stages[number - 1];
    const isNewBest = run.total > (me.bests[run.rules]?.score ?? 0);
    const onward =
      run.status === "playing"
        ? h("a.button.primary", { href: stageUrl(run), "data-replace": true }, `On to stage ${run.stage}`)
        : h(
            "div.buttons",
            null,
            h("a.button", { href: "/#/leaderboard" }, "Leaderboard"),
            h("button.button.primary", { onclick: () => playAgain(run.rules) }, "Play again"),
          );
    const sums = h(
      "dl.stats",
      null,
      stage.cracked ? stat("Points", `+${numeral(stage.points)}`) : stat("Stage reached", run.stage),
      stage.cracked && stage.hint && stat("Hint", `−${numeral(HINT_COST)}`),
      stat(isNewBest ? "New best" : "Score", numeral(run.total)),
    );
    return screen(
      {
        key: `result ${runId} ${number}`,
        title: `Stage ${number} ${stage.cracked ? "cleared" : "over"}`,
        kind: "result",
      },
      h(
        "div.stack",
        null,
        outcomeCard(outcome(run, stage), stage.secret && code(stage.secret), sums, onward),
      ),
      h("section.card.stack", null, h("h2", null, "Review"), review(stage.guesses)),
    );
  };
}

/** @param {Run} run @param {Stage} stage */
function outcome(run, stage) {
  if (stage.cracked) {
    const isLast = run.status === "won" && stage.stage === run.stage;
    const detail = `You found the code in ${guessCount(stage.guesses.length)}${isLast ? ", and cleared every stage" : ""}.`;
    return { headline: isLast ? "Mastermind!" : "Cracked!", detail, won: true };
  }
  if (run.status === "abandoned")
    return { headline: "Run ended", detail: "You started a newer one.", won: false };
  return { headline: "Out of guesses", detail: "The run ends here. This was the code.", won: false };
}
