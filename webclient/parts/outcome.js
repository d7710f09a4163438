// The card at the top of a result.

import { h } from "../core/dom.js";
import { colorsFor } from "../mastermind.js";

/** @import { Child } from "../core/dom.js" */

const CONFETTI = 18;

/** @param {{headline: string, detail: string, won: boolean}} outcome @param {...Child} content */
export function outcomeCard({ headline, detail, won }, ...content) {
  return h(
    "section.card.outcome.stack",
    { class: won && "won" },
    won && confetti(),
    h("div", null, h("h2", null, headline), h("p", null, detail)),
    ...content,
  );
}

function confetti() {
  const colors = colorsFor("classic");
  // Steps that are coprime to the count look random, but put each piece in the same place at every redraw.
  const pieces = Array.from({ length: CONFETTI }, (_, index) =>
    h("i", {
      class: colors[index % colors.length],
      vars: { across: (index + 0.5) / CONFETTI, late: ((index * 7) % CONFETTI) / CONFETTI },
    }),
  );
  return h("div.confetti", { "aria-hidden": true }, pieces);
}
