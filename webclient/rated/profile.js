// The profile's card of ratings and skill, with their history.

import { h } from "../core/dom.js";
import { redraw } from "../core/render.js";
import { client, quickRules } from "../core/session.js";
import { ago, count, numeral, RATED_CHOICES, RULES, signed } from "../core/words.js";
import { segmented, stat } from "../parts/controls.js";
import { lazyView } from "../parts/lazy.js";
import { trendChart } from "../parts/trend.js";

/** @import { HistoryEntry, Page, Profile, Rating, RuleSet } from "../mastermind-types.js" */

const CHANGES_SHOWN = 100;

const hundredths = (/** @type {number} */ value) => value.toFixed(2);

/** @param {Profile} me @returns {() => HTMLElement} */
export function ratingsCard({ id, ratings }) {
  const choices = RATED_CHOICES.filter(([rules]) => ratings[rules]);
  const histories = new Map(
    choices.map(([rules]) => [
      rules,
      lazyView("Drawing your history…", () => client.ratingHistory(id, rules, { limit: CHANGES_SHOWN })),
    ]),
  );
  let chosen = ratings[quickRules()] ? quickRules() : (choices.at(0)?.[0] ?? quickRules());
  /** @param {RuleSet} rules */
  const onpick = (rules) => {
    chosen = rules;
    redraw();
  };
  return () => {
    const rating = ratings[chosen];
    return h(
      "section.card.stack.ratings",
      { "aria-label": "Rating and skill" },
      h(
        "div.card-title",
        null,
        h("h2", null, "Rating"),
        choices.length === 1 && h("p.note", null, RULES[chosen].label),
      ),
      choices.length > 1 && segmented({ label: "Rules", quiet: true, choices, value: chosen, onpick }),
      rating ? [...figures(rating), histories.get(chosen)?.(charts)] : invitation(),
    );
  };
}

const invitation = () => [
  h("p.note", null, "Play a quick match to get a rating, and a measure of your skill that luck cannot fake."),
  h("a.button", { href: "/#/quick" }, "Quick match"),
];

/** @param {Rating} rating */
function figures({ rating, provisional, wins, losses, draws, skill }) {
  const skillWords = skill
    ? `Skill is the guesses that you give away to perfect play: the average over ${count(skill.boards, "recent board")}. Lower is better.`
    : "Skill is measured once you have played a rated board to its end.";
  return [
    h(
      "dl.stats",
      null,
      stat("Rating", rating),
      stat("Skill", skill ? hundredths(skill.loss) : "–"),
      stat("Won", numeral(wins)),
      stat("Lost", numeral(losses)),
      draws > 0 && stat("Drawn", numeral(draws)),
    ),
    h("p.note", null, provisional && "Your rating is provisional: it settles as you play. ", skillWords),
  ];
}

/** @param {HistoryEntry} refund */
const refundLine = ({ at, before, after }) =>
  h(
    "p.note",
    null,
    h("b", null, `${signed(after - before)} given back`),
    ` ${ago(at)}: you had lost it to a player who was then banned.`,
  );

/** @param {Page<HistoryEntry>} page */
function charts({ results }) {
  const changes = [...results].reverse();
  const games = changes.filter(({ cause }) => cause === "game").length;
  const skills = changes.flatMap(({ skill }) => skill ?? []);
  return h(
    "div.stack",
    null,
    games > 0 &&
      trendChart({
        caption: `Rating over your last ${games === 1 ? "game" : count(games, "game")}`,
        values: [changes[0].before, ...changes.map(({ after }) => after)],
        format: String,
        kind: "plain",
      }),
    results.filter(({ cause }) => cause === "refund").map(refundLine),
    skills.length > 0 &&
      trendChart({
        caption: "Skill, with perfect play at the top",
        values: skills,
        format: hundredths,
        kind: "best",
        best: 0,
      }),
  );
}
