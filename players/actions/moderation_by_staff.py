"""Staff's actions on a player. Each is written to the admin's log, and is safe to submit twice."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.utils import timezone

from core.digests import digest_id
from mastermind.refusal import Refusal
from players.actions import players
from players.actions.deletion import delete_player
from players.actions.profile import remove_name
from players.models import Player, Report, ReportStatus
from players.names import is_generated

# The log's messages. It is never erased, so they must not hold a player's name.
BANNED, UNBANNED, ERASED = "Banned.", "Unbanned.", "Erased."
BANNED_ONLY = "Banned, with no refunds."
RESET, DISMISSED = "Name reset.", "Reports dismissed."


@dataclass(frozen=True)
class Decision:
    """Who acts, and what their page showed, so that a later report or name is not acted on unseen."""

    staff_id: int
    name_seen: str | None = None
    reports_seen_until: datetime | None = None
    refund: bool = True  # For a ban: whether opponents get back the rating that they lost.


def name_digest(player: Player) -> str:
    return digest_id(player.id, player.name).hex


def log_entries_of(player: Player) -> QuerySet[LogEntry]:
    """Newest first."""
    kind = ContentType.objects.get_for_model(Player)
    return LogEntry.objects.filter(content_type=kind, object_id=str(player.id)).order_by("-id")


def ban(player_id: UUID, decision: Decision) -> None:
    with players.locked(player_id) as player:
        _require_not_deleted(player)
        if not player.banned_at:
            players.ban(player_id, decision.refund)
            _log(player, decision, BANNED if decision.refund else BANNED_ONLY)
        _close_reports(player, decision, "banned")


def unban(player_id: UUID, decision: Decision) -> None:
    with players.locked(player_id) as player:
        if player.banned_at:
            players.unban(player_id)
            _log(player, decision, UNBANNED)


def reset_name(player_id: UUID, decision: Decision) -> None:
    with players.locked(player_id) as player:
        _require_not_deleted(player)
        if decision.name_seen not in (None, name_digest(player)):
            if _is_repeat(player, decision):
                return
            raise Refusal("conflict", "Their name has changed since you opened the page. Look at it again.")
        remove_name(player)
        _log(player, decision, RESET)
        _close_reports(player, decision, "reset")


def dismiss_reports(player_id: UUID, decision: Decision) -> None:
    with players.locked(player_id) as player:
        if _close_reports(player, decision, "dismissed"):
            _log(player, decision, DISMISSED)


def erase(player_id: UUID, decision: Decision) -> None:
    # Erasing takes several transactions. Log it first, so that a crash cannot leave it unlogged.
    with players.locked(player_id) as player:
        if player.deleted_at:
            return
        if not log_entries_of(player).filter(change_message=ERASED).exists():
            _log(player, decision, ERASED)
    delete_player(player_id)


def _require_not_deleted(player: Player) -> None:
    if player.deleted_at:
        raise Refusal("conflict", "This player has been deleted.")


def _is_repeat(player: Player, decision: Decision) -> bool:
    """Whether the player's name comes from this user's own reset, as after a double click."""
    latest = log_entries_of(player).first()
    was_reset = latest and (latest.user_id, latest.change_message) == (decision.staff_id, RESET)
    return bool(was_reset) and is_generated(player.name)


def _close_reports(player: Player, decision: Decision, status: ReportStatus) -> int:
    reports = Report.objects.filter(player=player, status="open")
    if decision.reports_seen_until:
        reports = reports.filter(created_at__lte=decision.reports_seen_until)
    return reports.update(status=status, closed_at=timezone.now())


def _log(player: Player, decision: Decision, message: str) -> None:
    LogEntry.objects.log_actions(decision.staff_id, [player], CHANGE, message)
