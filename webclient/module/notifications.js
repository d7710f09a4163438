// A player's own socket.

import { Connection } from "./connection.js";

/** @import { PlayerNotification, Status } from "../mastermind-types.js" */

/**
 * The player's notifications, from `Client.listen`: each once and in order, across reconnections.
 * @extends {Connection<{notification: PlayerNotification, status: Status}>}
 */
export class PlayerSocket extends Connection {
  /** The last `seq` that was heard. Save it, and pass it as `after` next time. @type {number | undefined} */
  seq;

  /** @param {() => WebSocket} dial @param {string | null} token @param {number} [after] */
  constructor(dial, token, after) {
    super(dial, { hello: () => ({ token, after: this.seq }), receive: (frame) => this.#receive(frame) });
    this.seq = after;
  }

  /** @param {any} frame */
  #receive({ type, seq, notification }) {
    if (type === "welcome") {
      // After a restored backup the server counts on from a lower number.
      this.seq = Math.min(this.seq ?? seq, seq);
      this.goOnline();
    } else if (type === "notification" && notification.seq > (this.seq ?? 0)) {
      this.seq = notification.seq;
      this.emit("notification", notification);
    }
  }
}
