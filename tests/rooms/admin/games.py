"""Short games for the admin to show, played through the API."""

from mastermind.fingerprint import fingerprint
from tests.support.clients import started_game
from tests.support.rows import SALT, row

ROOMS = "/admin/rooms/room/"
DISPUTES = "/admin/rooms/dispute/"


def room_page(room):
    return f"{ROOMS}{room['id']}/change/"


def dispute_page(room):
    return f"{DISPUTES}{room['id']}/change/"


def disputed_game(host, guest, reason="It was not fair.", **settings):
    """The guest resigns, and then complains."""
    room = started_game(host, guest, **settings)
    guest.do(room, "resign")
    return guest.do(room, "dispute", reason=reason)


def device_race(host, guest, guests_code="ROYG", **settings):
    room = started_game(host, guest, keeper="device", **settings)
    guest.do(room, "lock", board=1, fingerprint=fingerprint(room["id"], 1, row(guests_code), SALT))
    return host.do(room, "lock", board=2, fingerprint=fingerprint(room["id"], 2, row("PBGY"), SALT))


def exchange(host, guest, room, number, letters, black, white):
    host.do(room, "guess", board=1, number=number, pegs=row(letters))
    guest.do(room, "answer", board=1, number=number, black=black, white=white)


def game_with_a_false_answer(host, guest):
    room = device_race(host, guest)
    exchange(host, guest, room, 1, "ROBP", 2, 0)
    exchange(host, guest, room, 2, "ROGY", 1, 2)
    return guest.do(room, "reveal", board=1, pegs=row("ROYG"), salt=SALT)
