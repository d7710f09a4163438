// Tells a socket and its keeper when a web page goes to the background, and when it comes back.

/** @import { Keeper } from "./keeper.js" */
/** @import { RoomSocket } from "./socket.js" */

/**
 * Hand the code over whenever the page is hidden, frozen or closed, and reconnect whenever it wakes or its
 * network changes. Where there is no page, call the keeper's `handOver` and `resume` yourself.
 * @param {RoomSocket} socket
 * @param {Keeper} keeper
 * @param {{signal?: AbortSignal, window?: EventTarget & {document: EventTarget & {hidden: boolean}}}} [options]
 *   Abort `signal` when the player leaves the room's screen: that hands the code over too.
 */
export function watchPage(socket, keeper, { signal, window = globalThis.window } = {}) {
  const { document } = window;
  let isAway = false;

  function leave() {
    isAway = true;
    keeper.handOver();
  }

  function stop() {
    leave();
    socket.suspend();
  }

  function checkVisibility() {
    if (document.hidden) return leave();
    if (!isAway) return;
    isAway = false;
    keeper.resume();
    // The connection may have died while the device slept, with no close event to say so.
    socket.reconnect();
  }

  document.addEventListener("visibilitychange", checkVisibility, { signal });
  document.addEventListener("freeze", stop, { signal });
  document.addEventListener("resume", checkVisibility, { signal });
  window.addEventListener("pagehide", stop, { signal });
  window.addEventListener("pageshow", checkVisibility, { signal });
  for (const name of ["online", "offline"])
    window.addEventListener(name, () => socket.reconnect(), { signal });
  signal?.addEventListener("abort", leave);
  checkVisibility();
}
