// The entry point: which address shows which screen.

import { setReconnecting } from "./core/notices.js";
import { startRouter } from "./core/router.js";
import { client } from "./core/session.js";
import { forgetOldGames } from "./core/storage.js";
import { roomScreen } from "./room/screen.js";
import { failureView, loadingView } from "./screens/fallback.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { newRoomScreen } from "./screens/new-room.js";
import { soloScreen } from "./screens/solo.js";

client.on("status", (status) => setReconnecting("rest", status === "reconnecting"));
forgetOldGames();

startRouter({
  routes: [
    [/^\/join\/([^/#]+)\/?(#watch)?/, roomScreen],
    [/#\/run\/([\w-]+)\/(\d+)$/, soloScreen],
    [/#\/new\/(race|match|bot)$/, newRoomScreen],
    [/#\/leaderboard$/, leaderboardScreen],
    [/^/, homeScreen],
  ],
  loadingView,
  failureView,
});
