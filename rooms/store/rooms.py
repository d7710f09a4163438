"""The SQL of a step: one statement to load a room, and one to store it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from uuid import UUID

from django.db import connection, transaction

from core import clock
from core.statements import Statement, Value, key, timestamp
from mastermind.instants import from_datetime
from mastermind.room.events import EVENT_FORMAT, Event
from mastermind.room.machine import Outcome, next_deadline
from mastermind.room.state import SEATS, STATE_FORMAT, State, Verdict
from rooms.models import LoggedEvent
from rooms.projection import Roster
from rooms.store.sockets import AUDIENCE, SEATS_ONLINE

_LOAD = f"""
    SELECT state, revision, created_at, wake_at, beat_at, last_outage_end,
        (SELECT max("end") FROM rooms_roomoutage WHERE room_id = room.id),
        (SELECT samples FROM rooms_roundtrips WHERE room_id = room.id AND player_id = $3),
        (SELECT name FROM players_player WHERE id = host_id),
        (SELECT name FROM players_player WHERE id = guest_id),
        {SEATS_ONLINE},
        {{audience}}
    FROM rooms_room AS room LEFT JOIN outages_serviceheartbeat AS service ON service.id = 1
    WHERE code = $1"""
_COLUMNS = "id, status, mode, keeper, host_id, guest_id, bot_level, seq, changed_at, state, wake_at"
_SWAP = """
    UPDATE rooms_room
    SET status = $2, mode = $3, keeper = $4, host_id = $5, guest_id = $6, bot_level = $7, seq = $8,
        changed_at = $9, state = $10, wake_at = $11, revision = revision + 1
    WHERE id = $1 AND revision = $12 RETURNING id, seq"""
_INSERT = f"""
    INSERT INTO rooms_room ({_COLUMNS}, revision, code, idempotency_key, created_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, 1, $12, $13, $14)
    ON CONFLICT DO NOTHING RETURNING id, seq"""

_LOAD_ON_POSTGRES = Statement(_LOAD.format(audience=f"ARRAY ({AUDIENCE} WHERE room_id = room.id)"))
_LOAD_ON_SQLITE = Statement(_LOAD.format(audience="NULL"))  # It has one process.
_RECORD_VERDICT = Statement("""
    INSERT INTO rooms_verdict (room_id, winner, reason, decided_at) VALUES ($1, $2, $3, $4)
    ON CONFLICT (room_id) DO UPDATE SET winner = $2, reason = $3, decided_at = $4""")
_OUTAGES = Statement("""
    SELECT start, "end" FROM rooms_roomoutage WHERE room_id = $1 AND "end" > $2
    UNION ALL
    SELECT start, "end" FROM outages_outage WHERE "end" > $2
    ORDER BY start""")
_EVENTS = Statement(
    "SELECT body FROM rooms_loggedevent WHERE room_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq"
)
# Each half repeats the condition of its index, which holds no room that is over.
_LIVE_ROOMS = """(
    SELECT id, code, status FROM rooms_room
    WHERE host_id = $1 AND status IN ('lobby', 'playing', 'revealing')
    UNION ALL
    SELECT id, code, status FROM rooms_room
    WHERE guest_id = $1 AND status IN ('lobby', 'playing', 'revealing')
) AS live"""
_LIVE_CODES = Statement(f"SELECT code FROM {_LIVE_ROOMS} ORDER BY id DESC")
# A bot always accepts a rematch, so an offer to one counts as the lobby that it is about to be.
_COUNT_LOBBIES = Statement(f"""
    SELECT count(*) + (SELECT count(*) FROM rooms_rematchoffer WHERE maker_id = $1 AND rival_id IS NULL)
    FROM {_LIVE_ROOMS} WHERE status = 'lobby'""")
_COUNT_GAMES = Statement(f"SELECT count(*) FROM {_LIVE_ROOMS} WHERE status <> 'lobby'")

# Spares parsing a state twice. An entry counts only if its text is the stored text, so it cannot be stale.
_parsed: dict[str, tuple[str, State]] = {}
_MOST_PARSED = 5000


@dataclass(frozen=True)
class Loaded:
    """`audience` has the processes with a socket on the room. `last_outage_end` includes the room's own."""

    code: str
    state: State
    revision: int
    created_at: int
    wake_at: int | None
    round_trips: tuple[int, ...]
    beat_at: int | None
    last_outage_end: int
    roster: Roster
    audience: Sequence[UUID]


