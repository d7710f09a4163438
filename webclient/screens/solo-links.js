// Ways into a solo run. The address names the stage, so that a reload shows the same thing.

import { h } from "../core/dom.js";
import { go, screenSignal, unlessLeft } from "../core/router.js";
import { client, ensurePlayer } from "../core/session.js";
import { RULES } from "../core/words.js";
import { confirmIrreversible } from "../parts/dialog.js";

/** @import { RuleSet, Run } from "../mastermind-types.js" */

/** @type {(run: Run, stage?: number) => string} */
export const stageUrl = (run, stage = run.stage) => `/#/run/${run.id}/${stage}`;

/**
 * A new run ends the one in play, so the player must confirm that. The server is asked whether there is one,
 * since the screen may be out of date.
 * @param {RuleSet} rules
 */
export async function startRun(rules) {
  /** @param {AbortSignal} signal */
  const run = async (signal) => go(stageUrl(await unlessLeft(client.createRun(rules, { signal }))));
  const { active_run } = await unlessLeft(ensurePlayer());
  if (!active_run) return run(screenSignal());
  const live = await unlessLeft(client.run(active_run));
  const loss = `Your ${RULES[live.rules].label} run will end at stage ${live.stage}.`;
  confirmIrreversible(
    { title: "Start a new run?", action: "New run", run },
    h("p", null, `${loss} Its score stays on the leaderboard.`),
    h("a.link", { href: stageUrl(live) }, "Go back to that run"),
  );
}
