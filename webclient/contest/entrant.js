// The sheet about one entrant: their boards, for those who may see them, and what can be done about them.

import { h } from "../core/dom.js";
import { explain, isRefusal, reword } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { client } from "../core/session.js";
import { inSentence } from "../core/words.js";
import { waitingLine } from "../parts/controls.js";
import { confirmIrreversible, openLiveDialog, toastDone } from "../parts/dialog.js";
import { showPlayerMenu } from "../parts/moderation.js";
import { boardBrowser } from "./boards.js";
import { kindOf } from "./words.js";

/** @import { ContestBoard, Player } from "../mastermind-types.js" */
/** @import { ContestVisit } from "./visit.js" */

/** No frame tells of another player's guess unless it moves the standings. */
const REFRESH_MS = 2000;

/** @type {(visit: ContestVisit, player: Player) => void} */
export function showEntrant(visit, player) {
  const isMe = player.id === visit.me.id;
  if (!isMe && !visit.isHost && visit.contest.status !== "finished") return showPlayerMenu(player);
  const browser = boardBrowser(player.id, "Board");
  openLiveDialog(inSentence(player.name), (close, closed) => {
    const read = followBoards(visit, player, closed);
    /** @type {(label: string, kind: string, next: () => void) => HTMLElement} */
    const action = (label, kind, next) => {
      const onclick = () => {
        close();
        next();
      };
      return h("button.link", { class: kind, onclick }, label);
    };
    // Nobody wants to keep a player whom they have blocked.
    const onblock = () => void (visit.isHost && askToRemove(visit, player));
    return () => [
      !isMe &&
        h(
          "div.footer",
          null,
          visit.isHost && action("Remove", "danger", () => askToRemove(visit, player)),
          action("Report or block", "", () => showPlayerMenu(player, onblock)),
        ),
      read.problem && h("p.note", { role: "status" }, read.problem),
      read.boards ? browser(visit.contest, read.boards) : !read.problem && waitingLine("Reading the boards…"),
    ];
  });
}

/** @param {ContestVisit} visit @param {Player} player @param {AbortSignal} closed */
function followBoards(visit, player, closed) {
  /** @type {{boards: ContestBoard[] | null, problem: string}} */
  const read = { boards: null, problem: "" };
  async function refresh() {
    if (closed.aborted) return;
    const { code, status } = visit.contest;
    try {
      read.boards = (await client.contestEntrant(code, player.id)).boards;
      read.problem = "";
    } catch (error) {
      read.problem = isRefusal(error, "not_found") ? "They are no longer in the standings." : explain(error);
    }
    redraw();
    if (status !== "finished") setTimeout(refresh, REFRESH_MS);
  }
  refresh();
  return read;
}

/** @type {(visit: ContestVisit, player: Player) => void} */
function askToRemove(visit, { id, name }) {
  /** @param {AbortSignal} signal */
  const run = async (signal) => {
    await client
      .contestCommand(visit.contest.code, "kick", { player: id }, { signal })
      .catch(reword({ not_found: "This player has been deleted." }));
    toastDone(`${inSentence(name)} is removed.`, signal);
  };
  confirmIrreversible(
    { title: `Remove ${inSentence(name)}?`, action: "Remove", run, lasts: "address" },
    h("p", null, `They will leave the standings, and cannot come back to this ${kindOf(visit.contest)}.`),
  );
}
