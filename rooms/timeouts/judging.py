"""Gives the rules a room's outages, and holds a timeout back until the player is known to have been late."""

from django.conf import settings

from core import clock
from core.outages.judging import DeadlineWaits, TooSoonToTell, known_until, merge_outages, outages_under_way
from mastermind.instants import SECOND
from mastermind.outages import Outage
from mastermind.room import machine
from mastermind.room.draft import World
from mastermind.room.owed import TIME_TO_RECONNECT
from mastermind.room.state import FIRST_EDITION, IN_PLAY
from rooms import store
from rooms.store import Loaded

retry_until_judged = DeadlineWaits(settings.THREADS, "room").retry_until_judged


def world_of(loaded: Loaded, now: int) -> World:
    """The rules' input at this time. Raises TooSoonToTell if they might time a player out wrongly."""
    state = loaded.state
    if loaded.beat_at is None or state.status not in IN_PLAY:
        return World(now, clock.CHANCE, loaded.round_trips)
    unstored = outages_under_way(loaded.beat_at, now)
    stored = _stored_outages(loaded) if loaded.last_outage_end > _counted_until(loaded) else ()
    world = World(now, clock.CHANCE, loaded.round_trips, stored + unstored)
    if not any(owed.deadline <= now for owed in state.owed) or machine.missed_deadline(state, world) is None:
        return world

    # A player is about to be timed out. That must be certain, so the outages are read again.
    certain_until = known_until(loaded.beat_at)
    world = World(now, clock.CHANCE, loaded.round_trips, _stored_outages(loaded) + unstored)
    deadline = machine.missed_deadline(state, world)
    if deadline is not None and deadline > certain_until:
        raise TooSoonToTell
    return world


def _counted_until(loaded: Loaded) -> int:
    """Outages that ended by this time can be ignored: they were given back, or affect no current deadline."""
    state = loaded.state
    if state.edition == FIRST_EDITION:
        return state.changed_at
    # An outage that ended shortly before a short turn began still counts: the player needs time to reconnect.
    shortfall = max(0, TIME_TO_RECONNECT - state.settings.turn_seconds * SECOND)
    began = min(state.changed_at, *(owed.since for owed in state.owed))
    return max(state.resumed_at or 0, began - shortfall)


def _stored_outages(loaded: Loaded) -> tuple[Outage, ...]:
    return merge_outages(store.outages_after(loaded.state.id, _counted_until(loaded)))
