// Keeps the screen on while this device holds a code in play, or may be asked to lock one at any moment.

/** @param {import("./visit.js").Visit} visit @param {AbortSignal} signal */
export function stayAwake({ socket, keeper }, signal) {
  // Plain HTTP has no wake lock. A phone that sleeps there hands its code over, as it does anywhere.
  if (!("wakeLock" in navigator)) return;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let held = null;

  function isNeeded() {
    const { room } = socket;
    if (!room?.you || room.settings.keeper !== "device" || document.hidden || signal.aborted) return false;
    if (room.status === "lobby") return room.you === "guest";
    return room.owed.length > 0 && !keeper.relieved;
  }

  function ask() {
    const forget = () => {
      if (held === asked) held = null;
      return null;
    };
    /** @type {Promise<WakeLockSentinel | null>} */
    const asked = navigator.wakeLock.request("screen").then((lock) => {
      lock.addEventListener("release", forget);
      return lock;
    }, forget);
    return asked;
  }

  function update() {
    if (isNeeded()) {
      held ??= ask();
      return;
    }
    held?.then((lock) => lock?.release());
    held = null;
  }

  socket.on("room", update);
  keeper.on("revealed", update);
  // WebKit refuses the lock unless the player has just tapped.
  for (const name of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(name, update, { signal });
  }
  signal.addEventListener("abort", update);
  update();
}
