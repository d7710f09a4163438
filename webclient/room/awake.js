// A phone that falls asleep stops answering guesses, so its screen is kept on while it holds a code in play.

/** @param {import("./visit.js").Visit} visit @param {AbortSignal} signal */
export function stayAwake({ socket, keeper }, signal) {
  // Plain HTTP has no wake lock.
  if (!("wakeLock" in navigator)) return;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let held = null;

  function update() {
    const { room } = socket;
    const isKeeping =
      room?.you && room.settings.keeper === "device" && room.owed.length > 0 && !keeper.relieved;
    if (isKeeping && !document.hidden && !signal.aborted) {
      held ??= navigator.wakeLock.request("screen").catch(() => null);
      return;
    }
    held?.then((lock) => lock?.release());
    held = null;
  }

  socket.on("room", update);
  keeper.on("revealed", update);
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", update);
}
