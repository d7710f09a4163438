// The board game's other half: making a code for the opponent to break.

import { h } from "../core/dom.js";
import { announce, attempt } from "../core/notices.js";
import { nameOf, pegWords, RULES } from "../core/words.js";
import { randomCode } from "../mastermind.js";
import { editorHoles } from "../parts/board.js";
import { dock } from "../parts/dock.js";
import { icon } from "../parts/icons.js";
import { gameScreen } from "./play.js";
import { currentBoard } from "./players.js";
import { staysOnDevice } from "./settings.js";

/** @import { RowEditor } from "../parts/row-editor.js" */

/** @param {import("./visit.js").Visit} visit */
export function makingView(visit) {
  const { room, keeper } = visit;
  const editor = /** @type {RowEditor} */ (visit.editor);
  const { board, breaker } = currentBoard(room);
  const promise = staysOnDevice(room.settings)
    ? "This device keeps your code and answers each guess. If you look away, the server takes over."
    : "The server keeps your code, and answers each guess for you.";
  const shuffle = () => {
    const pegs = randomCode(room.settings.rules);
    editor.fill(pegs);
    announce(pegWords(pegs, room.settings.rules));
  };
  const workshop = h(
    "section.making",
    null,
    h("h2", null, `Make a code for ${nameOf(room, breaker)}`),
    h("div.vault", null, editorHoles(editor)),
    h("p.note", null, `${RULES[room.settings.rules].summary} ${promise}`),
  );
  const controls = dock({
    editor,
    action: "Lock it in",
    onsubmit: () => attempt(() => editor.send((pegs) => keeper.lock(board, pegs))),
    extra: h(
      "button.button.square",
      { "aria-label": "Pick at random", title: "Pick at random", onclick: shuffle },
      icon("shuffle"),
    ),
  });
  return gameScreen(visit, "making", workshop, controls);
}
