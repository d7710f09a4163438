from django import template

from mastermind.room.rated import rating_after, result_for
from mastermind.room.state import Seat, State

register = template.Library()


@register.filter
def rating_change(seat: Seat, state: State) -> str:
    """A seat's rating in a rated room, and what the verdict has made of it."""
    assert state.stakes is not None
    stake = state.stakes[seat]
    after = f" to {rating_after(stake, result_for(seat, state.verdict))}" if state.verdict else ""
    return f"Rating {stake.before}{after}"
