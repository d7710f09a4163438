"""Rated play that release 830bed9 stored. `story/rated.py` tells who is who."""

import pytest

from tests.support.clients import refusal
from tests.support.rated import history_of, rating_of
from tests.support.services import wait_until
from tests.support.table import discrepancy
from tests.upgrade.upgraded import cut_to, upgrade

pytestmark = pytest.mark.slow

LIST = "/ratings/distinct"
# The cheat's fifth opponent was deleted and their games pruned. Tit and Tat only resigned to each other.
OPPONENTS = {"cleo": 5, "dev": 5, "eli": 5, "solver": 5, "cheat": 4, "tit": 0, "tat": 0}
EARNED = ("cleo", "dev", "eli")


def old_order(server, *roles):
    """The list that these players would make, with the ratings that the release gave them."""
    ids = {server.players[role].id for role in roles}
    old = [row["player"]["id"] for row in server.once_said("cleo", LIST)["results"]]
    return list(enumerate((each for each in old if each in ids), start=1))


def assert_list_follows_ratings(server, *roles):
    rows = server.ada.get(LIST)["results"]
    ratings = {server.players[role].id: rating_of(server.players[role])["rating"] for role in roles}
    assert {row["player"]["id"]: row["rating"] for row in rows} == ratings
    assert [row["rating"] for row in rows] == sorted(ratings.values(), reverse=True)
    assert sorted(server.players[role].get(LIST)["me"]["rank"] for role in roles) == [
        row["rank"] for row in rows
    ]


def board_of(player, room):
    room = player.see(room)
    return next(board for board in room["boards"] if board["breaker"] == room["you"])


def crack(server, role, room):
    player = server.players[role]
    board = board_of(player, room)
    pegs = server.deployment.kept_codes(player.see(room))[board["board"]]
    return player.do(room, "guess", board=board["board"], number=len(board["guesses"]) + 1, pegs=pegs)


def ban(server, role):
    with server.staff("moderator") as moderator:
        moderator.submit(f"/admin/players/player/{server.players[role].id}/change/", "/ban/")


def test_ratings_read_back_and_only_the_earned_are_listed(fresh):
    assert len(fresh.once_said("cleo", LIST)["results"]) == len(OPPONENTS)
    assert fresh.listed() == old_order(fresh, *EARNED)
    ranks = {player_id: rank for rank, player_id in fresh.listed()}
    for role, opponents in OPPONENTS.items():
        player, before = fresh.players[role], fresh.once_said(role, "/me")
        after = cut_to(player.get("/me"), before)
        grown = after["ratings"]["distinct"].pop("deviation") - before["ratings"]["distinct"].pop("deviation")
        assert after == before
        # Those who last played on the first day have been idle for one more whole day since.
        assert grown in ((0, 1) if role in ("cheat", "tit", "tat") else (0,))
        assert rating_of(player)["opponents"] == opponents, role
        me = player.get(LIST)["me"]
        assert (me and me["rank"]) == ranks.get(player.id)


def test_after_years_the_ratings_are_kept_and_nobody_is_listed(tmp_path, new_storage):
    with upgrade(tmp_path, "830bed9", "years", **new_storage()) as server:
        for role in OPPONENTS:
            before = server.once_said(role, "/me")["ratings"]["distinct"]
            expected = before | {"deviation": 350, "provisional": True}
            assert cut_to(rating_of(server.players[role]), expected) == expected
        assert server.listed() == []


def test_the_old_flag_is_a_solvers_and_its_dismissal_lists_them(fresh):
    solver = fresh.players["solver"]
    ((key, boards),) = fresh.deployment.rows("SELECT id, boards FROM rooms_flag")
    page = f"/admin/rooms/flag/{key}/change/"
    with fresh.staff("referee") as referee:
        assert solver.name in referee.read("/admin/rooms/flag/?kind__exact=solver")
        assert solver.name not in referee.read("/admin/rooms/flag/?kind__exact=boosting")
        words = referee.read(page)
        assert f"Is {solver.name} using a solver?" in words
        assert f"In {boards} rated boards they found a best guess" in words
        referee.submit(page, "/dismiss/")
    assert fresh.listed() == old_order(fresh, *EARNED, "solver")
    export = solver.get("/me/export")
    assert ([flag["status"] for flag in export["solver_flags"]], export["boosting_flags"]) == (
        ["dismissed"],
        [],
    )


