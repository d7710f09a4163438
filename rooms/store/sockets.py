"""The SQL of sockets: their rows, who is online, and their round trips."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection, transaction

from core import clock
from core.bus import bus
from core.statements import Statement, key, read_key
from mastermind.room.play import ROUND_TRIPS_COUNTED

# These take the time as $2.
_LIVE_SOCKETS = """rooms_opensocket AS socket JOIN outages_process AS process
    ON process.id = socket.process_id AND process.expires_at > $2"""
SEATS_ONLINE = f"""
    EXISTS (SELECT 1 FROM {_LIVE_SOCKETS} WHERE room_id = room.id AND player_id = host_id),
    EXISTS (SELECT 1 FROM {_LIVE_SOCKETS} WHERE room_id = room.id AND player_id = guest_id)"""

# A killed process leaves its rows behind, and one that was only cut off catches up by its sweep.
AUDIENCE = f"SELECT DISTINCT process_id FROM {_LIVE_SOCKETS}"

_ADD_SOCKET = Statement("""
    INSERT INTO rooms_opensocket (id, process_id, player_id, room_id)
    SELECT $1, $2, $3, id FROM rooms_room WHERE code = $4""")
_REMOVE_SOCKETS = Statement("DELETE FROM rooms_opensocket WHERE id = ANY($1::uuid[])")
_COUNT_SOCKETS = Statement(f"SELECT count(*) FROM {_LIVE_SOCKETS} WHERE player_id = $1")
_AUDIENCE = Statement(f"{AUDIENCE} JOIN rooms_room AS room ON room.id = room_id WHERE code = ANY($1::text[])")
_SEQ_AND_SEATS = f"""
    SELECT code, seq, bot_level <> '', {SEATS_ONLINE},
        (SELECT name FROM players_player WHERE id = host_id),
        (SELECT name FROM players_player WHERE id = guest_id)
    FROM rooms_room AS room"""
_OF_CODES = Statement(f"{_SEQ_AND_SEATS} WHERE code = ANY($1::text[])")
_OF_CHANGED = Statement(f"""{_SEQ_AND_SEATS}
    WHERE changed_at >= $1 AND id IN (SELECT room_id FROM rooms_opensocket WHERE process_id = $3)""")

_ADD_ROUND_TRIPS = f"""
    INSERT INTO rooms_roundtrips (room_id, player_id, samples) {{rows}}
    ON CONFLICT (room_id, player_id) DO UPDATE
    SET samples = substr(excluded.samples || rooms_roundtrips.samples, 1, {5 * ROUND_TRIPS_COUNTED})"""
_ADD_ONE_PLAYERS_TRIPS = Statement(_ADD_ROUND_TRIPS.format(rows="VALUES ($1, $2, $3)"))
_ADD_ALL_TRIPS = Statement(
    _ADD_ROUND_TRIPS.format(rows="SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::text[])")
)


class Mark(NamedTuple):
    """What a room's sockets should have been sent. The lists have the host and then the guest."""

    code: str
    seq: int
    online: list[bool]
    names: list[str | None]  # Empty for a deleted player, and None for a bot or a free seat.


def add_socket(socket_id: UUID, code: str, player_id: str) -> None:
    _ADD_SOCKET.rows(key(socket_id), key(bus.process_id), key(player_id), code)


def count_sockets(player_id: str) -> int:
    return int(_COUNT_SOCKETS.first(key(player_id), clock.now())[0])


def add_round_trips(trips: Iterable[tuple[str, str, int]]) -> None:
    """Takes (room id, player id, milliseconds), oldest first."""
    newest_first: dict[tuple[str, str], str] = defaultdict(str)
    for room, player, ms in trips:
        newest_first[room, player] = f"{min(ms, 9999):04} {newest_first[room, player]}"[
            : 5 * ROUND_TRIPS_COUNTED
        ]
    # Sorted, so that every process locks them in one order.
    rows = [(key(room), key(player), samples) for (room, player), samples in sorted(newest_first.items())]
    if connection.vendor == "postgresql":
        _ADD_ALL_TRIPS.rows(*map(list, zip(*rows, strict=True)))
        return
    with transaction.atomic():
        for row in rows:
            _ADD_ONE_PLAYERS_TRIPS.rows(*row)


def remove_sockets(socket_ids: Iterable[UUID]) -> None:
    _REMOVE_SOCKETS.rows([key(socket_id) for socket_id in socket_ids])


def audience_of(codes: list[str]) -> list[UUID]:
    """The processes that have a socket on any of these rooms."""
    return [read_key(process_id) for (process_id,) in _AUDIENCE.rows(codes, clock.now())]


def marks_of(codes: list[str]) -> list[Mark]:
    return _marks(_OF_CODES.rows(codes, clock.now()))


def marks_changed_since(instant: int) -> list[Mark]:
    """The marks of the rooms that this process has a socket on, and that changed since then."""
    return _marks(_OF_CHANGED.rows(instant, clock.now(), key(bus.process_id)))


def _marks(rows: Sequence[Any]) -> list[Mark]:
    return [
        Mark(code, seq, [bool(host), bool(guest or bot)], names)
        for code, seq, bot, host, guest, *names in rows
    ]
