// After the game: the verdict, this device's check of it, and the review of each board.

import { h } from "../core/dom.js";
import { redraw } from "../core/render.js";
import { client } from "../core/session.js";
import { clock, guessCount, who } from "../core/words.js";
import { screen, segmented } from "../parts/controls.js";
import { outcomeCard } from "../parts/outcome.js";
import { code, hiddenCode } from "../parts/pegs.js";
import { lazyReview } from "../parts/review.js";
import { rematchControls, reportControl } from "./afterwards.js";
import { fairnessCard } from "./fairness.js";
import { seatOrder } from "./players.js";
import { modeName } from "./settings.js";
import { verdictWords } from "./verdict.js";

/** @import { Board, Room, Verdict } from "../mastermind-types.js" */

/** @param {import("./visit.js").Visit} visit */
export function roomResult(visit) {
  const reviews = reviewCard();
  return () => {
    const { room } = visit;
    const verdict = /** @type {Verdict} */ (room.verdict);
    return screen(
      { key: `result ${room.id}`, title: `${modeName(room.settings)} over`, kind: "result" },
      h(
        "div.stack",
        null,
        outcomeCard(
          verdictWords(room, verdict),
          scoreboard(room, verdict),
          h("div.stack", { "aria-live": "polite" }, rematchControls(visit)),
        ),
        fairnessCard(room, visit.witness.check(room)),
        reportControl(visit),
      ),
      reviews(room),
    );
  };
}

/** @type {(room: Room, verdict: Verdict) => HTMLElement} */
function scoreboard(room, { winner }) {
  /** @param {Board} board */
  const line = ({ secret, cracked, guesses, clock_ms }) =>
    h(
      "div.attempt",
      null,
      secret ? code(secret) : hiddenCode(),
      h(
        "small",
        null,
        cracked ? guessCount(guesses.length) : "Not cracked",
        cracked && room.settings.mode === "race" && ` · ${clock(clock_ms)}`,
      ),
    );
  const sides = seatOrder(room).map((seat) =>
    h(
      "li",
      { class: seat === winner && "winner" },
      h("b", null, who(room, seat)),
      room.boards.filter((board) => board.breaker === seat && board.fingerprint).map(line),
    ),
  );
  return h("ul.scoreboard", null, sides);
}

/** @returns {(room: Room) => HTMLElement | null} */
function reviewCard() {
  /** @type {ReturnType<typeof lazyReview>[]} */
  const reviews = [];
  let chosen = 0;
  /** @param {number} number */
  const onpick = (number) => {
    chosen = number;
    redraw();
  };
  return (room) => {
    const played = room.boards.filter(({ guesses }) => guesses.length > 0);
    if (played.length === 0) return null;
    chosen ||= (played.find(({ breaker }) => breaker === room.you) ?? played[0]).board;
    const number = chosen;
    reviews[number] ??= lazyReview(() => client.reviewBoard(room.code, number));
    /** @type {[number, string][]} */
    const choices = played.map(({ board, breaker }) => [
      board,
      `${room.boards.length > 2 ? `${board}. ` : ""}${who(room, breaker)}`,
    ]);
    return h(
      "section.card.stack",
      null,
      h("h2", null, "Review"),
      segmented({ label: "Board", quiet: true, choices, value: number, onpick }),
      reviews[number](room.boards[number - 1].guesses.filter(({ black }) => black !== null)),
    );
  };
}
