// One stage of a solo run.

import { h } from "../core/dom.js";
import { announce, attempt, toast } from "../core/notices.js";
import { curtainDelay, redraw } from "../core/render.js";
import { catalogue, client, ensurePlayer } from "../core/session.js";
import { answerWords, guessCount, numeral, RULES } from "../core/words.js";
import { ApiError } from "../mastermind.js";
import { board } from "../parts/board.js";
import { screen, stat } from "../parts/controls.js";
import { confirmFirst } from "../parts/dialog.js";
import { dock, listenForKeys } from "../parts/dock.js";
import { Draft } from "../parts/draft.js";
import { helpButton, legend, shortcuts } from "../parts/help.js";
import { icon } from "../parts/icons.js";
import { HINT_COST, ladder, pointsIfCrackedNext } from "./solo-score.js";
import { stageResult } from "./solo-result.js";

/** @import { Color, Me, Run } from "../mastermind-types.js" */

/** @type {import("../core/router.js").Screen} */
export async function soloScreen(signal, runId, stageNumber) {
  const [me, { stage_limits }] = await Promise.all([ensurePlayer(), catalogue()]);
  const run = await client.run(runId);
  const game = new SoloStage(run, Math.max(1, Math.min(Number(stageNumber), run.stage)));
  const result = stageResult(run.id, game.number, me);
  listenForKeys(() => game.draft, signal);
  return () => (game.showResult ? result(game.run) : playView(game, me, stage_limits));
}

class SoloStage {
  /** @param {Run} run @param {number} number */
  constructor(run, number) {
    this.run = run;
    this.number = number;
    this.draft = this.#newDraft();
    this.showResult = this.isOver;
  }

  get stage() {
    return this.run.stages[this.number - 1];
  }

  get isOver() {
    return this.run.status !== "playing" || this.run.stage > this.number;
  }

  guess = () => attempt(() => this.draft.send((pegs) => this.#orCatchUp(this.#sendGuess(pegs))));

  takeHint = () => attempt(() => this.#orCatchUp(this.#sendHint()));

  /** @param {Color[]} pegs */
  async #sendGuess(pegs) {
    const number = this.stage.guesses.length + 1;
    const reply = await client.guess(this.run.id, { stage: this.number, number, pegs });
    this.#accept(reply.run);
    announce(`Guess ${number}: ${answerWords(reply)}. ${guessCount(this.stage.limit - number)} left.`);
  }

  async #sendHint() {
    const { run, hole, color } = await client.hint(this.run.id, this.number);
    this.#accept(run);
    announce(`Hint: hole ${hole} is ${color}.`);
  }

  /**
   * A refusal of a well-formed step means that another tab has moved the run on.
   * @param {Promise<void>} step
   */
  async #orCatchUp(step) {
    try {
      await step;
    } catch (error) {
      if (!(error instanceof ApiError && (error.status === 409 || error.code === "hint_locked"))) throw error;
      this.#accept(await client.run(this.run.id));
      toast("This run had moved on in another tab.");
    }
  }

  /** @param {Run} run */
  #accept(run) {
    this.run = run;
    this.draft = this.#newDraft();
    if (!this.isOver) return;
    setTimeout(() => {
      this.showResult = true;
      redraw();
    }, curtainDelay());
  }

  #newDraft() {
    return new Draft(
      `${this.run.id}/${this.number}/${this.stage.guesses.length}`,
      this.run.rules,
      this.stage.hint,
    );
  }
}

/** @type {(game: SoloStage, me: Me, limits: number[]) => HTMLElement} */
function playView(game, me, limits) {
  const { run, stage, isOver, draft } = game;
  const best = Math.max(run.total, me.bests[run.rules]?.score ?? 0);
  const stake = isOver ? stage.points : pointsIfCrackedNext(stage);
  return screen(
    {
      key: `stage ${run.id} ${stage.stage}`,
      title: `Stage ${stage.stage} of ${limits.length}`,
      kind: "game solo",
      tools: helpButton(),
    },
    h(
      "div.hud",
      null,
      h(
        "dl.stats",
        null,
        stat("Score", numeral(run.total)),
        stat("At stake", numeral(stake)),
        stat("Best", numeral(best)),
      ),
      ladder(run, stage.stage, limits),
    ),
    h("div.table", null, board({ ...stage, label: "Your board", draft: isOver ? null : draft })),
    h("aside.aside.card.stack", null, h("p", null, RULES[run.rules].summary), legend(), shortcuts()),
    h(
      "div.foot",
      { inert: isOver },
      dock({ draft, action: "Guess", onsubmit: game.guess, extra: hintButton(game) }),
    ),
  );
}

/** @param {SoloStage} game */
function hintButton({ stage, takeHint }) {
  const ask = () =>
    confirmFirst({
      title: "Take a hint?",
      text: `One peg is shown and stays locked in its hole. It costs ${numeral(HINT_COST)} points if you crack this stage.`,
      action: "Show a peg",
      onconfirm: takeHint,
    });
  const used = stage.hint !== null;
  return h(
    "button.button.side",
    { "aria-disabled": used, onclick: () => used || ask() },
    icon("bulb"),
    "Hint",
  );
}
