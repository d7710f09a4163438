"""No route, export, review or admin page gives a code to someone who may not yet see it."""

import json

from games.contests.models import Entry
from tests.support.clients import refusal
from tests.support.contests import Contest, other_code
from tests.support.games import CODE
from tests.support.rows import row
from tests.support.staff import Staff

# After these, only CODE fits, so a review would name it as the best guess.
TELLING = [row(letters) for letters in ("ROYG", "PBOG", "BPGO", "PGBO", "PBGR", "ROYG", "ROYG", "ROYG")]


def everything_readable(contest, reader, *entrants):
    parts = ["", "/standings", "/standings.csv", *(f"/entrants/{entrant.id}" for entrant in entrants)]
    parts += [f"/boards/{board}/review?player={entrant.id}" for entrant in entrants for board in (1, 2)]
    replies = [contest.ask(reader, part) for part in parts]
    replies += [
        reader.request("GET", path) for path in ("/contests", "/me", "/me/export", "/me/notifications")
    ]
    return "".join(reply.text for reply in replies)


def shows(text, code):
    return json.dumps(code, separators=(",", ":")) in text or ", ".join(code) in text


def staff_pages(*entrants):
    entry, staff = Entry.objects.first(), Staff()
    page = f"/admin/games/contest/{entry.contest_id}/change/"
    pages = [staff.html("/admin/games/contest/"), staff.html(page)]
    return "".join(pages + [staff.html(page, player=entrant.id) for entrant in entrants])


def test_a_hosts_code_is_kept_from_whoever_has_not_cracked_it_until_the_end(host, ann, bob, new_player):
    contest, stranger = Contest(host, ann, bob, codes=[CODE], guess_limit=8), new_player()
    assert not shows(everything_readable(contest, host, ann, bob), CODE)
    assert contest.guess_all(ann, 1, [CODE])["contest"]["boards"][0]["secret"] == list(CODE)
    assert contest.guess_all(bob, 1, TELLING)["contest"]["boards"][0]["secret"] is None
    readers = (host, ann, bob, stranger)
    assert [shows(everything_readable(contest, each, ann, bob), CODE) for each in readers] == [
        True,
        True,
        False,
        False,
    ]
    assert not shows(staff_pages(ann, bob), CODE)

    assert contest.end()["codes"] == [list(CODE)]
    assert contest.see(bob)["boards"][0]["secret"] == list(CODE)
    assert shows(contest.ask(bob, "/boards/1/review").text, CODE)
    assert shows(staff_pages(bob), CODE)


def test_a_drawn_code_is_shown_to_its_entrant_and_the_host_as_its_board_ends(host, ann, bob):
    contest = Contest(host, ann, bob, rules="super", boards=2, guess_limit=8)
    first, second = (board.secret for board in Entry.objects.get(player=ann.id).load().boards)

    def seen():
        texts = [
            *(everything_readable(contest, reader, ann) for reader in (ann, host, bob)),
            staff_pages(ann),
        ]
        return [(shows(text, first), shows(text, second)) for text in texts]

    contest.guess_all(ann, 1, [other_code("super", first)] * 7)
    assert seen() == [(False, False)] * 4
    contest.guess_all(ann, 1, [other_code("super", first)], first=8)
    assert seen() == [(True, False), (True, False), (False, False), (True, False)]
    contest.do(ann, "leave")
    assert not shows(everything_readable(contest, ann, ann), second)
    contest.do(ann, "join")
    contest.end()
    assert seen() == [(True, True)] * 4


def test_boards_and_reviews_are_refused_by_name(host, ann, bob):
    contest = Contest(host, ann, bob, boards=2)
    contest.play_on(ann, boards=1)
    assert contest.see(host, f"/entrants/{ann.id}")["boards"] == contest.see(ann)["boards"]
    assert contest.see(host, f"/boards/1/review?player={ann.id}") == contest.see(ann, "/boards/1/review")
    for reader, part, expected in (
        (bob, f"/entrants/{ann.id}", (403, "not_host")),
        (bob, f"/boards/1/review?player={ann.id}", (403, "not_host")),
        (ann, "/boards/2/review", (409, "wrong_status")),
        (ann, "/boards/3/review", (404, "not_found")),
        (ann, "/boards/0/review", (404, "not_found")),
        (ann, "/boards/1/review?player=ann", (400, "invalid_request")),
        (host, "/boards/1/review", (404, "not_found")),
        (host, "/entrants/ann", (404, "not_found")),
    ):
        assert refusal(contest.ask(reader, part)) == expected
