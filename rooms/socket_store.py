"""The rows of open sockets, who is online, and their round trips."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from core import clock
from core.bus import bus
from core.database.statements import Statement, sql_id
from mastermind.room.play import ROUND_TRIPS_COUNTED
from rooms.models import OpenSocket

# A killed process leaves its rows behind, so a socket counts only until its process's lease expires.
LIVE_SOCKETS = """rooms_opensocket AS socket JOIN outages_process AS process
    ON process.id = socket.process_id AND process.expires_at > %(now)s"""
_ADD_SOCKET = Statement("""
    INSERT INTO rooms_opensocket (id, process_id, player_id, room_id)
    SELECT %(id)s, %(process)s, %(player)s, id FROM rooms_room WHERE code = %(code)s""")
_COUNT_SOCKETS = Statement(f"SELECT count(*) FROM {LIVE_SOCKETS} WHERE player_id = %(player)s")

SEATS_ONLINE = f"""
    EXISTS (SELECT 1 FROM {LIVE_SOCKETS} WHERE room_id = room.id AND player_id = host_id),
    EXISTS (SELECT 1 FROM {LIVE_SOCKETS} WHERE room_id = room.id AND player_id = guest_id)"""
SEAT_NAMES = """
    (SELECT name FROM players_player WHERE id = host_id),
    (SELECT name FROM players_player WHERE id = guest_id)"""
# Read whenever a socket opens or closes.
_SUMMARIES = f"SELECT code, seq, bot_level, {SEATS_ONLINE}, {SEAT_NAMES} FROM rooms_room AS room"
_BY_CODE_ON_POSTGRES = Statement(
    f"{_SUMMARIES} WHERE code = ANY (ARRAY (SELECT json_array_elements_text(%(codes)s)))"
)
_BY_CODE_ON_SQLITE = Statement(f"{_SUMMARIES} WHERE code IN (SELECT value FROM json_each(%(codes)s))")
_CHANGED = Statement(f"""{_SUMMARIES}
    WHERE changed_at >= %(instant)s
        AND id IN (SELECT room_id FROM rooms_opensocket WHERE process_id = %(process)s)""")

_SAMPLES_LENGTH = 5 * ROUND_TRIPS_COUNTED  # Each is four digits and a space.
# The ORM's upsert can replace a column, but cannot add to it.
_ADD_ROUND_TRIPS = f"""
    INSERT INTO rooms_roundtrips (room_id, player_id, samples) VALUES {{rows}}
    ON CONFLICT (room_id, player_id) DO UPDATE
    SET samples = substr(excluded.samples || rooms_roundtrips.samples, 1, {_SAMPLES_LENGTH})"""


class RoomSummary(NamedTuple):
    """What a room's sockets should have been sent. The lists have the host and then the guest."""

    code: str
    seq: int
    online: list[bool]
    names: list[str | None]  # Empty for a deleted player, and None for a bot or a free seat.


def live_sockets() -> QuerySet[OpenSocket]:
    return OpenSocket.objects.filter(process__expires_at__gt=clock.now())


def add_socket(socket_id: UUID, code: str, player_id: str) -> None:
    _ADD_SOCKET.rows(
        id=sql_id(socket_id), process=sql_id(bus.process_id), player=sql_id(player_id), code=code
    )


def count_sockets(player_id: str) -> int:
    return int(_COUNT_SOCKETS.first(player=sql_id(player_id), now=clock.now())[0])


def remove_sockets(socket_ids: Iterable[UUID]) -> None:
    OpenSocket.objects.filter(id__in=list(socket_ids)).delete()


def add_round_trips(trips: Iterable[tuple[str, str, int]]) -> None:
    """Takes (room id, player id, milliseconds), oldest first."""
    newest_first: dict[tuple[str, str], str] = defaultdict(str)
    for room, player, ms in trips:
        newest_first[room, player] = f"{min(ms, 9999):04} {newest_first[room, player]}"
    values: list[str | None] = []
    # Sorted, so that every process locks the rows in the same order.
    for (room, player), samples in sorted(newest_first.items()):
        values += sql_id(room), sql_id(player), samples[:_SAMPLES_LENGTH]
    with connection.cursor() as cursor:
        cursor.execute(_ADD_ROUND_TRIPS.format(rows=", ".join(["(%s, %s, %s)"] * len(newest_first))), values)


def audience_of(codes: list[str]) -> list[UUID]:
    """The processes that have a socket on any of these rooms."""
    return list(live_sockets().filter(room__code__in=codes).values_list("process", flat=True).distinct())


def summaries_of(codes: list[str]) -> list[RoomSummary]:
    by_code = _BY_CODE_ON_POSTGRES if connection.vendor == "postgresql" else _BY_CODE_ON_SQLITE
    return _summaries(by_code.rows(codes=json.dumps(codes), now=clock.now()))


def summaries_changed_since(instant: int) -> list[RoomSummary]:
    """The summaries of the rooms that this process has a socket on, and that changed since then."""
    return _summaries(_CHANGED.rows(instant=instant, process=sql_id(bus.process_id), now=clock.now()))


def _summaries(rows: Iterable[Any]) -> list[RoomSummary]:
    return [
        RoomSummary(code, seq, [bool(host), bool(guest or bot)], names)
        for code, seq, bot, host, guest, *names in rows
    ]
