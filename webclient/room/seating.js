// Tells a guest in the lobby that they have been removed, or have become the host.

import { h } from "../core/dom.js";
import { redraw } from "../core/render.js";
import { nameOf } from "../core/words.js";
import { messageView } from "../screens/fallback.js";

/** @import { Visit } from "./visit.js" */

export class SeatNews {
  /** The name of the host whose seat this player has been given. */
  #formerHost = "";
  #wasRemoved = false;

  /** @param {Visit} visit */
  constructor(visit) {
    let before = visit.room;
    visit.socket.on("room", (room) => {
      const hasLostSeat = before.you === "guest" && !room.you && !visit.isSending("leave");
      this.#wasRemoved = hasLostSeat || (this.#wasRemoved && !room.you);
      if (before.you === "guest" && room.you === "host") this.#formerHost = nameOf(before, "host");
      else if (room.you !== "host" || room.players.guest) this.#formerHost = "";
      before = room;
    });
  }

  promotion() {
    if (!this.#formerHost) return null;
    return h("p.card.centred", { role: "status" }, `${this.#formerHost} has left, so you are now the host.`);
  }

  removalView() {
    if (!this.#wasRemoved) return null;
    const onclick = () => {
      this.#wasRemoved = false;
      redraw();
    };
    // The room does not say which of the two it was.
    const text = "The host has removed you from this room, unless you left it yourself on another device.";
    return messageView("You’re out of the room", text, h("button.button", { onclick }, "See the room"));
  }
}
