// A room's settings: a form for the host, a summary for everyone else.

import { h } from "../core/dom.js";
import { count, duration, guessCount, RULES } from "../core/words.js";
import { Keeper } from "../mastermind.js";
import { chips, segmented } from "../parts/controls.js";
import { rulesPicker } from "../parts/rules-picker.js";

/** @import { BotLevel, Room, Settings } from "../mastermind-types.js" */

/** @type {[Settings["mode"], string][]} */
export const MODES = [
  ["race", "Race"],
  ["match", "Board game"],
];

/** @type {[BotLevel, string][]} */
export const BOT_LEVELS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["perfect", "Perfect"],
];

const TURN_SECONDS = [30, 60, 300, 86_400];
const ROUNDS = [1, 2, 3, 4, 5];

/** Whether the players come and go between moves. @param {Settings} settings */
export const hasLongTurns = ({ turn_seconds }) => turn_seconds > Keeper.LONG_TURN_SECONDS;

/** @param {Settings} settings */
export const staysOnDevice = (settings) => settings.keeper === "device" && !hasLongTurns(settings);

/** @param {Settings} settings */
const drawsWhenLevel = (settings) => settings.mode === "race" && hasLongTurns(settings);

/** @param {Settings} settings */
function keeperNote(settings) {
  if (settings.keeper === "server") return "The server holds the codes and answers guesses.";
  return staysOnDevice(settings)
    ? "The server sees only a fingerprint of your code, until you finish or look away. Then it answers for you."
    : "With this long for each move, your device hands its code to the server as soon as it is locked.";
}

/**
 * @type {(settings: Settings, guessLimits: number[], onchange: (change: Partial<Settings>) => unknown) =>
 *   HTMLElement}
 */
export function settingsForm(settings, guessLimits, onchange) {
  /**
   * @type {(name: keyof Settings, label: string, choices: [string | number, string][], note?: string) =>
   *   HTMLElement}
   */
  const setting = (name, label, choices, note) =>
    segmented({
      label,
      choices,
      note,
      value: settings[name],
      onpick: (value) => onchange({ [name]: value }),
    });
  /** @type {(values: number[], describe?: (value: number) => string) => [number, string][]} */
  const numbers = (values, describe = String) => values.map((value) => [value, describe(value)]);

  const more = h(
    "div.stack",
    null,
    setting("mode", "Game", MODES),
    setting(
      "turn_seconds",
      "Time for each move",
      numbers(TURN_SECONDS, duration),
      drawsWhenLevel(settings) ? "With this long for each move, equal guesses are a draw." : undefined,
    ),
    setting(
      "keeper",
      "Codes are kept by",
      [
        ["device", "Your devices"],
        ["server", "The server"],
      ],
      keeperNote(settings),
    ),
    settings.mode === "match" && [
      setting("rounds", "Rounds", numbers(ROUNDS)),
      setting("first_breaker", "First to make a code", [
        ["guest", "You"],
        ["host", "Your opponent"],
      ]),
      setting("scoring", "The winner has", [
        ["best_round", "The best round"],
        ["total", "The best total"],
      ]),
    ],
  );
  return h(
    "section.card.stack",
    { "aria-label": "Settings" },
    setting("guess_limit", "Guesses", numbers(guessLimits)),
    rulesPicker({
      value: settings.rules,
      onpick: (rules) => onchange({ rules }),
      note: RULES[settings.rules].summary,
    }),
    h("details", null, h("summary", null, "More settings"), more),
  );
}

/** @param {Settings} settings */
export function settingsSummary(settings) {
  const { mode, rules, guess_limit, turn_seconds, rounds, scoring } = settings;
  const facts = [
    guessCount(guess_limit),
    RULES[rules].label,
    `${duration(turn_seconds)} a move`,
    ...(mode === "match" ? [count(rounds, "round")] : []),
    ...(mode === "match" && rounds > 1 ? [scoring === "total" ? "Best total wins" : "Best round wins"] : []),
    ...(drawsWhenLevel(settings) ? ["Equal guesses draw"] : []),
    staysOnDevice(settings) ? "Your devices keep the codes" : "The server keeps the codes",
  ];
  return chips("Settings", facts);
}

export const modeName = (/** @type {Settings} */ { mode }) => (mode === "race" ? "Race" : "Board game");

/** @param {Room} room */
export function gameName({ rated, quick_match, settings }) {
  if (rated) return "Rated race";
  return quick_match ? "Unrated race" : modeName(settings);
}
