// Handing the invitation to a friend.

import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { copyField, isLoopback, offerToShare } from "../parts/copying.js";
import { icon } from "../parts/icons.js";

/** @param {import("../mastermind-types.js").Room} room */
export function shareCard({ code, invite_url }) {
  const letters = [...code].map((letter) => h("span", null, letter));
  const link = h("input", {
    id: "invite-link",
    readonly: true,
    value: invite_url,
    "aria-label": "Invite link",
  });
  const canShare = "share" in navigator;
  const onclick = () => (canShare ? share(invite_url) : copy());
  return h(
    "section.card.stack.centred",
    null,
    h("h2.eyebrow", null, "Room code"),
    h("p.room-code", { role: "img", "aria-label": [...code].join(" ") }, letters),
    h("div.join", null, link, h("button.button", { onclick }, icon("share"), canShare ? "Share" : "Copy")),
    isLoopback(invite_url) &&
      h(
        "p.note",
        null,
        "This link works only on this computer. To invite a phone, open the game at this computer’s network address.",
      ),
  );
}

/** @param {string} url */
async function share(url) {
  if (!(await offerToShare({ title: "Mastermind", text: "Can you crack my code?", url }))) await copy();
}

async function copy() {
  const isCopied = await copyField("invite-link");
  toast(isCopied ? "Link copied. Send it to a friend." : "Copy the selected link and send it to a friend.");
}
