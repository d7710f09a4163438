"""A guess. It takes no lock on the contest, so its cost does not grow with the number of entrants."""

from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db import transaction

from core import clock
from core.code_guessing import Caller
from games.contests import store, timing
from games.contests.actions.changes import announce
from games.contests.actions.ending import settle
from games.contests.queries import find_contest
from games.contests.store import ContestState, Loaded
from mastermind.contest import Series
from mastermind.refusal import Refusal
from mastermind.room.commands import MakeGuess
from mastermind.rule_sets import RULE_SETS
from players.actions.notifications import News, notify

# The host of a longer contest is not watching it, so is told of each entrant who finishes.
_WATCHED_SECONDS = 3600


def guess(typed_code: str, caller: Caller, step: MakeGuess, arrived: int | None = None) -> Loaded:
    player_id, arrived = UUID(caller.player_id), arrived or clock.now()
    while True:
        contest, entry = loaded = _load_as_of(typed_code, caller, arrived)
        if entry is None or entry.status != "entered":
            raise Refusal("not_seated", "You are not an entrant of this contest.")
        RULE_SETS[contest.settings.rules].require_legal(step.pegs)
        outages_since = partial(timing.outages_since, contest.id)
        why_closed = _why_closed(contest, arrived)
        series = entry.series.guess(step.board, step.number, step.pegs, arrived, outages_since, why_closed)
        if series is entry.series:
            break
        if _store(contest, player_id, entry.revision, series):
            loaded = Loaded(contest, replace(entry, revision=entry.revision + 1, series=series))
            break
    announce(contest.code)  # For a repeat too, since the process that stored it may have died before this.
    return loaded


def _load_as_of(typed_code: str, caller: Caller, arrived: int) -> Loaded:
    contest = (loaded := find_contest(typed_code, caller)).contest
    if contest.status == "playing" and _why_closed(contest, arrived) and loaded.entry:
        # It looks late, but an outage may have moved the end on.
        timing.retry_until_judged(lambda: settle(contest.code))
        return find_contest(typed_code, caller)
    return loaded


def _why_closed(contest: ContestState, arrived: int) -> str | None:
    if contest.ends_at is None:
        return "This contest has not started."
    if contest.status == "finished" or arrived >= contest.ends_at:
        return "This contest has ended."
    return None


def _store(contest: ContestState, player_id: UUID, revision: int, series: Series) -> bool:
    is_news = series.is_complete and contest.settings.seconds > _WATCHED_SECONDS
    if not is_news or player_id == contest.host_id:
        return store.swap(contest.id, player_id, revision, series)
    with transaction.atomic():
        if is_stored := store.swap(contest.id, player_id, revision, series):
            notify([News(str(contest.host_id), "contest.played", contest=contest.code)], clock.now())
    return is_stored
