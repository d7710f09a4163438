// Home's card for solo runs.

import { h } from "../core/dom.js";
import { singleFlight } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { soloRules } from "../core/session.js";
import { remember } from "../core/storage.js";
import { numeral, RULES } from "../core/words.js";
import { busyButton } from "../parts/controls.js";
import { rulesPicker } from "../parts/rules-picker.js";
import { stageUrl, startRun } from "../screens/solo-links.js";

/** @import { Profile, RuleSet, Run } from "../mastermind-types.js" */

const play = singleFlight(() => startRun(soloRules()));

/** @type {(me: Profile | null, run: Run | null) => HTMLElement} */
export function soloCard(me, run) {
  const rules = soloRules();
  const best = me?.bests[rules];
  // Hidden from screen readers, which have just read the same choice in the radio buttons.
  const picked = h("small", { "aria-hidden": true }, RULES[rules].label);
  /** @param {RuleSet} choice */
  const onpick = (choice) => {
    remember("rules", choice);
    redraw();
  };
  return h(
    "section.card.stack.solo-card",
    null,
    h(
      "div.card-title",
      null,
      h("h2", null, "Solo"),
      h(
        "p.note",
        null,
        best && best.stage > 1
          ? `Best: ${numeral(best.score)} points, ${best.won ? "won" : `stage ${best.stage}`}`
          : "Ten stages, ever harder",
      ),
    ),
    rulesPicker({ quiet: true, value: rules, onpick, note: RULES[rules].summary }),
    run
      ? h(
          "div.buttons",
          null,
          busyButton("button.button", play, "New run", picked),
          h(
            "a.button.primary",
            { href: stageUrl(run) },
            `Continue stage ${run.stage}`,
            h("small", null, RULES[run.rules].label),
          ),
        )
      : busyButton("button.button.primary", play, "Play solo", picked),
  );
}
