"""Loading and storing a room. A guess costs one statement each way, so this SQL is written out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from mastermind.instants import to_datetime
from mastermind.room.events import EVENT_FORMAT
from mastermind.room.machine import Outcome, next_deadline
from mastermind.room.play import ROUND_TRIPS_COUNTED
from mastermind.room.state import STATE_FORMAT, State
from rooms.models import LoggedEvent, Room

_LOAD = """
    SELECT state, revision, wake_at,
           (SELECT samples FROM rooms_roundtrips WHERE room_id = room.id AND player_id = %s),
           beat_at, last_outage_end
    FROM rooms_room AS room LEFT JOIN rooms_pulse ON rooms_pulse.id = 1
    WHERE code = %s"""
_SWAP = """
    UPDATE rooms_room
    SET status = %s, mode = %s, keeper = %s, host_id = %s, guest_id = %s, bot_level = %s, seq = %s,
        changed_at = %s, state = %s, wake_at = %s, revision = revision + 1
    WHERE id = %s AND revision = %s"""
_SWAP_AND_LOG = f"""
    WITH swapped AS ({_SWAP} RETURNING id),
    logged AS (
        INSERT INTO rooms_loggedevent (room_id, seq, body)
        SELECT id, %s + place, body
        FROM swapped, unnest(string_to_array(%s, chr(10))) WITH ORDINALITY AS event (body, place))
    SELECT 1 FROM swapped"""
_ADD_ROUND_TRIP = f"""
    INSERT INTO rooms_roundtrips (room_id, player_id, samples) VALUES (%s, %s, %s)
    ON CONFLICT (room_id, player_id) DO UPDATE
    SET samples = substr(excluded.samples || rooms_roundtrips.samples, 1, {5 * ROUND_TRIPS_COUNTED})"""

# Spares parsing a state that this process wrote. It is keyed by the stored text, so it cannot be stale.
_just_stored: dict[str, State] = {}
_MOST_REMEMBERED = 2000


@dataclass(frozen=True)
class Loaded:
    code: str
    state: State
    revision: int
    wake_at: int | None
    round_trips: tuple[int, ...]
    beat_at: int | None
    last_outage_end: int | None


def load(code: str, player_id: str | None) -> Loaded | None:
    row = _first_row(_LOAD, (_key(player_id), code))
    if row is None:
        return None
    state, revision, wake_at, samples, beat_at, last_outage_end = row
    round_trips = tuple(map(int, (samples or "").split()))
    return Loaded(code, _decode(state), revision, wake_at, round_trips, beat_at, last_outage_end)


def swap(loaded: Loaded, outcome: Outcome, wake_at: int | None) -> bool:
    """Stores the state and its events together, unless someone else has stored since the load."""
    values = (*_columns(outcome.state).values(), wake_at, _key(loaded.state.id), loaded.revision)
    if connection.vendor == "postgresql":
        lines = "\n".join(map(EVENT_FORMAT.dump, outcome.events))
        return _first_row(_SWAP_AND_LOG, (*values, loaded.state.seq, lines)) is not None
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_SWAP, values)
        if swapped := cursor.rowcount == 1:
            _log(outcome)
    return bool(swapped)


def insert(code: str, outcome: Outcome, idempotency_key: UUID | None = None) -> None:
    state = outcome.state
    with transaction.atomic():
        Room.objects.create(
            id=state.id,
            code=code,
            wake_at=next_deadline(state),
            idempotency_key=idempotency_key,
            created_at=to_datetime(state.changed_at),
            **_columns(state),
        )
        _log(outcome)


def add_round_trips(trips: Sequence[tuple[str, str, int]]) -> None:
    """Takes (room id, player id, milliseconds), oldest first."""
    # One order of locking for every process. The sort is stable, so each player's samples keep theirs.
    ordered = sorted(trips, key=lambda trip: trip[:2])
    rows = [(_key(room), _key(player), f"{min(ms, 9999):04} ") for room, player, ms in ordered]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_ADD_ROUND_TRIP, rows)


def _columns(state: State) -> dict[str, Any]:
    guest = state.players.guest
    return {
        "status": state.status,
        "mode": state.settings.mode,
        "keeper": state.settings.keeper,
        "host_id": _key(state.players.person("host")),
        "guest_id": _key(state.players.person("guest")),
        "bot_level": (guest and guest.level) or "",
        "seq": state.seq,
        "changed_at": state.changed_at,
        "state": _encode(state),
    }


def _encode(state: State) -> str:
    text = STATE_FORMAT.dump(state)
    if len(_just_stored) >= _MOST_REMEMBERED:
        _just_stored.clear()
    _just_stored[text] = state
    return text


def _decode(text: str) -> State:
    return _just_stored.pop(text, None) or STATE_FORMAT.load(text)


def _log(outcome: Outcome) -> None:
    LoggedEvent.objects.bulk_create(
        LoggedEvent(room_id=outcome.state.id, seq=event.seq, body=EVENT_FORMAT.dump(event))
        for event in outcome.events
    )


def _key(uuid: str | None) -> str | None:
    # Django keeps a UUID in SQLite as bare hex, and PostgreSQL reads that too.
    return uuid and uuid.replace("-", "")


def _first_row(sql: str, values: Sequence[Any]) -> Any:
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        with database.cursor() as cursor:
            cursor.execute(sql, values)
            return cursor.fetchone()
    # Django's cursors cannot prepare, and planning these statements costs more than running them.
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors, psycopg.Cursor(database.connection) as prepared:
        return prepared.execute(sql.encode(), values, prepare=True).fetchone()
