// Quick match: the wait for an opponent, and the offer of a bot.

import { h } from "../core/dom.js";
import { single, toast } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { go, reopen } from "../core/router.js";
import { client, ensurePlayer, quickRules } from "../core/session.js";
import { remember } from "../core/storage.js";
import { clock, RULE_CHOICES, RULES } from "../core/words.js";
import { busyButton, screen, segmented } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { hiddenCode } from "../parts/pegs.js";
import { failureView } from "../screens/fallback.js";
import { Search } from "./search.js";

/** @import { Me, Rules } from "../mastermind-types.js" */

const OFFER_BOT_MS = 15_000;
const TICK_MS = 250;

/** @type {import("../core/router.js").Screen} */
export async function waitScreen(signal) {
  const me = await ensurePlayer();
  signal.throwIfAborted();
  const search = new Search(quickRules());
  const ticker = setInterval(redraw, TICK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(ticker);
    search.stop();
  });

  let hasChosenBot = false;
  search.outcome.then((code) => {
    if (!code) return;
    if (signal.aborted || hasChosenBot) toast("An opponent was found just then, so your rated race is on.");
    go(`/join/${code}`, { replace: !signal.aborted });
  });

  const playBot = single(async () => {
    hasChosenBot = true;
    search.stop();
    if ((await search.outcome) || signal.aborted) return;
    const code = await startBotRace(search.rules).catch((error) => {
      if (!signal.aborted) reopen(); // Back into the queue.
      throw error;
    });
    if (!signal.aborted) go(`/join/${code}`, { replace: true });
  });

  /** @param {Rules} rules */
  const onpick = (rules) => {
    remember("quickRules", rules);
    search.switchTo(rules);
    redraw();
  };

  return () => {
    if (search.error) return failureView(search.error);
    const { rules, waited } = search;
    const state = hasChosenBot ? "You have left the queue" : stateOf(search);
    return screen(
      { key: "quick match", title: "Quick match" },
      h(
        "section.card.stack.centred.search",
        { class: search.isQueued && "looking" },
        h("div.vault", { "aria-hidden": true }, hiddenCode()),
        h("h2", { "aria-live": "polite" }, state),
        !hasChosenBot && [
          h("p.waited", { role: "timer", "aria-label": "Time waited" }, clock(waited)),
          segmented({
            label: "Rules",
            quiet: true,
            choices: RULE_CHOICES,
            value: rules,
            onpick,
            note: ratingNote(me, rules),
          }),
        ],
        h("a.button", { href: "/", "data-replace": true }, "Cancel"),
      ),
      h("div", { "aria-live": "polite" }, waited >= OFFER_BOT_MS ? botOffer(playBot) : stayNote()),
    );
  };
}

/** @param {Search} search */
function stateOf({ isPaused, isQueued }) {
  if (isPaused) return "Paused while you are away";
  return isQueued ? "Finding an opponent…" : "Joining the queue…";
}

/** @type {(me: Me, rules: Rules) => string} */
function ratingNote({ ratings }, rules) {
  const rating = ratings[rules]?.rating;
  return `${RULES[rules].summary} ${rating ? `Your rating is ${rating}.` : "You have no rating yet."}`;
}

const stayNote = () =>
  h(
    "p.note.centred",
    null,
    "A rated race, with a minute for each guess. It starts by itself, so the search pauses if you look away.",
  );

/** @param {Parameters<typeof busyButton>[1]} playBot */
const botOffer = (playBot) =>
  h(
    "section.card.stack.bot-offer.mode-bot",
    null,
    h(
      "div.entry",
      null,
      h("span.tile", null, icon("bot")),
      h("p", null, h("b", null, "Nobody yet. "), "Keep waiting, or race a bot. Your rating won’t change."),
    ),
    busyButton("button.button.primary", playBot, "Race a bot (unrated)"),
  );

/** @param {Rules} rules */
async function startBotRace(rules) {
  const { code } = await client.createRoom({ mode: "race", keeper: "server", rules });
  await client.command(code, "bot", { level: "medium" });
  await client.command(code, "start");
  return code;
}
