"""The SQL of what happens most: a new player, a token, `/me`, and a room's blocks and notifications."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC
from typing import Any
from uuid import UUID

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, transaction

from core import clock
from core.database import DATABASE_DOWN
from core.statements import Statement, key, read_key, timestamp
from mastermind.instants import SECOND, from_datetime, to_datetime
from players import hooks
from players.models import Device, Notification, Player, Stream

SEEN_WITHIN = 600 * SECOND

_PLAYER = "INSERT INTO players_player (id, name, created_at) VALUES ($1, $2, $3)"
_FIRST_DEVICE = """
    INSERT INTO players_device (id, player_id, token_hash, name, push_token, created_at, last_seen_at)
    VALUES ($1, $1, $4, '', '', $3, $3)"""
_ADD_PLAYER, _ADD_FIRST_DEVICE = Statement(_PLAYER), Statement(_FIRST_DEVICE)
_ADD_BOTH = Statement(f"WITH player AS ({_PLAYER}) {_FIRST_DEVICE}")
_BY_TOKEN = Statement("""
    SELECT player.id, player.name, banned_at IS NOT NULL, device.id, last_seen_at <= $2
    FROM players_device AS device JOIN players_player AS player ON player.id = player_id
    WHERE token_hash = $1""")
_KEY_AND_SEQ_COLUMNS = """
    EXISTS (SELECT 1 FROM players_recoverykey WHERE player_id = $1),
    (SELECT seq FROM players_stream WHERE player_id = $1)"""
_KEY_AND_SEQ = Statement(f"SELECT {_KEY_AND_SEQ_COLUMNS}")
_ACCOUNT = Statement(
    f"SELECT {_KEY_AND_SEQ_COLUMNS}, time_zone, name_reset_at FROM players_player WHERE id = $1"
)
_BLOCKED = Statement("""
    SELECT 1 FROM players_block
    WHERE (player_id = $1 AND blocked_id = $2) OR (player_id = $2 AND blocked_id = $1)""")
_BANNED_AND_DELETED = Statement(
    "SELECT banned_at IS NOT NULL, deleted_at IS NOT NULL FROM players_player WHERE id = $1"
)

# Streams are locked in the order of their ids, so two rooms cannot deadlock over the same players.
_APPEND = Statement("""
    WITH news AS (
        SELECT * FROM json_to_recordset($1)
            AS news (player uuid, later int, type text, room text, deadline bigint)),
    streams AS (
        INSERT INTO players_stream (player_id, seq, changed_at)
        SELECT player, count(*), $4::bigint FROM news
        WHERE (SELECT deleted_at IS NULL FROM players_player WHERE id = player)
        GROUP BY player ORDER BY player
        ON CONFLICT (player_id) DO UPDATE
        SET seq = players_stream.seq + excluded.seq, changed_at = excluded.changed_at
        RETURNING player_id, seq),
    stored AS (
        INSERT INTO players_notification (player_id, seq, at, type, room, deadline, send_at, tries)
        SELECT player, seq - later, $2::bigint, type, room, deadline, $3::bigint, 0
        FROM news JOIN streams ON player_id = player)
    SELECT player_id, seq,
        ARRAY (SELECT DISTINCT process_id FROM players_listener WHERE player_id = streams.player_id)
    FROM streams""")
_AFTER = Statement("""
    SELECT seq, at, type, room, deadline FROM players_notification
    WHERE player_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq LIMIT $4""")
_LISTEN = Statement("INSERT INTO players_listener (id, process_id, player_id) VALUES ($1, $2, $3)")


def add_player(name: str, token_hash: str) -> Player:
    """Stores a player and their first device, which shares their id."""
    player = Player(name=name, created_at=to_datetime(now := clock.now()))
    player.device_id, player._state.adding, player._state.db = player.id, False, DEFAULT_DB_ALIAS
    values = key(player.id), name, timestamp(now), token_hash
    if connection.vendor == "postgresql":
        _ADD_BOTH.rows(*values)
    else:
        with transaction.atomic():
            _ADD_PLAYER.rows(*values)
            _ADD_FIRST_DEVICE.rows(*values)
    return player


def find_by_token(token_hash: str) -> tuple[Player, bool] | None:
    """The player, with `id`, `name` and `device_id` loaded, and whether they are banned.

    It notes that the device was seen, if that has not been noted lately.
    """
    now = clock.now()
    row = _BY_TOKEN.first(token_hash, timestamp(now - SEEN_WITHIN))
    if row is None:
        return None
    player_id, name, is_banned, device_id, is_overdue = row
    player = Player.from_db(DEFAULT_DB_ALIAS, ["id", "name"], [read_key(player_id), name])
    player.device_id = read_key(device_id)
    if is_overdue:
        with suppress(*DATABASE_DOWN):  # A database that cannot store this can still serve reads.
            Device.objects.filter(id=player.device_id).update(last_seen_at=to_datetime(now))
            hooks.on_seen.run(player.id)
    return player, bool(is_banned)


def key_and_seq(player_id: UUID | str) -> tuple[bool, int]:
    """Whether the player has a recovery key, and the `seq` of their latest notification."""
    has_key, seq = _KEY_AND_SEQ.first(key(player_id))
    return bool(has_key), seq or 0


def account(player_id: UUID) -> tuple[bool, int, str, int | None]:
    """As `key_and_seq`, with the player's time zone and `name_reset_at`."""
    has_key, seq, time_zone, reset_at = _ACCOUNT.first(key(player_id))
    # SQLite gives the time without its zone.
    reset = from_datetime(reset_at.replace(tzinfo=reset_at.tzinfo or UTC)) if reset_at else None
    return bool(has_key), seq or 0, time_zone, reset


