// Messages that are not part of a screen: toasts, the connection notice, and speech for screen readers.

import { ApiError } from "../mastermind.js";
import { byId, h } from "./dom.js";
import { redraw } from "./render.js";

/** @type {Set<string>} */
const interrupted = new Set();
let toastTimer = 0;

/** Say something to screen readers only. @param {string} text */
export function announce(text) {
  const line = h("p", null, text);
  byId("announcer").append(line);
  setTimeout(() => line.remove(), 10_000);
}

/** @param {string} text */
export function toast(text) {
  byId("toast").replaceChildren(h("p.notice", null, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2500 + 40 * text.length);
}

/** @param {"rest" | "socket"} link @param {boolean} isDown */
export function setReconnecting(link, isDown) {
  if (isDown) interrupted.add(link);
  else interrupted.delete(link);
  const region = byId("connection");
  if (interrupted.size === 0) region.replaceChildren();
  else if (!region.firstChild) region.append(h("p.notice.offline", null, h("span.spinner"), "Reconnecting…"));
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof ApiError) return error.errors[0]?.detail ?? error.message;
  reportError(error);
  return "Something went wrong on this page. Reloading it should help.";
}

/** Run what a player asked for, and tell them if it fails. @param {() => Promise<unknown>} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    // "closed" only means that the player left the screen first.
    if (!(error instanceof ApiError && error.code === "closed")) toast(explain(error));
  }
  redraw();
}

/**
 * Like `attempt`, as a handler that ignores further taps while it works.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} action
 */
export function single(action) {
  let busy = false;
  return async (/** @type {Args} */ ...args) => {
    if (busy) return;
    busy = true;
    await attempt(() => action(...args));
    busy = false;
  };
}
