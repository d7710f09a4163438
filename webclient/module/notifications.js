// The socket that carries a player's notifications.

import { Connection } from "./connection.js";

/** @import { Notification, Status, ToPlayer } from "../mastermind-types.js" */

/**
 * The player's notifications, from `Client.listen`: each once and in order, across reconnections.
 * @extends {Connection<{notification: Notification, status: Status}>}
 */
export class PlayerSocket extends Connection {
  /** The last `seq` received. Save it, and pass it as `after` next time. @type {number | undefined} */
  seq;

  /** @param {() => WebSocket} openSocket @param {string | null} token @param {number} [after] */
  constructor(openSocket, token, after) {
    super(openSocket, {
      hello: () => ({ token, after: this.seq }),
      receive: (frame) => this.#receive(frame),
    });
    this.seq = after;
  }

  /** @param {ToPlayer} frame */
  #receive(frame) {
    if (frame.type === "welcome") {
      // If the server was restored from a backup, its `seq` is lower than ours.
      this.seq = Math.min(this.seq ?? frame.seq, frame.seq);
      this.goOnline();
    } else if (frame.type === "notification" && frame.notification.seq > (this.seq ?? 0)) {
      this.seq = frame.notification.seq;
      this.emit("notification", frame.notification);
    }
  }
}
