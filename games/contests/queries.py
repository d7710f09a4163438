from collections.abc import Collection, Sequence
from typing import cast
from uuid import UUID

from django.db.models import QuerySet

from core.code_guessing import Caller, count_wrong_code, refuse_if_guessing
from games.contests import store
from games.contests.models import Contest, Entry
from games.contests.store import ContestState, EntryState, Loaded
from mastermind.contest import EntryStatus
from mastermind.inputs import quote
from mastermind.refusal import Refusal
from mastermind.room import codes

OPEN = ("lobby", "playing")


def read_code(typed: str) -> str | None:
    return codes.read_code(typed, codes.CONTEST_LENGTH)


def find_contest(typed_code: str, caller: Caller) -> Loaded:
    """A contest, and the caller's entry in it."""
    code = read_code(typed_code)
    loaded = store.load(code, caller.player_id) if code else None
    if loaded is None:
        count_wrong_code(caller, "wrong_contest_codes")
        raise no_such_contest(typed_code)
    if loaded.entry is None and str(loaded.contest.host_id) != caller.player_id:
        refuse_if_guessing(caller, "wrong_contest_codes")
    return loaded


def no_such_contest(typed_code: str) -> Refusal:
    return Refusal("not_found", f"No contest has the code {quote(typed_code)}.")


def require_host(contest: ContestState, player_id: UUID) -> None:
    if contest.host_id != player_id:
        raise Refusal("not_host", "Only the contest's host can do this.")


def listed_entries(contest_id: UUID) -> QuerySet[Entry]:
    """The entries that are in the standings."""
    return Entry.objects.filter(
        contest=contest_id, status="entered", player__banned_at=None, player__deleted_at=None
    )


def readable_entry(contest: ContestState, player_id: UUID, reader_id: UUID) -> Entry:
    """An entrant's entry: for them and the host at any time, and for the rest once the contest has ended."""
    if reader_id not in (player_id, contest.host_id) and contest.status != "finished":
        raise Refusal("not_host", "Until the contest ends, only its host can see another entrant's boards.")
    entry = listed_entries(contest.id).select_related("player").filter(player=player_id).first()
    if entry is None:
        raise Refusal("not_found", "This player is not in the contest's standings.")
    return entry


def entries_of(contest_id: UUID, player_ids: Collection[UUID]) -> dict[UUID, EntryState]:
    rows = Entry.objects.filter(contest=contest_id, player__in=player_ids)
    return {
        row.player_id: EntryState(cast(EntryStatus, row.status), row.revision, row.load()) for row in rows
    }


def contests_of(
    player_id: UUID, statuses: Sequence[str] | None, before: str | None, count: int
) -> list[tuple[UUID, str]]:
    """The id and code of the newest contests that the player hosts or has entered."""
    contests = Contest.objects.filter(id__lt=before) if before else Contest.objects.all()
    contests = contests.filter(status__in=statuses) if statuses else contests
    # Two queries, so that each can use an index.
    hosted = contests.filter(host=player_id).order_by("-id")
    entered = contests.filter(entries__player=player_id, entries__status="entered").order_by("-id")
    found = {row for rows in (hosted, entered) for row in rows.values_list("id", "code")[:count]}
    return sorted(found, reverse=True)[:count]
