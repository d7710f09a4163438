// A room, from the invitation to the verdict: picks the view that fits its state.

import { toast } from "../core/notices.js";
import { curtainDelay, redraw } from "../core/render.js";
import { go } from "../core/router.js";
import { catalogue, ensurePlayer } from "../core/session.js";
import { ApiError } from "../mastermind.js";
import { listenForKeys } from "../parts/dock.js";
import { deadEnd, failureView } from "../screens/fallback.js";
import { stayAwake } from "./awake.js";
import { invitation } from "./invitation.js";
import { lobbyView } from "./lobby.js";
import { makingView } from "./making.js";
import { narrate } from "./narration.js";
import { playView } from "./play.js";
import { roomResult } from "./result.js";
import { Visit } from "./visit.js";

/** @type {import("../core/router.js").Screen} */
export async function roomScreen(signal, code, watching) {
  const [me, { guess_limits }] = await Promise.all([ensurePlayer(), catalogue()]);
  signal.throwIfAborted();
  const visit = new Visit(decodeURIComponent(code), me, signal);
  const { socket } = visit;
  try {
    await socket.until();
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "not_found")) throw error;
    return () => deadEnd("No such room", "Check the six letters, or ask for the link again.");
  }

  let showResult = visit.room.status === "finished";
  socket.on("event", (event) => {
    narrate(visit.room, event);
    if (event.type === "game.finished") setTimeout(raiseCurtain, curtainDelay());
    if (event.type === "rematch.changed") followRematch(event.rematch);
  });
  function raiseCurtain() {
    showResult = true;
    redraw();
  }
  listenForKeys(() => visit.draft, signal);
  stayAwake(visit, signal);

  const invitationView = invitation(visit);
  const resultView = roomResult(visit);
  return () => {
    const { status, you, players, settings } = visit.room;
    if (socket.status === "closed" && socket.error) return failureView(socket.error);
    if (status === "closed") return deadEnd("Room closed", "Everyone has left this room.");
    if (status === "lobby")
      return you || watching || players.guest ? lobbyView(visit, guess_limits) : invitationView();
    if (status === "finished" && showResult) return resultView();
    return settings.mode === "match" && socket.owed("lock") ? makingView(visit) : playView(visit);
  };
}

/** @param {import("../mastermind-types.js").Room["rematch"]} rematch */
function followRematch({ code, offered }) {
  if (code) go(`/join/${code}`);
  else if (offered.length === 0) toast("The rematch is off.");
}
