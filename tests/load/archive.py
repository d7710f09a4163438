"""Fills a database with finished games by copying one that was really played."""

from tqdm import tqdm

from mastermind.room.codes import ALPHABET, LENGTH

_STEP = 20_000
_BLOCK = 1024
# Older than any real id, and rising with n as real ones do.
_ID = "('0100' || lpad(to_hex(n), 8, '0') || '70008000' || '{kind:04}' || left(md5(n::text), 8))::uuid"
_PLAYER, _ROOM = _ID.format(kind=1), _ID.format(kind=2)
# Multiplying by a number that shares no factor with 20 scatters the codes and repeats none.
_SCATTERED = f"(n * 15485863 % {len(ALPHABET) ** LENGTH})"
_CODE = " || ".join(
    f"substr('{ALPHABET}', ({_SCATTERED} / {20**place} % 20 + 1)::int, 1)" for place in range(LENGTH)
)
_SCORE = "500 * (1 + n % 150)"
_COPIED = "status, mode, keeper, bot_level, seq, revision, changed_at, state, created_at"
_FILL = f"""
    CREATE TEMPORARY TABLE fresh ON COMMIT DROP AS
    SELECT n, {_ROOM} AS room, {_PLAYER} AS player, {_CODE} AS code
    FROM generate_series({{first}}::bigint, {{last}}) AS n;
    UPDATE fresh SET code = 'A' || substr(code, 2)  -- No real code has a vowel.
    WHERE code IN (SELECT code FROM rooms_room WHERE id > '0101{"0" * 28}');

    INSERT INTO players_player (id, name, created_at) SELECT player, 'Player ' || n, now() FROM fresh;
    INSERT INTO players_device (id, player_id, token_hash, name, push_token, created_at, last_seen_at)
    SELECT player, player, md5(n::text) || md5(player::text), '', '', now(), now() FROM fresh;
    INSERT INTO rooms_room
        (id, code, host_id, guest_id, {_COPIED})
    SELECT room, fresh.code, player, player, {_COPIED}
    FROM fresh, rooms_room WHERE rooms_room.id = '{{original}}';
    INSERT INTO rooms_loggedevent (room_id, seq, body)
    SELECT room, seq, body FROM fresh, rooms_loggedevent WHERE room_id = '{{original}}' ORDER BY n, seq;
    INSERT INTO rooms_verdict (room_id, winner, reason, decided_at)
    SELECT room, winner, reason, decided_at FROM fresh, rooms_verdict WHERE room_id = '{{original}}';
    INSERT INTO games_standing (leaderboard, player_id, score, stage, tiebreak, listed)
    SELECT 'distinct/all', player, {_SCORE}, 5, n / 150, true FROM fresh"""
_RECOUNT = f"""
    DELETE FROM games_tally;
    INSERT INTO games_tally (leaderboard, score, block, listed, next_tiebreak)
    SELECT leaderboard, score, tiebreak / {_BLOCK}, count(*), 0 FROM games_standing GROUP BY 1, 2, 3"""


def fill(connection, original_room_id, have, want):
    """Each game brings its events, a verdict, a player, and that player's row on one leaderboard."""
    connection.execute("SET session_replication_role = replica; SET synchronous_commit = off")
    for first in tqdm(range(have, want, _STEP), desc=f"filling to {want:,}", leave=False, disable=None):
        connection.execute(_FILL.format(first=first, last=first + _STEP - 1, original=original_room_id))
    connection.execute(_RECOUNT)
    connection.execute("VACUUM ANALYZE")
    connection.execute("CHECKPOINT")
