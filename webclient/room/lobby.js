// Before the game: who is here, the settings, and the start.

import { h } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { go } from "../core/router.js";
import { client } from "../core/session.js";
import { capitalised, nameOf, SEATS } from "../core/words.js";
import { iconButton, screen, waitingLine } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { helpButton } from "../parts/help.js";
import { avatar } from "./players.js";
import { BOT_LEVELS, modeName, settingsForm, settingsSummary } from "./settings.js";
import { shareCard } from "./share.js";

/** @import { SeatName } from "../mastermind-types.js" */
/** @import { Visit } from "./visit.js" */

/** @type {(visit: Visit, guessLimits: number[]) => HTMLElement} */
export function lobbyView(visit, guessLimits) {
  const { room } = visit;
  const settings =
    room.you === "host"
      ? settingsForm(room.settings, guessLimits, (change) =>
          attempt(() => client.configure(room.code, change)),
        )
      : h("section.card", null, settingsSummary(room.settings));
  const leave = () =>
    attempt(async () => {
      await client.command(room.code, "leave");
      go("/");
    });
  return screen(
    { key: `lobby ${room.id}`, title: `${modeName(room.settings)} lobby`, tools: helpButton() },
    !room.players.guest?.bot && shareCard(room),
    h(
      "ul.card.seats",
      { "aria-label": "Players", "aria-live": "polite" },
      SEATS.map((seat) => seatLine(visit, seat)),
    ),
    settings,
    h("div.pinned", null, nextStep(visit)),
    room.you && h("button.link", { onclick: leave }, "Leave the room"),
  );
}

/** @type {(visit: Visit, seat: SeatName) => HTMLElement} */
function seatLine(visit, seat) {
  const { you, players } = visit.room;
  const player = players[seat];
  if (!player) {
    return h(
      "li",
      { key: "free" },
      h("span.avatar.vacant", { "aria-hidden": true }, "?"),
      h("span.who.note", null, "Waiting for a friend…"),
      you === "host" && h("button.link", { onclick: () => chooseBot(visit) }, "Add a bot"),
    );
  }
  const role = player.level ? `${capitalised(player.level)} bot` : capitalised(seat);
  const remark = seat === you ? " · you" : !player.online && !player.bot && " · away";
  return h(
    "li",
    null,
    avatar(player, seat),
    h("span.who", null, h("b", null, h("bdi", null, player.name)), h("small", null, role, remark)),
    you === "host" &&
      seat === "guest" &&
      iconButton("close", `Remove ${player.name}`, () => visit.send("kick")),
  );
}

/** @param {Visit} visit */
function nextStep(visit) {
  const { room } = visit;
  if (room.you === "host") {
    return h(
      "button.button.primary",
      { disabled: !room.players.guest, onclick: () => visit.send("start") },
      "Start the game",
    );
  }
  if (!room.you && !room.players.guest)
    return h("a.button", { href: `/join/${room.code}` }, "Take the free seat");
  return waitingLine(
    `${room.you ? "Waiting" : "You are watching. Waiting"} for ${nameOf(room, "host")} to start…`,
  );
}

/** @param {Visit} visit */
function chooseBot(visit) {
  openDialog("Add a bot", (close) => {
    const buttons = BOT_LEVELS.map(([level, label]) => {
      const onclick = () => {
        close();
        visit.send("bot", { level });
      };
      return h("button.button", { onclick }, label);
    });
    return h("div.buttons", null, buttons);
  });
}
