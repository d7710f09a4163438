// One live contest: its state, its standings and the player's commands.

import { Connection } from "./connection.js";

/** @import { Contest, ContestCommand, ContestStandings, Status, ToWatcher } from "../mastermind-types.js" */

/** The player's first board that is not over, or null. @param {Contest} contest */
export const boardInPlay = ({ status, boards, settings }) =>
  (status === "playing" &&
    boards?.find(({ cracked, guesses }) => !cracked && guesses.length < settings.guess_limit)) ||
  null;

/**
 * A live contest, from `Client.followContest`.
 * @extends {Connection<{contest: Contest, status: Status}>}
 */
export class ContestSocket extends Connection {
  /** The latest state, or null before the first welcome. @type {Contest | null} */
  contest = null;
  /** The first 50 places, and `me`. @type {ContestStandings | null} */
  standings = null;

  #post;

  /**
   * @param {() => WebSocket} openSocket
   * @param {string | null} token
   * @param {(command: ContestCommand | "guess", body: object) => Promise<Contest>} post Sends it by REST.
   */
  constructor(openSocket, token, post) {
    super(openSocket, {
      hello: () => ({ token }),
      receive: (frame) => this.#receive(frame),
      isInPlay: (frame) => (frame.contest ?? this.contest)?.status !== "finished",
    });
    this.#post = post;
  }

  /**
   * Send a command, with retries. Resolves once `contest` includes its effect, which is before any frame does.
   * @param {ContestCommand | "guess"} command
   * @param {object} [body]
   */
  async send(command, body = {}) {
    const contest = await this.#post(command, body);
    if (contest.revision > (this.contest?.revision ?? Infinity))
      this.emit("contest", (this.contest = contest));
    return contest;
  }

  /**
   * The first contest, now or later, that passes `test`.
   * @param {(contest: Contest) => unknown} [test]
   */
  until(test = () => true) {
    return this.waitFor("contest", () => this.contest, test);
  }

  /** @param {ToWatcher} frame */
  #receive(frame) {
    if (frame.type !== "welcome" && frame.type !== "contest") return;
    // A frame may have been read just before a command that has already been answered. Another will follow.
    if (frame.type === "contest" && frame.contest.revision < (this.contest?.revision ?? 0)) return;
    [this.contest, this.standings] = [frame.contest, frame.standings];
    if (frame.type === "welcome") this.goOnline(frame.contest.server_time);
    this.emit("contest", frame.contest);
  }
}
