from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from core.api.endpoint import Operation
from core.api.reading import FromDigits
from mastermind.inputs import Body
from players.api.base import PlayerEndpoint
from players.projection import NotificationView
from players.queries import latest_seq, notifications_after


class NotificationsQuery(Body):
    after: Annotated[int, Field(ge=0), FromDigits] = 0
    """The last `seq` that you have."""


@dataclass(frozen=True)
class NotificationPage:
    """`seq` is that of your latest notification. If this page ends before it, ask for the next."""

    notifications: list[NotificationView]
    seq: int


class Notifications(PlayerEndpoint):
    tag = "players"

    @Operation(
        "listNotifications",
        "Up to 100 of your notifications after a `seq`, oldest first.",
        NotificationPage,
        query=NotificationsQuery,
    )
    def get(self, query: NotificationsQuery) -> NotificationPage:
        seq = latest_seq(self.player.id)
        page = notifications_after(self.player.id, query.after, seq)
        self.charge_for_rows(len(page))
        return NotificationPage(page, seq)
