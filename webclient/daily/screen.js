// The daily code, in play.

import { h } from "../core/dom.js";
import { redraw } from "../core/render.js";
import { onReturn } from "../core/router.js";
import { ensurePlayer } from "../core/session.js";
import { calendarDay, numeral, RULES } from "../core/words.js";
import { board } from "../parts/board.js";
import { screen, stat } from "../parts/controls.js";
import { dock, listenForKeys } from "../parts/dock.js";
import { helpButton, legend, shortcuts } from "../parts/help.js";
import { currentDaily, DailyGame } from "./game.js";
import { dailyResult } from "./result.js";

const TICK_MS = 1000;

/** @type {import("../core/router.js").Screen} */
export async function dailyScreen(signal) {
  const me = await ensurePlayer();
  const game = new DailyGame(me, await currentDaily(me));
  signal.throwIfAborted();
  const result = dailyResult(game);
  listenForKeys(() => (game.isOver ? null : game.editor), signal);
  onReturn(game.refresh, signal);
  const ticker = setInterval(redraw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  return () => (game.showResult ? result() : playView(game));
}

/** @param {DailyGame} game */
function noteOn({ daily, isEarlier, timeLeft }) {
  if (daily.guesses.length > 0 && timeLeft() <= 0)
    return "There is a newer code, but you can finish this one.";
  return isEarlier
    ? "Your new time zone skipped this date. Crack it to keep your streak."
    : RULES[daily.rules].summary;
}

/** @param {DailyGame} game */
function playView(game) {
  const { daily, editor, isOver } = game;
  const figures = h(
    "dl.stats",
    null,
    stat("Date", calendarDay(daily.date)),
    stat("Guesses left", daily.limit - daily.guesses.length),
    stat("Streak", numeral(daily.streak)),
  );
  return screen(
    { key: `daily ${daily.date}`, title: "Daily code", kind: "game solo", tools: helpButton(daily.rules) },
    h("div.hud", null, figures, h("p.note.centred", { role: "status" }, noteOn(game))),
    h("div.table", null, board({ ...daily, label: "Your board", editor: isOver ? null : editor })),
    h(
      "aside.aside.card.stack",
      null,
      h("p", null, "Everyone has the same code, and one try at it."),
      legend(daily.rules),
      shortcuts(daily.rules),
    ),
    h("div.foot", { inert: isOver }, dock({ editor, action: "Guess", onsubmit: game.guess })),
  );
}
