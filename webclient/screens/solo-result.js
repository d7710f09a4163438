// How a solo stage ended, and its review.

import { h } from "../core/dom.js";
import { singleFlight } from "../core/notices.js";
import { client } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { guessCount, numeral, RULES } from "../core/words.js";
import { screen, stat } from "../parts/controls.js";
import { outcomeCard } from "../parts/outcome.js";
import { code } from "../parts/pegs.js";
import { lazyReview } from "../parts/review.js";
import { stageUrl, startRun } from "./solo-links.js";
import { HINT_COST, stageSum } from "./solo-score.js";

/** @import { Profile, RuleSet, Run, Stage } from "../mastermind-types.js" */

/** @type {(runId: string, number: number, me: Profile) => (run: Run) => HTMLElement} */
export function stageResult(runId, number, me) {
  const review = lazyReview(() => client.reviewStage(runId, number));
  const start = singleFlight(startRun);
  return (run) => {
    const stage = run.stages[number - 1];
    const onward =
      run.status === "playing"
        ? h("a.button.primary", { href: stageUrl(run), "data-replace": true }, `On to stage ${run.stage}`)
        : h(
            "div.buttons",
            null,
            h("a.button", { href: "/#/leaderboard" }, "Leaderboard"),
            h(
              "button.button.primary",
              { onclick: () => start(run.rules), "aria-busy": start.busy },
              "Play again",
            ),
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
        outcomeCard(
          outcome(run, stage),
          stage.secret && code(stage.secret, run.rules),
          sums(run, stage, me),
          onward,
        ),
      ),
      h(
        "section.card.stack",
        null,
        h(
          "div.card-title",
          null,
          h("h2", null, "Review"),
          h("p.note", null, `${RULES[run.rules].label} rules`),
        ),
        stageLinks(run, number),
        review(stage.guesses, run.rules),
      ),
    );
  };
}

/** How the stage changed the total. @type {(run: Run, stage: Stage, me: Profile) => HTMLElement} */
function sums(run, stage, me) {
  const { before, hint, after } = stageSum(run, stage.stage);
  const total = stat(totalLabel(run, after, me), numeral(after));
  if (!stage.cracked) return h("dl.stats", null, stat("Stage reached", stage.stage), total);
  return h(
    "div",
    null,
    h(
      "dl.stats",
      null,
      before > 0 && stat("Before", numeral(before)),
      stat("Points", `+${numeral(stage.points)}`),
      hint > 0 && stat("Hint", `−${numeral(hint)}`),
      total,
    ),
    hint > 0 &&
      hint < HINT_COST &&
      h("p.note", null, `A hint costs ${numeral(HINT_COST)}, but a score never falls below 0.`),
  );
}

/**
 * The server stores the best score but not which run set it, so the browser remembers that, for "New best".
 * @type {(run: Run, total: number, me: Profile) => string}
 */
function totalLabel(run, total, me) {
  const [best, note] = [me.bests[run.rules]?.score ?? 0, `bestRun.${run.rules}`];
  if (total > best) remember(note, run.id);
  if (total === 0 || total < best) return "Score";
  return recall(note) === run.id ? "New best" : "Your best";
}

/** Links to each stage of a finished run. @param {Run} run @param {number} shown */
function stageLinks(run, shown) {
  if (run.status === "playing" || run.stages.length < 2) return null;
  const links = run.stages.map(({ stage }) =>
    h(
      "a",
      {
        href: stageUrl(run, stage),
        "data-replace": true,
        "aria-label": `Stage ${stage}`,
        "aria-current": stage === shown ? "page" : null,
      },
      stage,
    ),
  );
  return h("nav.stage-links", { "aria-label": "Stages" }, h("span.eyebrow", null, "Stage"), links);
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
