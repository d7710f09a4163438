// A button that sends a command to the room.

import { h } from "../core/dom.js";

/** @import { Command } from "../mastermind-types.js" */
/** @import { Visit } from "./visit.js" */

/**
 * It shows the wait, and a second tap sends nothing.
 * @type {(visit: Visit, selector: string, command: Command, label: string) => HTMLElement}
 */
export const commandButton = (visit, selector, command, label) =>
  h(selector, { onclick: () => visit.send(command), "aria-busy": visit.isSending(command) }, label);
