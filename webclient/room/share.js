// Handing the invitation to a friend.

import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { icon } from "../parts/icons.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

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
  const onclick = () => (canShare ? share(invite_url) : copy(invite_url));
  return h(
    "section.card.stack.centred",
    null,
    h("h2.eyebrow", null, "Room code"),
    h("p.room-code", { role: "img", "aria-label": [...code].join(" ") }, letters),
    h("div.join", null, link, h("button.button", { onclick }, icon("share"), canShare ? "Share" : "Copy")),
    LOOPBACK.includes(new URL(invite_url).hostname) &&
      h(
        "p.note",
        null,
        "This link works only on this computer. To invite a phone, open the game at this computer’s network address.",
      ),
  );
}

/** @param {string} url */
async function share(url) {
  try {
    await navigator.share({ title: "Mastermind", text: "Can you crack my code?", url });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) await copy(url);
  }
}

/** @param {string} url */
async function copy(url) {
  try {
    await navigator.clipboard.writeText(url);
  } catch {
    // Plain HTTP has no clipboard object, but may still copy what is selected.
    /** @type {HTMLInputElement} */ (document.getElementById("invite-link")).select();
    if (!document.execCommand("copy")) return toast("Copy the selected link and send it to a friend.");
  }
  toast("Link copied. Send it to a friend.");
}
