// What a device shows once the server no longer takes its token.

import { h } from "../core/dom.js";
import { reopen } from "../core/router.js";
import { client, forgetPlayer } from "../core/session.js";
import { screen } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { dataControls } from "./data.js";

/** @import { Child } from "../core/dom.js" */
/** @import { IconName } from "../parts/icons.js" */

export function signedOutView() {
  const startAfresh = () => {
    forgetPlayer(client.token);
    reopen();
  };
  return lockedOut(
    "Signed out",
    "device",
    "This device was removed from your player, or the player was deleted. If your player is still there, a code from another device or your recovery key brings them back.",
    h("a.button.primary", { href: "/#/link" }, "Use a code or key"),
    h("button.button", { onclick: startAfresh }, "Start as a new player"),
  );
}

export const bannedView = () =>
  lockedOut(
    "Player banned",
    "block",
    "Staff have banned this player from the game. You can still download your data, or delete it.",
    dataControls(),
  );

/** @type {(title: string, symbol: IconName, text: string, ...controls: Child[]) => HTMLElement} */
const lockedOut = (title, symbol, text, ...controls) =>
  screen(
    { key: title, title, back: null },
    h("div.intro.grave", null, h("span.tile", null, icon(symbol)), h("p", null, text)),
    h("section.card.stack", null, ...controls),
  );
