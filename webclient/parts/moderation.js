// Reporting and blocking another player, from wherever their name shows.

import { h } from "../core/dom.js";
import { reword, Setback, toast } from "../core/notices.js";
import { client } from "../core/session.js";
import { inSentence, legible } from "../core/words.js";
import { iconButton, nameTag } from "./controls.js";
import { confirmForGood, dialogForm, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

/** @import { Player } from "../mastermind-types.js" */

const GONE = { not_found: "This player has been deleted." };

const menuLabel = (/** @type {Player} */ { name }) => `Report or block ${legible(name)}`;

/** The name itself as the button, where there is no room for one beside it. @param {Player} player */
export function playerButton(player) {
  const props = {
    "aria-label": menuLabel(player),
    title: "Report or block",
    onclick: () => showPlayerMenu(player),
  };
  return h("button.named", props, nameTag(player.name), icon("more"));
}

/** @type {(player: Player, onblock?: () => void) => HTMLElement} */
export const playerMenuButton = (player, onblock) =>
  iconButton("more", menuLabel(player), () => showPlayerMenu(player, onblock));

/** @type {(player: Player, onblock?: () => void) => void} */
export function showPlayerMenu(player, onblock) {
  openDialog(inSentence(player.name), (close) => {
    /** @type {(symbol: "flag" | "block", label: string, blurb: string, next: () => void) => HTMLElement} */
    const choice = (symbol, label, blurb, next) => {
      const onclick = () => {
        close();
        next();
      };
      const words = h("span", null, h("b", null, label), h("small", null, blurb));
      return h("button.mode.grave", { onclick }, h("span.tile", null, icon(symbol)), words, icon("next"));
    };
    return [
      choice("flag", "Report", "Tell staff about their name or conduct", () => showReportForm(player)),
      choice("block", "Block", "Never play them again", () => askToBlock(player, onblock)),
    ];
  });
}

/** @param {Player} player */
function showReportForm({ id, name }) {
  const text = h("textarea", { name: "reason", rows: 3, maxlength: 1000, required: true, autofocus: true });
  openDialog(
    `Report ${inSentence(name)}`,
    (close) => {
      /** @param {Record<string, string>} fields */
      const submit = async ({ reason }) => {
        if (!reason.trim()) throw new Setback("Say in a few words what is wrong.");
        await client.report(id, reason).catch(reword(GONE));
        close();
        toast("Thank you. Staff will look at your report.");
      };
      return dialogForm(
        { action: "Send report", submit },
        h("label.field", null, h("span", null, "What is wrong?"), text),
        h("p.note", null, "Only staff will read this. The player is not told who reported them."),
      );
    },
    // What is being typed outlasts the end of a board or a game.
    { guarded: true, lasts: "address" },
  );
}

/** @type {(player: Player, onblock?: () => void) => void} */
function askToBlock({ id, name }, onblock) {
  const run = async () => {
    await client
      .block(id)
      .catch(
        reword({ ...GONE, conflict: "You have blocked as many players as you can. Unblock one first." }),
      );
    toast(`${inSentence(name)} is blocked.`);
    onblock?.();
  };
  confirmForGood(
    { title: `Block ${inSentence(name)}?`, action: "Block", run },
    h("p", null, "Neither of you will be able to join the other’s games, or ask for a rematch."),
    h("p.note", null, "A game in play goes on. You can unblock them from your profile."),
  );
}
