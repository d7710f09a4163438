// Home's card of the player's games: the few that matter most.

import { h } from "../core/dom.js";
import { gameLine, gamesStatus } from "../history/lines.js";

/** @import { Games } from "../history/games.js" */

export const GAMES_SHOWN = 3;

/** @param {Games} games */
export function gamesCard(games) {
  const all = games.list();
  const status = gamesStatus(games);
  if (all.length === 0 && !status) return null;
  const more = all.slice(GAMES_SHOWN).filter(({ rank }) => rank < 2).length;
  return h(
    "section.card.games",
    { "aria-label": "Your games" },
    h(
      "div.card-title",
      null,
      h("h2", null, "Your games"),
      h("a.link", { href: "/#/history" }, more > 0 ? `${more} more` : "See all"),
    ),
    h("ul.list", { "aria-live": "polite" }, all.slice(0, GAMES_SHOWN).map(gameLine)),
    status,
  );
}
