// A player's board of the daily code, which midnight or another device may overtake.

import { announce, attempt, isRefusal, toast } from "../core/notices.js";
import { curtainDelay, redraw } from "../core/render.js";
import { client } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { ignoreTapsBriefly } from "../core/taps.js";
import { answerWords, guessCount } from "../core/words.js";
import { Draft } from "../parts/draft.js";

/** @import { Color, Daily, Me } from "../mastermind-types.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

/** The board to play: one that this browser began before midnight, else today's. @param {Me} me */
export async function currentDaily(me) {
  const today = await client.daily();
  const begun = recall("daily");
  if (begun?.player !== me.id || begun.date === today.date) return today;
  const earlier = await client.daily(begun.date).catch((error) => {
    if (!isRefusal(error, "not_found")) throw error;
  });
  if (earlier?.status === "playing") return earlier;
  remember("daily", null);
  return today;
}

/**
 * Counts down to the end of a board's date, by the server's clock. Call it as the board arrives.
 * @param {Daily} daily
 * @returns {() => number} Milliseconds left, negative once there is a newer code.
 */
export function timeLeftIn({ date, server_time }) {
  const end = Date.now() + Date.parse(date) + DAY_MS - Date.parse(server_time);
  return () => end - Date.now();
}

export class DailyGame {
  #player;

  /** @param {Me} me @param {Daily} daily */
  constructor(me, daily) {
    this.#player = me.id;
    this.daily = daily;
    this.timeLeft = timeLeftIn(daily);
    this.draft = this.#newDraft(null);
    this.showResult = this.isOver;
  }

  get isOver() {
    return this.daily.status !== "playing";
  }

  guess = () => attempt(() => this.draft.send((pegs) => this.#send(pegs)));

  /** Take in what was played elsewhere. If this fails, the next guess's refusal does it. */
  refresh = async () => {
    const shown = this.daily;
    const daily = await client.daily(shown.date).catch(() => shown);
    const isOvertaken = this.daily !== shown || this.draft.sending;
    if (isOvertaken || daily.guesses.length === shown.guesses.length) return;
    this.#accept(daily);
    ignoreTapsBriefly();
    redraw();
  };

  /** @param {Color[]} pegs */
  async #send(pegs) {
    const { date, guesses, limit } = this.daily;
    const number = guesses.length + 1;
    remember("daily", { player: this.#player, date });
    try {
      const reply = await client.guessDaily(date, { number, pegs });
      this.#accept(reply.daily);
      announce(`Guess ${number}: ${answerWords(reply)}. ${guessCount(limit - number)} left.`);
    } catch (error) {
      if (isRefusal(error, "not_found")) return this.#startToday(pegs);
      if (!isRefusal(error, "conflict", "wrong_status")) throw error;
      this.#accept(await client.daily(date));
      const hasMoved = this.daily.guesses.length > guesses.length;
      toast(
        hasMoved
          ? "This board had moved on without this screen, so nothing was spent."
          : "It is too late to finish this code.",
      );
    }
  }

  /** Midnight came before the first guess. @param {Color[]} pegs */
  async #startToday(pegs) {
    this.#accept(await client.daily());
    this.draft.fill(pegs);
    toast("A new day’s code has just come out. Your guess was not used.");
  }

  /** @param {Daily} daily */
  #accept(daily) {
    const previous = daily.date === this.daily.date ? this.draft : null;
    this.daily = daily;
    this.timeLeft = timeLeftIn(daily);
    this.draft = this.#newDraft(previous);
    if (!this.isOver) return;
    if (recall("daily")?.date === daily.date) remember("daily", null);
    setTimeout(() => {
      this.showResult = true;
      redraw();
    }, curtainDelay());
  }

  /** @param {Draft | null} previous @returns {Draft} */
  #newDraft(previous) {
    const { date, guesses, rules } = this.daily;
    return new Draft(`${this.#player}/${date}/${guesses.length}`, rules, null, previous);
  }
}
