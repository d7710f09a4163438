// Turns addresses into screens, without page loads.

import { show } from "./render.js";

/** @import { View } from "./render.js" */

/**
 * A screen loads what it needs and returns its view. `signal` aborts when the player leaves it, and
 * `params` are the groups of its route.
 * @typedef {(signal: AbortSignal, ...params: string[]) => Promise<View>} Screen
 * @typedef {{routes: [RegExp, Screen][], loadingView: View, failureView: (error: unknown) => HTMLElement}} Site
 */

/** @type {Site} */
let site;
let visit = new AbortController();

/** @param {Site} options */
export function startRouter(options) {
  site = options;
  addEventListener("popstate", reopen);
  addEventListener("click", followLink);
  reopen();
}

/** @param {string} url @param {{replace?: boolean}} [options] */
export function go(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", url);
  reopen();
}

/** Load the screen for the current address afresh. */
export async function reopen() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const address = location.pathname + location.hash;
  // A quick load goes straight from one screen to the next, with no flash of a spinner.
  const spinner = setTimeout(() => signal.aborted || show(site.loadingView), 250);
  const view = await load(address, signal).catch((error) => () => site.failureView(error));
  clearTimeout(spinner);
  if (!signal.aborted) show(view);
}

/** @param {string} address @param {AbortSignal} signal */
async function load(address, signal) {
  for (const [pattern, screen] of site.routes) {
    const match = pattern.exec(address);
    if (match) return screen(signal, ...match.slice(1));
  }
  throw new Error("There is no such page.");
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || link.target || link.origin !== location.origin) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href, { replace: link.hasAttribute("data-replace") });
}
