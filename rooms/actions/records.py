"""Rows that follow from a change to a room, written in the same transaction as the change."""

from mastermind.instants import to_datetime
from mastermind.room import commands, events
from mastermind.room.aftermath import rematch_settings
from mastermind.room.verdict import is_lie
from rooms import store
from rooms.actions.rooms import CodeInUse, open_room
from rooms.hooks import Change, Handler, RunAgain
from rooms.models import Complaint, Dispute, Ruling


def _record_verdict(change: Change) -> None:
    verdict = change.after.verdict
    assert verdict is not None
    store.record_verdict(change.after.id, verdict, change.now)


def _record_dispute(change: Change) -> None:
    state = change.after
    assert state.dispute is not None
    latest: dict[str, object] = {"status": state.dispute.status}
    first = {
        **latest,
        "opened_at": to_datetime(change.now),
        "proven_lie": any(is_lie(f.kind) for f in state.faults),
    }
    Dispute.objects.update_or_create(room_id=state.id, defaults=latest, create_defaults=first)
    if isinstance(change.command, commands.Ruling) and change.before.dispute:
        Ruling.objects.create(dispute_id=state.id, made_at=to_datetime(change.now), **vars(change.command))


def _record_complaint(change: Change) -> None:
    assert isinstance(change.command, commands.Complain)
    seat, text = change.after.complaints[-1].seat, change.command.reason
    Complaint.objects.create(
        dispute_id=change.after.id, seat=seat, text=text, made_at=to_datetime(change.now)
    )


def _open_rematch(change: Change) -> None:
    finished = change.after
    try:
        open_room(
            rematch_settings(finished.settings), finished.players, "rematch", code=finished.rematch.code
        )
    except CodeInUse:
        raise RunAgain from None  # The rules will draw another code.


HANDLERS = [
    Handler(lambda change: change.has(events.GameFinished, events.VerdictAmended), _record_verdict),
    Handler(lambda change: change.has(events.DisputeChanged), _record_dispute),
    Handler(lambda change: change.after.complaints != change.before.complaints, _record_complaint),
    Handler(lambda change: change.after.rematch.code != change.before.rematch.code, _open_rematch),
]
