// The first screen: every way to play.

import { h } from "../core/dom.js";
import { single, toast } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { go } from "../core/router.js";
import { client, knownPlayer, soloRules } from "../core/session.js";
import { remember } from "../core/storage.js";
import { numeral, RULE_CHOICES, RULES } from "../core/words.js";
import { form, segmented } from "../parts/controls.js";
import { confirmFirst } from "../parts/dialog.js";
import { showHelp } from "../parts/help.js";
import { icon } from "../parts/icons.js";
import { peg } from "../parts/pegs.js";
import { showProfile } from "./profile.js";
import { stageUrl, startRun } from "./solo-links.js";

/** @import { Color, Me, Rules, Run } from "../mastermind-types.js" */
/** @import { IconName } from "../parts/icons.js" */

/** @type {Color[]} */
const LOGO = ["red", "yellow", "green", "blue"];
const ROOMS_SHOWN = 3;

/** @type {import("../core/router.js").Screen} */
export async function homeScreen() {
  const me = await knownPlayer();
  const run = me?.active_run ? await client.run(me.active_run) : null;
  const play = single(() => startRun(soloRules()));
  return () =>
    h(
      "div.screen.home",
      { key: "home" },
      h(
        "header.hero",
        null,
        h("div.code", { "aria-hidden": true }, LOGO.map(peg)),
        h("h1", { tabindex: -1 }, "Mastermind"),
        h("p", null, "Four pegs. One hidden code. Can you crack it?"),
      ),
      h("div.rejoin", null, me?.active_rooms.slice(0, ROOMS_SHOWN).map(rejoinLink)),
      soloCard(me, run, play),
      togetherCard(),
      h(
        "nav.footer",
        null,
        h("button.link", { onclick: showHelp }, icon("help"), "How to play"),
        h("a.link", { href: "/#/leaderboard" }, icon("trophy"), "Leaderboard"),
        me && h("button.link", { onclick: () => showProfile(me) }, icon("person"), h("bdi", null, me.name)),
      ),
    );
}

/** @param {string} code */
const rejoinLink = (code) =>
  h("a.button", { href: `/join/${code}` }, h("span.presence.online"), `Back to room ${code}`);

/** @type {(me: Me | null, run: Run | null, play: () => unknown) => HTMLElement} */
function soloCard(me, run, play) {
  const rules = soloRules();
  const best = me?.bests[rules];
  /** @param {Rules} choice */
  const onpick = (choice) => {
    remember("rules", choice);
    redraw();
  };
  const restart = () =>
    confirmFirst({
      title: "Start a new run?",
      text: "The run that you have going will end. Its score stays on the leaderboard.",
      action: "New run",
      onconfirm: play,
    });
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
        best ? `Best: ${numeral(best.score)} points, stage ${best.stage}` : "Ten stages, ever harder",
      ),
    ),
    segmented({
      label: "Rules",
      quiet: true,
      choices: RULE_CHOICES,
      value: rules,
      onpick,
      note: RULES[rules].summary,
    }),
    run
      ? h(
          "div.buttons",
          null,
          h("button.button", { onclick: restart }, "New run"),
          h("a.button.primary", { href: stageUrl(run) }, `Continue stage ${run.stage}`),
        )
      : h("button.button.primary", { onclick: play }, "Play solo"),
  );
}

function togetherCard() {
  const input = h("input.room-code-input", {
    name: "code",
    placeholder: "Room code",
    "aria-label": "Room code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  return h(
    "section.card.together",
    { "aria-label": "Two players" },
    modeLink("race", "bolt", "Race a friend", "Two codes, at the same time"),
    modeLink("match", "swap", "Board game", "Make a code, then break one"),
    modeLink("bot", "bot", "Play a bot", "From easy to perfect"),
    form("join", joinByCode, input, h("button.button", null, "Join")),
  );
}

/** @type {(mode: string, symbol: IconName, title: string, blurb: string) => HTMLElement} */
const modeLink = (mode, symbol, title, blurb) =>
  h(
    "a.mode",
    { href: `/#/new/${mode}`, class: `mode-${mode}` },
    h("span.tile", null, icon(symbol)),
    h("span", null, h("b", null, title), h("small", null, blurb)),
    icon("next"),
  );

/** A pasted invite link works too. @param {Record<string, string>} fields */
function joinByCode({ code }) {
  const letters = code.replace(/^.*\/join\/|[\s/-]/g, "").toUpperCase();
  if (/^[A-Z]{6}$/.test(letters)) go(`/join/${letters}`);
  else toast("A room code is six letters.");
}
