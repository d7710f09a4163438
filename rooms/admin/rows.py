"""Finding rooms, and describing one from its columns alone."""

from typing import cast

from django.db.models import Q

from games.admin.search import held_by_player
from mastermind.room.codes import read_code
from mastermind.room.state import Reason, Seat
from rooms.admin import sentences
from rooms.models import Room
from rooms.projection import bot_name

SEARCH_HELP = "A room code, part of a player's name, or the id of a room or a player."


def matching_rooms(term: str) -> Q:
    code = read_code(term)
    if code and Room.objects.filter(code=code).exists():
        return Q(code=code)
    return held_by_player(term, "host", "guest")


def names_in(room: Room) -> sentences.Names:
    no_guest = bot_name(room.bot_level) if room.bot_level else ""
    return {
        "host": room.host.shown_name if room.host else "",
        "guest": room.guest.shown_name if room.guest else no_guest,
    }


def verdict_of(room: Room) -> str:
    if not hasattr(room, "verdict"):
        return ""
    winner, reason = cast(Seat, room.verdict.winner), cast(Reason, room.verdict.reason)
    return sentences.result(winner or None, reason, names_in(room))
