// How the daily code went: the streak, everyone's results, the review, and when the next one comes.

import { h } from "../core/dom.js";
import { reopen } from "../core/router.js";
import { client } from "../core/session.js";
import { calendarDay, clock, count, guessCount, numeral } from "../core/words.js";
import { screen, stat } from "../parts/controls.js";
import { isLoopback, shareText } from "../parts/copying.js";
import { icon } from "../parts/icons.js";
import { outcomeCard } from "../parts/outcome.js";
import { code } from "../parts/pegs.js";
import { lazyReview } from "../parts/review.js";

/** @import { Daily } from "../mastermind-types.js" */

/** @param {import("./game.js").DailyGame} game */
export function dailyResult(game) {
  const review = lazyReview(() => client.reviewDaily(game.daily.date));
  return () => {
    const { daily } = game;
    const left = game.timeLeft();
    const figures = h(
      "dl.stats",
      null,
      stat("Streak", numeral(daily.streak)),
      stat("Best", numeral(daily.best_streak)),
      stat("Next code", left > 0 ? h("span", { role: "timer" }, clock(left + 999)) : "Ready"),
    );
    const buttons = h(
      "div.buttons",
      null,
      h(
        "button.button",
        { class: left > 0 && "primary", onclick: () => share(daily) },
        icon("share"),
        "Share",
      ),
      left <= 0 && h("button.button.primary", { onclick: reopen }, "Play today’s code"),
    );
    return screen(
      { key: `daily result ${daily.date}`, title: `Daily code, ${calendarDay(daily.date)}`, kind: "result" },
      h(
        "div.stack",
        null,
        outcomeCard(outcome(daily), daily.secret && code(daily.secret, daily.rules), figures, buttons),
        everyone(daily),
      ),
      h("section.card.stack", null, h("h2", null, "Review"), review(daily.guesses, daily.rules)),
    );
  };
}

/** @param {Daily} daily */
function outcome({ status, guesses, limit }) {
  if (status === "cracked")
    return {
      headline: "Cracked!",
      detail: `You found the code in ${guessCount(guesses.length)}.`,
      won: true,
    };
  const headline = guesses.length < limit ? "Out of time" : "Out of guesses";
  return { headline, detail: "This was the code.", won: false };
}

/** @param {Daily} daily */
function share({ share: text }) {
  const link = `${location.origin}/#/daily`;
  shareText([text, !isLoopback(link) && link].filter(Boolean).join("\n"), "Your result");
}

/** @param {Daily} daily */
function everyone({ results, status, guesses, limit }) {
  if (!results) return null;
  const counts = [...results.cracked, results.failed];
  const mine = status === "cracked" ? guesses.length - 1 : limit;
  const most = Math.max(1, ...counts);
  const bars = counts.map((players, index) =>
    h(
      "div.column",
      { class: index === mine ? "mine" : "start", vars: { share: players / most } },
      h("b", null, compact(players)),
      h("span.fill"),
      h("span.tick", null, index < limit ? index + 1 : "✕"),
    ),
  );
  const spoken = counts.map((players, index) => {
    const group = index < limit ? guessCount(index + 1) : "Not cracked";
    return `${group}: ${count(players, "player")}${index === mine ? ", you included" : ""}.`;
  });
  return h(
    "section.card.stack",
    null,
    h("h2", null, "How everyone did"),
    h("p", null, standing(counts, mine)),
    h(
      "figure.chart",
      null,
      h("figcaption", null, "Players by guesses needed (✕ is not cracked)"),
      h("div.columns", { role: "img", "aria-label": spoken.join(" ") }, bars),
    ),
  );
}

/** Nine bars leave room for four characters each. */
const compact = new Intl.NumberFormat("en-GB", { notation: "compact" }).format;

/** @param {number[]} counts @param {number} mine */
function standing(counts, mine) {
  const sum = (/** @type {number[]} */ some) => some.reduce((total, players) => total + players, 0);
  const [others, beaten] = [sum(counts) - 1, sum(counts.slice(mine + 1))];
  if (others < 1) return "Nobody else has finished it yet.";
  if (beaten === 0) return `${count(others, "other player has", "other players have")} finished it so far.`;
  return `You did better than ${numeral(beaten)} of the ${count(others, "other player")} so far.`;
}
