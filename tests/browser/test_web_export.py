"""Downloading a history that is long enough to come in chunks."""

import json
from pathlib import Path

from tests.browser.web_visitor import visiting
from tests.support.career import give_career


def test_a_long_export_is_saved_only_when_whole(browser, server, live_player):
    me = live_player()
    give_career(server, me, live_player(), games=100, lobbies=2)
    whole = me.request("GET", "/me/export")
    assert "content-length" not in whole.headers
    with visiting(browser, f"{server.url}/#/profile", token=me.token) as player:
        saved = []
        player.page.on("download", lambda download: saved.append(download))
        player.page.route("**/me/export", lambda route: route.fulfill(body=whole.content[:-2]))
        player.press("Download my data")
        player.is_told("Your data did not all arrive, so nothing was saved.")
        assert not saved

        player.page.unroute("**/me/export")
        with player.page.expect_download() as download:
            player.press("Download my data")
        rooms = json.loads(Path(download.value.path()).read_bytes())["rooms"]
        assert len(rooms) == len(whole.json()["rooms"])
