"""Joining a contest, leaving it, and being removed from it."""

from typing import cast
from uuid import UUID

from django.db.models import F, QuerySet

from core import clock
from games.contests.actions.changes import count_entrants, locked_contest
from games.contests.models import Contest, Entry
from games.contests.queries import OPEN
from mastermind.contest import CODES_FORMAT, SERIES_FORMAT, EntryStatus, Series
from mastermind.refusal import Refusal
from mastermind.rule_sets import RULE_SETS, Rules
from players.actions.players import acting
from players.queries import may_meet

MAX_ENTRANTS = 1000
MAX_ENTRIES = 5000  # In one contest, counting those who have left or were removed.
MAX_ENTERED = 200  # Open contests, for one player.


def join(code: str, player_id: UUID) -> None:
    with acting(player_id), locked_contest(code) as contest:
        entries = contest.entries.filter(player=player_id)
        status = entries.values_list("status", flat=True).first()
        if status == "entered":
            return
        _require_admissible(contest, player_id, status)
        if status is None:
            Entry.objects.create(contest=contest, player_id=player_id, series=_new_series(contest))
        else:
            _set_status(entries, "entered")
        count_entrants(contest)


def leave(code: str, player_id: UUID) -> None:
    with locked_contest(code) as contest:
        if _set_status(contest.entries.filter(player=player_id, status="entered"), "left"):
            if contest.status == "finished":
                raise Refusal("wrong_status", "This contest has finished, and its standings stay.")
            count_entrants(contest)


def kick(code: str, player_id: UUID) -> None:
    with locked_contest(code) as contest:
        if player_id == contest.host_id:
            raise Refusal("conflict", "A host cannot remove themselves. Use `leave`.")
        if not _set_status(contest.entries.filter(player=player_id), "kicked"):
            raise Refusal("not_found", "This player has not joined the contest.")
        count_entrants(contest)


def _require_admissible(contest: Contest, player_id: UUID, status: str | None) -> None:
    if status == "kicked":
        raise Refusal("blocked", "The host has removed you from this contest.")
    if contest.status == "finished":
        raise Refusal("wrong_status", "This contest has finished.")
    if contest.codes and player_id == contest.host_id:
        raise Refusal("conflict", "You made this contest's codes, so you cannot enter it.")
    if not may_meet(contest.host_id, player_id):
        # The same words both ways, so that they do not say who blocked whom.
        raise Refusal("blocked", "You and this contest's host cannot play together.")
    if contest.entrants >= MAX_ENTRANTS:
        raise Refusal("contest_full", f"This contest has {MAX_ENTRANTS:,} entrants, which is the most.")
    if status is None and contest.entries.count() >= MAX_ENTRIES:
        raise Refusal("contest_full", f"{MAX_ENTRIES:,} players have joined this contest, which is the most.")
    if (
        Entry.objects.filter(player=player_id, status="entered", contest__status__in=OPEN).count()
        >= MAX_ENTERED
    ):
        raise Refusal("conflict", f"You are in {MAX_ENTERED} open contests, which is the most. Leave one.")


def _new_series(contest: Contest) -> str:
    legal = RULE_SETS[cast(Rules, contest.rules)].codes
    drawn = (legal.draw(clock.CHANCE) for _ in range(contest.boards))
    secrets = CODES_FORMAT.load(contest.codes) if contest.codes else drawn
    return SERIES_FORMAT.dump(Series.of(secrets, contest.guess_limit))


def _set_status(entries: QuerySet[Entry], status: EntryStatus) -> int:
    # The new revision makes a guess that is under way load the entry again.
    return entries.update(status=status, revision=F("revision") + 1)
