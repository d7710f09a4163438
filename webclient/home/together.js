// Home's card for playing with others.

import { readContestCode, readRoomCode } from "../core/codes.js";
import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { go } from "../core/router.js";
import { form } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** @import { IconName } from "../parts/icons.js" */

export function togetherCard() {
  const input = h("input.room-code-input", {
    name: "code",
    placeholder: "Enter a code",
    "aria-label": "Room code or contest code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  return h(
    "section.card.together",
    { "aria-label": "Play together" },
    modeLink("race", "bolt", "Race a friend", "Two codes, at the same time"),
    modeLink("match", "swap", "Board game", "Make a code, then break one"),
    modeLink("bot", "bot", "Play a bot", "From easy to perfect"),
    modeLink("challenge", "lock", "Set a challenge", "Your code, for friends to crack"),
    modeLink("contest", "trophy", "Host a contest", "One link for a whole class"),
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
  const [room, contest] = [readRoomCode(code), readContestCode(code)];
  if (room) go(`/join/${room}`);
  else if (contest) go(`/contest/${contest}`);
  else toast("Type a room’s six letters or a contest’s eight, or paste the link.");
}
