"""The browser's own check, against an opponent or a server that does not play fair."""

import json

from playwright.sync_api import expect

from mastermind.fingerprint import fingerprint
from tests.browser.web_visitor import near_miss, visiting

CODE = ("red", "orange", "yellow", "green")
SALT = "5" * 64


def test_a_lying_opponent_is_named_and_loses(browser, server, live_player):
    liar = live_player("Liar")
    room = liar.post("/rooms", keeper="device", countdown_seconds=0)
    with liar.open_socket(room) as socket, visiting(browser, room["invite_url"]) as player:
        player.join("Honest")
        liar.do(room, "start")
        liar.do(room, "lock", board=2, fingerprint=fingerprint(room["id"], 2, CODE, SALT))
        player.guess(CODE)
        socket.until("guess.asked", board=2)
        liar.do(room, "answer", board=2, number=1, black=1, white=1)
        liar.do(room, "guess", board=1, number=1, pegs=player.kept_code())
        socket.until("play.ended")
        liar.do(room, "reveal", board=2, pegs=CODE, salt=SALT)

        player.sees_heading("You win!")
        player.sees("Liar did not play fair")
        player.sees_heading("Something did not match")
        player.sees("answered guess 1 with 1 black, 1 white. The true answer was 4 black, 0 white.")
        player.sees("This game has been reported")


def swap_revealed_codes(link):
    """Pass the real server's frames on, but with other codes at the end, and fingerprints to match."""

    def forward(text):
        frame = json.loads(text)
        for board in frame["room"]["boards"] if frame["type"] in ("welcome", "room") else []:
            if board["salt"]:
                board["secret"] = near_miss(board["secret"])
                board["fingerprint"] = fingerprint(
                    frame["room"]["id"], board["board"], tuple(board["secret"]), board["salt"]
                )
        link.send(json.dumps(frame))

    link.connect_to_server().on_message(forward)


def test_a_server_that_swaps_its_code_is_caught_across_a_reload(browser, server, live_player):
    rival = live_player("Rival")
    room = rival.post("/rooms", keeper="server", countdown_seconds=0)
    with visiting(browser, room["invite_url"]) as player:
        player.join("Honest")
        rival.do(room, "start")
        expect(player.button("Guess")).to_be_visible()
        player.page.goto("about:blank")
        rival.do(room, "resign")

        player.page.route_web_socket("**/ws/**", swap_revealed_codes)
        player.page.goto(room["invite_url"])
        player.sees_heading("Something did not match")
        player.sees("The server revealed a code that is not the one it locked at the start.")
