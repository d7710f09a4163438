// What a rated game adds to its result: the rating's change, and who played better and who was luckier.

import { h } from "../core/dom.js";
import { client } from "../core/session.js";
import { capitalised, guessCount, signed, who, whose } from "../core/words.js";
import { nameTag } from "../parts/controls.js";
import { lazyView } from "../parts/lazy.js";
import { effect } from "../parts/review.js";
import { seatOrder } from "../room/players.js";
import { ABORT_LIMIT_WORDS, causedAbort } from "./aborts.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Board, Review, Room, Side } from "../mastermind-types.js" */

/** @param {Room} room */
export function ratingLine(room) {
  const { you, rating_changes, players, quick_match, rated } = room;
  if (quick_match && !rated)
    return h("p.note", null, "Not rated: the same two players get only three rated races in 24 hours.");
  if (you && causedAbort(room, you)) return h("p.note", null, `It is not rated. ${ABORT_LIMIT_WORDS}`);
  if (you && players.guest?.bot) return h("p.note", null, "A game against a bot is not rated.");
  if (!you || !rating_changes) return null;
  const { before, after } = rating_changes[you];
  if (before === after)
    return h("p.rating-change", null, h("span", null, "Your rating stays at"), h("b", null, after));
  return h(
    "p.rating-change",
    { role: "img", "aria-label": `Your rating went from ${before} to ${after}` },
    h("span", null, "Rating"),
    h("b", null, `${before} → ${after}`),
    change(after - before),
  );
}

const change = (/** @type {number} */ points) =>
  h("span.grade", { class: points < 0 ? "mistake" : "best" }, signed(points));

/** @returns {(room: Room) => HTMLElement | null} */
export function comparisonCard() {
  /** @type {ReturnType<typeof lazyView<Review[]>> | undefined} */
  let reviews;
  return (room) => {
    if (!room.rated) return null;
    const boards = seatOrder(room).flatMap((seat) => room.boards.filter(({ breaker }) => breaker === seat));
    reviews ??= lazyView("Comparing the two boards…", () =>
      Promise.all(boards.map(({ board }) => client.reviewBoard(room.code, board))),
    );
    const idle = boards.find(({ guesses }) => guesses.length === 0);
    return h(
      "section.card.stack",
      { "aria-label": "Skill and luck" },
      h("h2", null, "Skill and luck"),
      idle
        ? h("p.note", null, `${who(room, idle.breaker)} made no guess, so there is nothing to compare.`)
        : reviews((found) => comparison(room, boards, found)),
    );
  };
}

/** @type {(room: Room, boards: Board[], reviews: Review[]) => HTMLElement} */
function comparison(room, boards, reviews) {
  const seats = boards.map(({ breaker }) => breaker);
  /** The seat whose figure is higher, as the table rounds it. @param {"skill" | "luck"} figure */
  const leader = (figure) => {
    const [first, second] = reviews.map((review) => Number(review[figure].toFixed(2)));
    return first === second ? null : seats[first > second ? 0 : 1];
  };
  const [better, luckier] = [leader("skill"), leader("luck")];
  /** @type {(label: string, best: Side | null, cells: Child[]) => HTMLElement} */
  const row = (label, best, cells) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      cells.map((cell, index) => h("td", { class: seats[index] === best && "ahead" }, cell)),
    );
  const names = seats.map((seat) =>
    h("th", { scope: "col" }, seat === room.you ? "You" : nameTag(room.players[seat]?.name ?? "")),
  );
  const changes = seats.flatMap((seat) => room.rating_changes?.[seat] ?? []);
  const rows = [
    row(
      "Skill",
      better,
      reviews.map(({ skill }) => effect(skill, "Perfect")),
    ),
    row(
      "Luck",
      luckier,
      reviews.map(({ luck }) => effect(luck, "Average")),
    ),
    row(
      "Rating",
      null,
      changes.map(({ before, after }) => `${after} (${signed(after - before)})`),
    ),
  ];
  return h(
    "div.stack",
    null,
    h("p", null, h("b", null, summary(room, better, luckier))),
    h("table.comparison", null, h("thead", null, h("tr", null, h("td"), names)), h("tbody", null, rows)),
    h(
      "p.note",
      null,
      "Skill is what the guesses gave away to perfect play. Luck is how kind the answers were.",
      boards.map((board) => cutShort(room, board)),
    ),
  );
}

/** @type {(room: Room, better: Side | null, luckier: Side | null) => string} */
function summary(room, better, luckier) {
  const skill = better ? `${who(room, better)} played better.` : "The play was equally good.";
  if (!luckier) return `${skill} The luck was even.`;
  return `${skill} ${who(room, luckier)} ${luckier === room.you ? "were" : "was"} luckier.`;
}

/**
 * Notes a board that stopped early, as it had fewer chances for mistakes.
 * @type {(room: Room, board: Board) => string | false}
 */
const cutShort = (room, { breaker, cracked, guesses }) =>
  !cracked &&
  guesses.length < room.settings.guess_limit &&
  ` ${capitalised(whose(room, breaker))} board stopped after ${guessCount(guesses.length)}.`;
