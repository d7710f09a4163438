// Taking the player's data away: a copy of it, or all of it for good.

import { h } from "../core/dom.js";
import { single, toast } from "../core/notices.js";
import { go } from "../core/router.js";
import { client, forgetPlayer } from "../core/session.js";
import { busyButton } from "../parts/controls.js";
import { saveFile } from "../parts/copying.js";
import { confirmForGood, toastDone } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";

const download = single(async () => {
  saveFile(
    "mastermind-player.json",
    "application/json",
    JSON.stringify(await client.exportPlayer(), null, 2),
  );
  toast("Your data is in mastermind-player.json.");
});

export const dataControls = () => [
  busyButton("button.button", download, icon("download"), "Download my data"),
  h("button.link.danger", { onclick: askToDelete }, "Delete my player"),
];

function askToDelete() {
  /** @param {AbortSignal} signal */
  const run = async (signal) => {
    const { token } = client;
    await client.deletePlayer({ signal });
    forgetPlayer(token);
    toastDone("Your player has been deleted.", signal);
    go("/", { replace: true });
  };
  confirmForGood(
    { title: "Delete your player?", action: "Delete", run },
    h(
      "p",
      null,
      "Your name and scores will be gone for good, on every device, and any game in play is resigned.",
    ),
  );
}
