// Downloading the player's data, and deleting the player.

import { h } from "../core/dom.js";
import { reword, singleFlight, toast } from "../core/notices.js";
import { go } from "../core/router.js";
import { client, forgetPlayer } from "../core/session.js";
import { busyButton } from "../parts/controls.js";
import { saveFile } from "../parts/copying.js";
import { confirmIrreversible, toastDone } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";

/** A longer history is saved without indentation, which could make it too long for a string. */
const MOST_INDENTED_GAMES = 2000;
const CUT_OFF = { network: "Your data did not all arrive, so nothing was saved. Try again." };

const download = singleFlight(async () => {
  // No retries: each would start from the beginning, and use one of the few exports allowed in an hour.
  const data = await client.exportPlayer({ retry: false }).catch(reword(CUT_OFF));
  const indent = data.rooms.length + data.runs.length > MOST_INDENTED_GAMES ? 0 : 2;
  saveFile("mastermind-player.json", "application/json", JSON.stringify(data, null, indent));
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
  confirmIrreversible(
    { title: "Delete your player?", action: "Delete", run },
    h(
      "p",
      null,
      "Your name and scores will be gone for good, on every device, and any game in play is resigned.",
    ),
  );
}
