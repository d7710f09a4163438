"""A game goes on in the browser after the server is put back to a backup."""

import sqlite3
from contextlib import closing
from functools import partial

from playwright.sync_api import expect

from tests.browser.web_phone import in_lobby
from tests.support.clients import Player, http_client
from tests.support.games import CODE
from tests.support.rows import other_than
from tests.support.server import Server


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def test_a_finished_race_is_reopened_by_a_restore_and_played_out(browser, tmp_path, request):
    server = Server(tmp_path).start()
    request.addfinalizer(server.kill)
    (database,), backup = tmp_path.glob("*.sqlite3"), tmp_path / "backup"
    with http_client(server.url) as http, in_lobby(browser, server, partial(Player, http)) as game:
        game.open_play()
        copy_database(database, backup)
        game.owner.do(game.created, "guess", board=2, number=1, pegs=other_than(CODE))
        game.rival_does("answer")
        game.rival_resigns()
        game.rival_reveals()
        game.phone.sees_heading("This game was fair")

        game.phone.relay.cut()
        server.kill()
        copy_database(backup, database)
        server.start()
        game.phone.relay.mend()
        game.phone.sees("Guess 1 of 10")
        expect(game.phone.answers).to_have_count(0)

        game.phone_guesses(CODE)
        game.rival_misses()
        game.rival_does("reveal")
        game.phone.sees("You cracked the code in 1 guess.")
        game.phone.sees_heading("The record adds up")
        game.phone.sees("The server went back to an earlier point during this game")
