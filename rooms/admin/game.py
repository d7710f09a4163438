"""All that the page of a room or a dispute shows."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db.models import Count
from django.http import HttpRequest

from mastermind.room.events import Event, GameFinished
from mastermind.room.state import SEATS, Seat, State
from mastermind.room.verdict import is_lie
from mastermind.verify.checking import check
from mastermind.verify.reading import SavedGame
from players.models import Player
from rooms.admin import sentences
from rooms.admin.boards import draw_board
from rooms.admin.ruling import RULE_PERMISSION, RulingForm
from rooms.admin.sentences import Names
from rooms.admin.tie_break import tie_break
from rooms.admin.timeline import timeline
from rooms.models import Dispute, Room
from rooms.projection import bot_name
from rooms.queries import rooms_of, with_names


@dataclass(frozen=True)
class SeatCard:
    """`record` counts the player's other games, and how many of those were disputed."""

    seat: Seat
    name: str
    scores: tuple[int, ...] = ()
    player: Player | None = None
    record: dict[str, int] | None = None
    stake: str = ""


def game_context(request: HttpRequest, room: Room) -> dict[str, Any]:
    # Unrevealed codes are dropped here, so that nothing below can show one.
    state = replace(room.load(), kept=())
    events = [event.load() for event in room.events.filter(seq__lte=state.seq).order_by("seq")]
    seats = [_seat_card(state, seat) for seat in SEATS]
    names = {card.seat: card.name for card in seats}
    return {
        "title": f"Room {room.code}",
        "created_at": room.created_at,
        "state": state,
        "seats": seats,
        "faults": [(sentences.fault(fault, names), is_lie(fault.kind)) for fault in state.faults],
        "owed": [(sentences.owed(owed, names), owed.deadline) for owed in state.owed],
        "boards": [draw_board(state, board, names) for board in state.boards],
        "tie_break": tie_break(state, names),
        "discrepancy": check(SavedGame(tuple(events), state.seq)).discrepancy,
        "timeline": timeline(with_names(events), state.settings.rules),
        **_verdicts(state, events, names),
        **_dispute(request, state, names),
    }


def _seat_card(state: State, seat: Seat) -> SeatCard:
    occupant = state.players[seat]
    if occupant is None:
        return SeatCard(seat, "Nobody")
    scores = getattr(state.verdict.scores, seat) if state.verdict else ()
    if occupant.level:
        return SeatCard(seat, bot_name(occupant.level), scores)
    player = Player.objects.get(id=occupant.id)
    others = rooms_of(player.id).exclude(id=state.id)
    record = others.aggregate(games=Count("verdict"), disputed=Count("dispute"))
    return SeatCard(seat, player.shown_name, scores, player, record, _stake(state, seat))


def _stake(state: State, seat: Seat) -> str:
    if state.stakes is None:
        return ""
    stake = state.stakes[seat]
    after = f" to {stake.after(state.verdict.result_for(seat))}" if state.verdict else ""
    return f"Rating {stake.before}{after}"


def _verdicts(state: State, events: list[Event], names: Names) -> dict[str, str]:
    if state.verdict is None:
        return {}
    first = next(event.verdict for event in events if isinstance(event, GameFinished))
    replaced = sentences.verdict(first, names) if first != state.verdict else ""
    return {"verdict": sentences.verdict(state.verdict, names), "replaced_verdict": replaced}


def _dispute(request: HttpRequest, state: State, names: Names) -> dict[str, Any]:
    may_rule = request.user.has_perm(RULE_PERMISSION)
    if state.dispute is None or not (may_rule or request.user.has_perm("rooms.view_dispute")):
        return {}
    dispute = Dispute.objects.select_related("room__host", "room__guest", "room__verdict").get(
        pk=UUID(state.id)
    )
    complaints = list(dispute.complaints.order_by("id"))
    seat_names: dict[str, str] = {str(seat): name for seat, name in names.items()}
    return {
        "dispute": dispute,
        "complaints": [(complaint, seat_names[complaint.seat]) for complaint in complaints],
        "rulings": dispute.rulings.select_related("staff").order_by("id"),
        "form": RulingForm(dispute) if may_rule and dispute.status == "open" else None,
        "next_dispute": _next_in_queue(dispute),
    }


def _next_in_queue(dispute: Dispute) -> UUID | None:
    """After a ruling, the head of the queue. Before one, the dispute behind this one."""
    waiting = Dispute.objects.filter(status="open").order_by("opened_at", "pk")
    if dispute.status == "open":
        waiting = waiting.filter(opened_at__gt=dispute.opened_at)
    return waiting.values_list("pk", flat=True).first()
