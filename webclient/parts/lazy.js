// A part of a screen that fetches what it shows when it is first drawn.

import { h } from "../core/dom.js";
import { explain } from "../core/notices.js";
import { redraw } from "../core/render.js";
import { waitingLine } from "./controls.js";

/**
 * Shows the wait, then either `draw`'s view of what came, or what went wrong and a way to try again.
 * @template Loaded
 * @param {string} waiting
 * @param {() => Promise<Loaded>} load
 * @returns {(draw: (loaded: Loaded) => HTMLElement) => HTMLElement}
 */
export function lazyView(waiting, load) {
  /** @type {{loaded?: Loaded, problem?: string} | null} */
  let state = null;
  function start() {
    state = {};
    redraw();
    load()
      .then((loaded) => (state = { loaded }))
      .catch((error) => (state = { problem: explain(error) }))
      .then(redraw);
  }
  return (draw) => {
    if (!state) start();
    if (state?.loaded) return draw(state.loaded);
    const retry = h("button.link", { onclick: start }, "Try again");
    return state?.problem ? h("p.note", null, state.problem, " ", retry) : waitingLine(waiting);
  };
}
