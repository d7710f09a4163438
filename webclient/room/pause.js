// In a match, keeps a finished board on screen for a moment, although the game has moved on to the next.

import { redraw } from "../core/render.js";
import { boardScore } from "./scores.js";
import { isDecided } from "./verdict.js";

/** @import { RoomSocket } from "../mastermind.js" */
/** @import { Board, Room } from "../mastermind-types.js" */

const PAUSE_MS = 5000;

export class BoardPause {
  #socket;
  /** The last board that was played out. One that ended before this visit gets no pause. */
  #number = Infinity;
  #isPaused = false;
  #timer = 0;

  /** @param {RoomSocket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.on("room", (room) => this.#follow(room));
  }

  /** The board to keep on show, if any. @returns {Board | null} */
  get board() {
    const room = this.#socket.room;
    return room && (this.#isPaused || this.isWaiting) ? (room.boards[this.#number - 1] ?? null) : null;
  }

  /** While someone else makes the next code, there is nothing else to see. */
  get isWaiting() {
    const room = this.#socket.room;
    if (room?.settings.mode !== "match" || isDecided(room)) return false;
    return room.owed.some(({ step, seat }) => step === "lock" && seat !== room.you);
  }

  end = () => {
    this.#isPaused = false;
    clearTimeout(this.#timer);
    redraw();
  };

  /** @param {Room} room */
  #follow({ boards, settings }) {
    if (settings.mode !== "match") return;
    const number = boards.findLast((board) => boardScore(board, settings) !== null)?.board ?? 0;
    if (number > this.#number) {
      this.#isPaused = true;
      clearTimeout(this.#timer);
      // The next step's time is already running, and the pause may take a sixth of it.
      this.#timer = setTimeout(this.end, Math.min(PAUSE_MS, (settings.turn_seconds * 1000) / 6));
    }
    this.#number = number;
  }
}
