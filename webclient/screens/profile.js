// The player's name, and deleting the player.

import { h } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { reopen } from "../core/router.js";
import { client, forgetPlayer, rename } from "../core/session.js";
import { nameField } from "../parts/controls.js";
import { confirmFirst, dialogForm, openDialog } from "../parts/dialog.js";

/** @param {import("../mastermind-types.js").Player} me */
export function showProfile(me) {
  openDialog("Your player", (close) => {
    /** @param {Record<string, string>} fields */
    const submit = async ({ name }) => {
      await rename(name);
      close();
      await reopen();
    };
    const onclick = () => {
      close();
      askToDelete();
    };
    return [
      dialogForm(
        { action: "Save", submit },
        nameField(me.name),
        h("p.note", null, "Opponents and the leaderboard show this name. Your player lives in this browser."),
      ),
      h("button.link.danger", { onclick }, "Delete my player"),
    ];
  });
}

function askToDelete() {
  confirmFirst({
    title: "Delete your player?",
    text: "Your name and scores will be gone for good, and any game in play is resigned.",
    action: "Delete",
    danger: true,
    onconfirm: () =>
      attempt(async () => {
        await client.deletePlayer();
        forgetPlayer();
        await reopen();
      }),
  });
}
