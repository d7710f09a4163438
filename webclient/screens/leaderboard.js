// The best solo scores.

import { h } from "../core/dom.js";
import { attempt, single } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { client, ensurePlayer, soloRules } from "../core/session.js";
import { numeral, RULE_CHOICES } from "../core/words.js";
import { screen, segmented } from "../parts/controls.js";

/** @import { Leaderboard, Period, Ranking, Rules } from "../mastermind-types.js" */
/** @typedef {{rules: Rules, period: Period}} Filter */

/** @type {[Period, string][]} */
const PERIODS = [
  ["day", "Today"],
  ["week", "This week"],
  ["all", "All time"],
];

/** @type {import("../core/router.js").Screen} */
export async function leaderboardScreen() {
  await ensurePlayer();
  /** @type {Filter} */
  let filter = { rules: soloRules(), period: "all" };
  let page = await client.leaderboard(filter.rules, filter.period);

  /** @param {Partial<Filter>} change */
  async function choose(change) {
    const wanted = (filter = { ...filter, ...change });
    redraw();
    const first = await client.leaderboard(wanted.rules, wanted.period);
    if (filter === wanted) page = first;
  }

  const showMore = single(async () => {
    const shown = page;
    const next = await client.nextPage(shown);
    if (next && page === shown) page = { ...next, results: [...shown.results, ...next.results] };
  });

  return () =>
    screen(
      { key: "leaderboard", title: "Leaderboard" },
      segmented({
        label: "Rules",
        quiet: true,
        choices: RULE_CHOICES,
        value: filter.rules,
        onpick: (rules) => attempt(() => choose({ rules })),
      }),
      segmented({
        label: "Period",
        quiet: true,
        choices: PERIODS,
        value: filter.period,
        onpick: (period) => attempt(() => choose({ period })),
      }),
      h(
        "section.card",
        null,
        page.results.length > 0
          ? table(page)
          : h("p.centred", null, "No scores yet. Yours could be the first."),
      ),
      page.next && h("button.button", { onclick: showMore }, "Show more"),
    );
}

/** @param {Leaderboard} page */
function table({ results, me }) {
  const isMe = (/** @type {Ranking} */ row) => row.player.id === me?.player.id;
  const rows = me && !results.some(isMe) ? [...results, me] : results;
  const headings = ["Rank", "Player", "Stage", "Score"].map((name) => h("th", { scope: "col" }, name));
  /** @param {Ranking} row */
  const line = (row) =>
    h(
      "tr",
      { class: isMe(row) && "me" },
      h("td", null, h("span.rank", { "data-rank": row.rank }, numeral(row.rank))),
      h("td", null, h("bdi", null, row.player.name), isMe(row) && h("small", null, " (you)")),
      h("td", null, row.stage),
      h("td", null, numeral(row.score)),
    );
  return h(
    "table.ranking",
    null,
    h("thead", null, h("tr", null, headings)),
    h("tbody", null, rows.map(line)),
  );
}
