// What a player can do after the verdict: a rematch, or a report to staff.

import { h } from "../core/dom.js";
import { reword } from "../core/notices.js";
import { client } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { nameOf, otherSeat } from "../core/words.js";
import { showComplaintForm } from "../parts/complaint.js";
import { waitingLine } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { commandButton } from "./commands.js";
import { hasLapsingOffer } from "./offer.js";

/** @import { Room, Side } from "../mastermind-types.js" */
/** @import { Visit } from "./visit.js" */

const DISPUTE_WORDS = {
  open: "This game has been reported, and staff will look at it.",
  upheld: "Staff looked at this game and upheld the report.",
  rejected: "Staff looked at this game and rejected the report.",
};

const REPORT_REFUSALS = {
  conflict: "You have reported this game already.",
  wrong_status: "A game can be reported only in the 24 hours after it ends.",
};

const nextMatchLink = () => h("a.button.primary", { href: "/#/quick" }, "Next quick match");

/** @param {Visit} visit */
export function rematchControls(visit) {
  const { room } = visit;
  const { code, offered } = room.rematch;
  if (code) return h("a.button.primary", { href: `/join/${code}` }, "Go to the rematch");
  if (!room.you) return null;
  if (room.players[otherSeat(room.you)]?.deleted) return room.quick_match ? nextMatchLink() : null;
  const rival = nameOf(room, otherSeat(room.you));
  /** @type {(label: string) => HTMLElement} */
  const ask = (label) => commandButton(visit, "button.button.primary", "rematch", label);
  /** @type {(label: string) => HTMLElement} */
  const refuse = (label) => commandButton(visit, "button.button", "leave", label);
  if (offered.includes(room.you)) return [ownOffer(room, otherSeat(room.you)), refuse("Cancel")];
  if (offered.length === 0 && !room.quick_match) return ask("Rematch");
  if (offered.length === 0)
    return [nextMatchLink(), commandButton(visit, "button.button", "rematch", "Rematch (unrated)")];
  return [
    h("p", null, h("b", null, `${rival} wants a rematch.`), room.quick_match && " It would not be rated."),
    h("div.buttons", null, refuse("No thanks"), ask("Accept")),
  ];
}

/** @type {(room: Room, rival: Side) => HTMLElement} */
function ownOffer(room, rival) {
  const [seat, name] = [room.players[rival], nameOf(room, rival)];
  if (seat?.online || seat?.bot) return waitingLine(`Waiting for ${name} to accept…`);
  const term = hasLapsingOffer(room) ? " while you stay here" : ", in case they come back";
  return h("p", null, `${name} has left. Your offer stands${term}.`);
}

/** Each player may report once, whether or not the other has. @param {Visit} visit */
export function reportControl(visit) {
  const { id, dispute, you } = visit.room;
  const mayReport = you && recall("reported") !== id;
  return [
    dispute && h("p.note.centred", { role: "status" }, DISPUTE_WORDS[dispute.status]),
    mayReport && h("button.link", { onclick: () => showReportForm(visit) }, icon("flag"), "Report this game"),
  ];
}

/** @param {Visit} visit */
function showReportForm({ room }) {
  showComplaintForm({
    subject: room.id,
    title: "Report this game",
    question: "What went wrong?",
    note: "Only staff will read this. They can see every move of the game.",
    send: async (reason, signal) => {
      // Not by the socket, which would send it after a reconnection even if the sheet had been closed.
      await client.command(room.code, "dispute", { reason }, { signal }).catch(reword(REPORT_REFUSALS));
      remember("reported", room.id);
    },
  });
}
