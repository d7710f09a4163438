"""This app's part of `/me/export`."""

from dataclasses import dataclass
from uuid import UUID

from mastermind.instants import Instant, from_datetime
from players import store
from players.models import Player, RecoveryKey
from players.projection import DeviceView, NotificationView, show_device
from players.queries import devices_of, notifications_after


@dataclass(frozen=True)
class ExportedBlock:
    id: UUID
    name: str
    created_at: Instant


@dataclass(frozen=True)
class ExportedReport:
    player: UUID
    reason: str
    created_at: Instant


@dataclass(frozen=True)
class AccountExport:
    """`blocks` and `reports` are those that you made. Other players' are theirs, and are left out."""

    created_at: Instant
    banned_at: Instant | None
    recovery_key_made_at: Instant | None
    devices: list[DeviceView]
    notifications: list[NotificationView]
    blocks: list[ExportedBlock]
    reports: list[ExportedReport]


def account_export(player: Player, _base_url: str) -> AccountExport:
    row = Player.objects.get(id=player.id)
    key = RecoveryKey.objects.filter(player=player).first()
    _, seq = store.key_and_seq(player.id)
    return AccountExport(
        created_at=from_datetime(row.created_at),
        banned_at=from_datetime(row.banned_at) if row.banned_at else None,
        recovery_key_made_at=from_datetime(key.created_at) if key else None,
        devices=[show_device(device, player.device_id) for device in devices_of(player.id).order_by("id")],
        notifications=notifications_after(player.id, 0, seq, most=seq),
        blocks=[
            ExportedBlock(block.blocked.id, block.blocked.shown_name, from_datetime(block.created_at))
            for block in player.blocks.select_related("blocked").order_by("id")
        ],
        reports=[
            ExportedReport(report.player_id, report.reason, from_datetime(report.created_at))
            for report in player.reports_made.order_by("id")
        ],
    )