class _Write:
    """Writes a room's row and appends its events, or does neither."""

    def __init__(self, sql: str, values: int) -> None:
        self._row = Statement(sql)
        self._row_and_events = Statement(f"""
            WITH written AS ({sql}),
            logged AS (
                INSERT INTO rooms_loggedevent (room_id, seq, body)
                SELECT id, seq - ${values + 1} + place, body
                FROM written, unnest(string_to_array(${values + 2}, chr(10)))
                    WITH ORDINALITY AS event (body, place))
            SELECT 1 FROM written""")

    def run(self, code: str, outcome: Outcome, wake_at: int | None, *more: Value) -> bool:
        state, bodies = outcome.state, list(map(EVENT_FORMAT.dump, outcome.events))
        values = (*_columns(code, state), wake_at, *more)
        if connection.vendor == "postgresql":
            return self._row_and_events.first(*values, len(bodies), "\n".join(bodies)) is not None
        with transaction.atomic():
            if written := self._row.first(*values) is not None:
                rows = zip(outcome.events, bodies, strict=True)
                LoggedEvent.objects.bulk_create(
                    LoggedEvent(room_id=state.id, seq=e.seq, body=b) for e, b in rows
                )
        return written


_SWAP_ROOM, _INSERT_ROOM = _Write(_SWAP, 12), _Write(_INSERT, 14)


def load(code: str, player_id: str | None) -> Loaded | None:
    statement = _LOAD_ON_POSTGRES if connection.vendor == "postgresql" else _LOAD_ON_SQLITE
    row = statement.first(code, clock.now(), key(player_id))
    if row is None:
        return None
    text, revision, created_at, wake_at, beat_at, general_outage, own_outage, samples, *seats, audience = row
    state = _decode(code, text)
    return Loaded(
        code=code,
        state=state,
        revision=revision,
        created_at=from_datetime(created_at.replace(tzinfo=created_at.tzinfo or UTC)),
        wake_at=wake_at,
        round_trips=tuple(map(int, (samples or "").split())),
        beat_at=beat_at,
        last_outage_end=max(general_outage or 0, own_outage or 0),
        roster=_roster(state, seats[:2], seats[2:]),
        audience=audience or (),
    )


def swap(loaded: Loaded, outcome: Outcome, wake_at: int | None) -> bool:
    """Stores the state and its events together, unless someone else has stored since the load."""
    return _SWAP_ROOM.run(loaded.code, outcome, wake_at, loaded.revision)


def insert(code: str, outcome: Outcome, idempotency_key: UUID | None = None) -> bool:
    """Stores a new room, unless its code or its key is in use."""
    created_at = timestamp(outcome.state.changed_at)
    return _INSERT_ROOM.run(
        code, outcome, next_deadline(outcome.state), code, key(idempotency_key), created_at
    )


def record_verdict(room_id: str, verdict: Verdict, now: int) -> None:
    _RECORD_VERDICT.rows(key(room_id), verdict.winner or "", verdict.reason, timestamp(now))


def try_loading() -> None:
    """Runs the statement that every command begins with, and raises what a command would."""
    load("", None)


def load_events(room_id: str, after: int, until: int) -> list[Event]:
    return [EVENT_FORMAT.load(body) for (body,) in _EVENTS.rows(key(room_id), after, until)]


def outages_after(room_id: str, instant: int) -> Sequence[tuple[int, int]]:
    """The start and end of each outage of this room, or of all, that ended since then."""
    return _OUTAGES.rows(key(room_id), instant)


def live_codes(player_id: UUID) -> list[str]:
    return [code for (code,) in _LIVE_CODES.rows(key(player_id))]


def count_live(player_id: str, in_play: bool) -> int:
    """A player's games in play, or else their lobbies."""
    return int((_COUNT_GAMES if in_play else _COUNT_LOBBIES).first(key(player_id))[0])


def _columns(code: str, state: State) -> tuple[Value, ...]:
    guest = state.players.guest
    return (
        key(state.id),
        state.status,
        state.settings.mode,
        state.settings.keeper,
        key(state.players.person("host")),
        key(state.players.person("guest")),
        (guest and guest.level) or "",
        state.seq,
        state.changed_at,
        _remember(code, STATE_FORMAT.dump(state), state),
    )


def _roster(state: State, names: Sequence[str | None], online: Sequence[bool]) -> Roster:
    seats = zip(map(state.players.person, SEATS), names, online, strict=True)
    people = [(person, name, is_online) for person, name, is_online in seats if person]
    return Roster(
        {person: name or "" for person, name, _ in people},
        frozenset((state.id, person) for person, _, is_online in people if is_online),
    )


def _remember(code: str, text: str, state: State) -> str:
    if len(_parsed) >= _MOST_PARSED:
        _parsed.clear()
    _parsed[code] = text, state
    return text


def _decode(code: str, text: str) -> State:
    known_text, state = _parsed.get(code) or (None, None)
    if state is None or known_text != text:
        _remember(code, text, state := STATE_FORMAT.load(text))
    return state
