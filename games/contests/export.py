"""Contests' part of `/me/export`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from core import clock
from core.api.streaming import Paged
from games.contests import store
from games.contests.models import Contest, Entry
from games.contests.projection import ContestBoard, ContestView, show_boards, show_contest
from mastermind.contest import EntryStatus
from players.models import Player

_PAGE = 50


@dataclass(frozen=True)
class ExportedEntry:
    """`contest` is a code."""

    contest: str
    status: EntryStatus
    boards: list[ContestBoard]
    time_ms: int
    skill: float | None


@dataclass(frozen=True)
class ContestsExport:
    """`contests` are those that you host or joined. `contest_entries` has your play, even if you left."""

    contests: Paged[ContestView]
    contest_entries: Paged[ExportedEntry]


def contests_export(player: Player, base_url: str) -> ContestsExport:
    hosted = Contest.objects.filter(host=player).only("code")
    joined = Contest.objects.filter(entries__player=player).exclude(host=player).only("code")
    entries = Entry.objects.filter(player=player).select_related("contest")
    return ContestsExport(
        Paged(partial(_show_contests, player, base_url), hosted, joined, page_size=_PAGE),
        Paged(partial(_show_entries, player), entries, key="contest_id", page_size=_PAGE),
    )


def _show_contests(player: Player, base_url: str, rows: Sequence[Contest]) -> Iterator[ContestView]:
    for row in rows:
        if loaded := store.load(row.code, player.id):
            yield show_contest(loaded, base_url, clock.now())


def _show_entries(player: Player, rows: Sequence[Entry]) -> Iterator[ExportedEntry]:
    for row in rows:
        if (loaded := store.load(row.contest.code, player.id)) and loaded.entry:
            boards = show_boards(loaded.contest, loaded.entry.series)
            yield ExportedEntry(row.contest.code, loaded.entry.status, boards, row.time_ms, row.skill)