def test_the_flags_permissions_are_renamed_in_place(upgraded):
    """Users and groups hold a permission by its id. These are the ids that it had in the sample."""
    rows = upgraded.deployment.rows("""
        SELECT permission.id, model, codename, name FROM auth_permission permission
            JOIN django_content_type kind ON kind.id = content_type_id
        WHERE codename LIKE '%flag' ORDER BY permission.id
    """)
    assert list(rows) == [
        (46, "flag", "view_flag", "Can view flag"),
        (47, "flag", "dismiss_flag", "Can dismiss flags"),
    ]


def test_a_live_game_is_played_to_its_end_and_rated(fresh):
    cleo, dev = fresh.players["cleo"], fresh.players["dev"]
    room = {"code": fresh.story["rated_rooms"]["cleo"]}
    assert cleo.get("/queue")["room"] == room["code"]
    crack(fresh, "cleo", room)
    room = crack(fresh, "dev", room)
    verdict = room["verdict"]
    assert (room["edition"], verdict["reason"], verdict["winner"]) == (2, "fewer_guesses", room["you"])
    assert discrepancy(dev.transcript(room)) is None
    for role, result, count in (("cleo", "lost", "losses"), ("dev", "won", "wins")):
        player, before = fresh.players[role], fresh.once_said(role, "/me")["ratings"]["distinct"]
        after, entry = rating_of(player), history_of(player)[-1]
        change = {"before": before["rating"], "after": after["rating"]}
        assert room["rating_changes"][player.see(room)["you"]] == change
        assert (change | {"room": room["code"], "result": result}).items() <= entry.items()
        assert (after[count], after["rating"] > before["rating"]) == (before[count] + 1, result == "won")
        assert refusal(player.request("GET", "/queue")) == (404, "not_found")
    assert_list_follows_ratings(fresh, *EARNED)


def test_leaving_before_a_guess_loses_the_old_game_and_aborts_the_next(fresh):
    keen, idle = fresh.players["keen"], fresh.players["idle"]
    room = {"code": fresh.story["rated_rooms"]["keen"]}
    assert board_of(idle, room)["guesses"] == []
    room = idle.do(room, "resign")
    assert (room["edition"], room["verdict"]["reason"]) == (2, "resigned")
    assert discrepancy(idle.transcript(room)) is None
    assert (rating_of(keen)["rating"], rating_of(idle)["rating"]) == (1662, 1338)

    for player in (keen, idle):
        player.post("/queue")
    room = idle.do({"code": wait_until(lambda: idle.get("/queue")["room"], pause=0.25)}, "resign")
    assert (room["edition"], room["verdict"]["reason"]) == (3, "aborted")
    assert (rating_of(keen)["rating"], rating_of(idle)["rating"]) == (1662, 1338)


def test_a_ban_refunds_games_from_before_the_upgrade(fresh):
    victims = {role: fresh.players[role] for role in ("cleo", "dev", "eli", "solver")}
    won = {entry["room"] for entry in history_of(fresh.players["cheat"]) if entry["result"] == "won"}
    before = {role: history_of(player) for role, player in victims.items()}
    lost = {role: [entry for entry in before[role] if entry["room"] in won] for role in victims}
    assert any(lost.values())
    ban(fresh, "cheat")
    wait_until(lambda: all(len(history_of(victims[r])) >= len(before[r]) + len(lost[r]) for r in victims))
    for role, player in victims.items():
        history = history_of(player)
        kept, refunds = history[: len(before[role])], history[len(before[role]) :]
        assert kept == before[role]
        assert [(each["cause"], each["room"]) for each in refunds] == [
            ("refund", each["room"]) for each in lost[role]
        ]
        for refund, loss in zip(refunds, lost[role], strict=True):
            # Each figure is rounded on its own.
            assert refund["after"] - refund["before"] == pytest.approx(loss["before"] - loss["after"], abs=1)
        assert rating_of(player)["rating"] == history[-1]["after"]
    assert_list_follows_ratings(fresh, *EARNED)


def test_a_ban_refunds_the_game_that_was_in_play(fresh):
    idle, room = fresh.players["idle"], {"code": fresh.story["rated_rooms"]["keen"]}
    ban(fresh, "keen")
    idle.do(room, "resign")
    assert [(each["cause"], each["after"]) for each in history_of(idle)] == [("game", 1338), ("refund", 1500)]
