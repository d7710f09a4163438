// Ways into a solo run. The address names the stage, so that a reload shows the same thing.

import { go } from "../core/router.js";
import { client, ensurePlayer } from "../core/session.js";

/** @import { Rules, Run } from "../mastermind-types.js" */

export const stageUrl = (/** @type {Run} */ run) => `/#/run/${run.id}/${run.stage}`;

/** @param {Rules} rules */
export async function startRun(rules) {
  await ensurePlayer();
  go(stageUrl(await client.createRun(rules)));
}
