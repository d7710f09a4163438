"""Rows that follow from a change to a room, written in the same transaction as the change."""

from django.db import IntegrityError

from games.runtime import clock
from mastermind.instants import to_datetime
from mastermind.room import commands, machine
from mastermind.room.aftermath import rematch_settings
from mastermind.room.draft import World
from mastermind.room.state import State
from mastermind.room.verdict import is_lie
from rooms import store
from rooms.models import Complaint, Dispute, Ruling, Verdict


class CodeInUse(Exception):
    """The rematch drew a code that another room has. Running the rules again draws another."""


def needs_records(state: State) -> bool:
    return state.verdict is not None


def write_records(before: State, after: State, command: commands.Command | None, now: int) -> None:
    at = to_datetime(now)
    if after.verdict and after.verdict != before.verdict:
        standing = {"winner": after.verdict.winner or "", "reason": after.verdict.reason, "decided_at": at}
        Verdict.objects.update_or_create(room_id=after.id, defaults=standing)
    if after.dispute and after.dispute != before.dispute:
        latest: dict[str, object] = {"status": after.dispute.status}
        first = {**latest, "opened_at": at, "proven_lie": any(is_lie(f.kind) for f in after.faults)}
        Dispute.objects.update_or_create(room_id=after.id, defaults=latest, create_defaults=first)
    if isinstance(command, commands.Complain) and after.complaints != before.complaints:
        seat = after.complaints[-1].seat
        Complaint.objects.create(dispute_id=after.id, seat=seat, text=command.reason, made_at=at)
    if isinstance(command, commands.Ruling) and before.dispute and after.dispute != before.dispute:
        Ruling.objects.create(dispute_id=after.id, made_at=at, **vars(command))
    if after.rematch.code and not before.rematch.code:
        _open_rematch(after.rematch.code, after)


def _open_rematch(code: str, finished: State) -> None:
    world = World(finished.changed_at, clock.CHANCE)
    lobby = machine.open_room(
        str(clock.new_id()), rematch_settings(finished.settings), finished.players, world
    )
    try:
        store.insert(code, lobby)
    except IntegrityError as error:
        raise CodeInUse from error
