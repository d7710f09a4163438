// The board game's other half: making a code for the opponent to break.

import { attempt } from "../core/notices.js";
import { nameOf, RULES } from "../core/words.js";
import { makerDock, workshop } from "../parts/code-maker.js";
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
  const note = `${RULES[room.settings.rules].summary} ${promise}`;
  return gameScreen(
    visit,
    "making",
    workshop(editor, `Make a code for ${nameOf(room, breaker)}`, note),
    makerDock(editor, "Lock it in", () => attempt(() => editor.send((pegs) => keeper.lock(board, pegs)))),
  );
}
