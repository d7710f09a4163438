"""What a player sees of their own devices and notifications. Only the fields listed here are sent."""

from dataclasses import dataclass
from uuid import UUID

from mastermind.instants import Instant, from_datetime
from players.models import Device, NotificationType


@dataclass(frozen=True)
class DeviceView:
    """`current` marks the device that asked. `last_seen_at` may be up to ten minutes behind."""

    id: UUID
    name: str
    created_at: Instant
    last_seen_at: Instant
    current: bool
    has_push_token: bool


@dataclass(frozen=True)
class NotificationView:
    """`seq` rises by one for each player. `room` is a code. `deadline` is null but for `turn.owed`."""

    seq: int
    at: Instant
    type: NotificationType
    room: str
    deadline: Instant | None


def show_device(device: Device, asking: UUID | None) -> DeviceView:
    return DeviceView(
        id=device.id,
        name=device.name,
        created_at=from_datetime(device.created_at),
        last_seen_at=from_datetime(device.last_seen_at),
        current=device.id == asking,
        has_push_token=bool(device.push_token),
    )
