"""After the verdict: rematches, disputes and rulings."""

import hashlib
from dataclasses import replace

from mastermind.instants import DAY
from mastermind.refusal import Refusal, invalid_field
from mastermind.room import commands, events, log_limits
from mastermind.room.codes import draw_code
from mastermind.room.draft import Draft
from mastermind.room.state import SEATS, Complaint, Dispute, Rematch, Settings, other
from mastermind.room.verdict import changes_result, verdict_by_ruling

COMPLAINT_WINDOW = DAY


def offer_rematch(draft: Draft, _: commands.OfferRematch) -> None:
    seat = draft.require_seat()
    draft.require_status("finished")
    offered = draft.state.rematch.offered
    if not offered:
        log_limits.allow_rematch_offer(draft.state)
        draft.emit(events.RematchChanged(Rematch((seat,))))
    elif seat not in offered:
        draft.emit(events.RematchChanged(Rematch(SEATS, draw_code(draft.world.chance))))


def call_off_rematch(draft: Draft) -> None:
    if draft.state.rematch.offered and not draft.state.rematch.code:
        draft.emit(events.RematchChanged(Rematch()))


def rematch_settings(settings: Settings) -> Settings:
    return replace(settings, first_breaker=other(settings.first_breaker))


def complain(draft: Draft, command: commands.Complain) -> None:
    state = draft.state
    complaint = Complaint(draft.require_seat(), hashlib.sha256(command.reason.encode()).hexdigest())
    draft.require_status("finished")
    if complaint in state.complaints:
        return
    if any(earlier.seat == complaint.seat for earlier in state.complaints):
        raise Refusal("conflict", "You have reported this game already, with another reason.")
    assert state.finished_at is not None
    if draft.now > state.finished_at + COMPLAINT_WINDOW:
        raise Refusal("wrong_status", "A game can be reported for 24 hours after its verdict.")
    draft.state = replace(state, complaints=(*state.complaints, complaint))
    if state.dispute != Dispute("open"):
        draft.emit(events.DisputeChanged(Dispute("open")))


def rule(draft: Draft, ruling: commands.Ruling) -> None:
    verdict = draft.state.verdict
    if verdict is None or draft.state.dispute != Dispute("open"):
        raise Refusal("wrong_status", "This game has no open dispute.")
    if not ruling.note.strip():
        raise invalid_field("note", "missing", "a ruling needs a note")
    if ruling.outcome != "unchanged":
        winner = None if ruling.outcome == "void" else ruling.outcome
        if changes_result(verdict, winner):
            draft.emit(events.VerdictAmended(verdict_by_ruling(draft.state, winner)))
    draft.emit(events.DisputeChanged(Dispute(ruling.status)))