def is_blocked(one: UUID | str, other: UUID | str) -> bool:
    return _BLOCKED.first(key(one), key(other)) is not None


def banned_and_deleted(player_id: UUID) -> tuple[bool, bool]:
    is_banned, is_deleted = _BANNED_AND_DELETED.first(key(player_id))
    return bool(is_banned), bool(is_deleted)


def append_notifications(
    news: Sequence[dict[str, Any]], at: int, send_at: int | None
) -> Sequence[tuple[UUID, int, Sequence[UUID]]]:
    """Numbers and stores notifications. Gives each player's id, latest `seq` and listening processes."""
    if connection.vendor != "postgresql":
        return _append_on_sqlite(news, at, send_at)
    later, rows = Counter(item["player"] for item in news), []
    for item in news:
        later[item["player"]] -= 1
        rows.append(item | {"later": later[item["player"]]})
    return _APPEND.rows(orjson.dumps(rows).decode(), at, send_at, clock.now())


def notifications_after(player_id: UUID | str, after: int, until: int, most: int) -> Sequence[Any]:
    return _AFTER.rows(key(player_id), after, until, most)


def add_listener(listener_id: UUID, process_id: UUID, player_id: UUID) -> None:
    _LISTEN.rows(key(listener_id), key(process_id), key(player_id))


@transaction.atomic(savepoint=False)
def _append_on_sqlite(
    news: Sequence[dict[str, Any]], at: int, send_at: int | None
) -> list[tuple[UUID, int, Sequence[UUID]]]:
    # SQLite has one writer at a time, and one process.
    living = Player.objects.filter(id__in=[item["player"] for item in news], deleted_at=None)
    latest: dict[UUID, int] = {key: seq or 0 for key, seq in living.values_list("id", "stream__seq")}
    for item in news:
        if (player_id := UUID(item["player"])) in latest:
            latest[player_id] += 1
            columns = item | {"player": Player(id=player_id), "seq": latest[player_id]}
            Notification.objects.create(**columns, at=at, send_at=send_at)
    for player_id, seq in latest.items():
        Stream(player_id=player_id, seq=seq, changed_at=clock.now()).save()
    return [(player_id, seq, ()) for player_id, seq in latest.items()]
