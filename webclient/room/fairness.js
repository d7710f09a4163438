// This device's own check of a finished game. It does not rely on the server's verdict.

import { h } from "../core/dom.js";
import { capitalised, otherSeat, pegWords, whose } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { problemWords } from "./verdict.js";

/** @import { Audit, Room } from "../mastermind-types.js" */

/** @type {(room: Room, audit: Audit) => HTMLElement | null} */
export function fairnessCard(room, audit) {
  if (audit.fair && audit.answers === 0) return null;
  const findings = audit.problems.map((problem) => {
    const maker = otherSeat(room.boards[problem.board - 1]?.breaker ?? "host");
    return h("p", null, problemWords(room, maker, problem));
  });
  return h(
    "section.card.fairness",
    { class: audit.fair ? "fair" : "unfair" },
    icon(audit.fair ? "shield" : "alert"),
    h(
      "div",
      null,
      h("h2", null, headline(audit)),
      audit.fair ? h("p", null, assurance(audit)) : findings,
      evidence(room),
    ),
  );
}

/** @param {Audit} audit */
function headline({ fair, witnessed, problems }) {
  if (fair) return witnessed ? "This game was fair" : "The record adds up";
  return problems.every(({ kind }) => kind === "no_reveal")
    ? "This game could not be checked"
    : "Something did not match";
}

/** @param {Audit} audit */
function assurance({ witnessed, rewound, answers }) {
  const checked = answers === 1 ? "the one answer was true" : `all ${answers} answers were true`;
  const gap = rewound
    ? "The server went back to an earlier point during this game, so this device relies on its record."
    : "This device was not there from the start, so it relies on the server’s record.";
  return witnessed
    ? `This device checked for itself: no code was changed after it was locked, and ${checked}.`
    : `The codes match their fingerprints, and ${checked}. ${gap}`;
}

/** What anyone needs to repeat the check by hand. @param {Room} room */
function evidence(room) {
  const boards = room.boards
    .filter(({ fingerprint }) => fingerprint)
    .map(({ board, breaker, fingerprint, secret, salt }) =>
      h(
        "div",
        null,
        h(
          "h3",
          null,
          `${capitalised(whose(room, breaker))} board${secret ? `: ${pegWords(secret, room.settings.rules)}` : ""}`,
        ),
        h("p", null, "Fingerprint: ", h("code", null, fingerprint)),
        secret &&
          salt &&
          h(
            "p",
            null,
            "Should be the SHA-256 of ",
            h("code", null, `mastermind.v1|${room.id}|${board}|${secret.join(",")}|${salt}`),
          ),
      ),
    );
  return h("details.evidence", null, h("summary", null, "The fingerprints"), h("div.stack", null, boards));
}
