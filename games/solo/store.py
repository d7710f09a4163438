"""The SQL of starting a run, of a solo guess and of `/me`."""

from uuid import UUID

from django.db import DEFAULT_DB_ALIAS

from core.statements import Statement, key, read_key
from games.solo.models import Run

_RUN = Statement("SELECT state FROM games_run WHERE id = $1 AND player_id = $2")
_SWAP = Statement("UPDATE games_run SET state = $3 WHERE id = $1 AND state = $2 RETURNING 1")
_BESTS = Statement("SELECT rules, stage, score, won FROM games_best WHERE player_id = $1")
_LIVE_RUN = Statement("SELECT id FROM games_run WHERE player_id = $1 AND status = 'playing'")
_BY_KEY = Statement("SELECT id FROM games_run WHERE idempotency_key = $1")


def load_run(player_id: UUID, run_id: UUID) -> Run | None:
    """The run, with `id` and `state` loaded."""
    row = _RUN.first(key(run_id), key(player_id))
    return Run.from_db(DEFAULT_DB_ALIAS, ["id", "state"], [run_id, row[0]]) if row else None


def swap_run(run_id: UUID, old: str, new: str) -> bool:
    """Stores a state that changes no other column, unless someone else has stored since the load."""
    return _SWAP.first(key(run_id), old, new) is not None


def bests(player_id: UUID) -> dict[str, tuple[int, int, bool]]:
    return {rules: (stage, score, bool(won)) for rules, stage, score, won in _BESTS.rows(key(player_id))}


def live_run_id(player_id: UUID) -> UUID | None:
    return _id_in(_LIVE_RUN.first(key(player_id)))


def run_id_by_key(idempotency_key: UUID) -> UUID | None:
    return _id_in(_BY_KEY.first(key(idempotency_key)))


def _id_in(row: tuple[UUID | str] | None) -> UUID | None:
    return read_key(row[0]) if row else None
