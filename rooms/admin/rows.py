"""Finding rooms, and describing one from its columns alone."""

import re
from typing import cast
from urllib.parse import unquote

from django.db.models import Q

from mastermind.room.codes import read_code
from mastermind.room.state import Reason, Seat
from mastermind.solver.bots import LEVELS
from players.admin.search import held_by_player, identified_by
from rooms.admin import sentences
from rooms.models import Room
from rooms.projection import bot_name

SEARCH_HELP = "A room's code, invite link or id, part of a name, or a player's label or id."
# An invite link, perhaps in the message that it came in, or the title of a page.
_AROUND_A_CODE = re.compile(r"/join/([\w-]+)|^\s*(?:room|dispute over)\s(.+)", re.IGNORECASE)


def matching_rooms(term: str) -> Q:
    framed = _AROUND_A_CODE.search(unquote(term))
    code = read_code(framed[1] or framed[2] if framed else term)
    if code and Room.objects.filter(code=code).exists():
        return Q(code=code)
    bots = [level for level in LEVELS if term.strip().lower() in bot_name(level).lower()]
    return identified_by(term, "room") | held_by_player(term, "host", "guest") | Q(bot_level__in=bots)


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
