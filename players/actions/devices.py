"""A player's devices, and the two ways to add one: a link code and a recovery key."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from core import clock
from core.digests import token_hash
from mastermind.instants import to_datetime
from mastermind.refusal import Refusal
from players import credentials
from players.actions.players import acting, close_sockets
from players.models import Device, LinkCode, Player, RecoveryKey
from players.queries import devices_of, unknown_token

MOST_DEVICES = 20
LINK_CODE_LIFE = timedelta(minutes=10)
_RETRY_WITHIN = timedelta(minutes=10)


@dataclass(frozen=True)
class Proof:
    """A link code or a recovery key, by its hash."""

    hash: str
    is_recovery_key: bool


def make_link_code(player: Player) -> tuple[str, datetime]:
    """A code that ends the player's last one, and when it expires."""
    code, expires_at = credentials.draw_link_code(), _now() + LINK_CODE_LIFE
    columns = {"code_hash": credentials.link_code_hash(code), "expires_at": expires_at}
    with _acting_from_device(player):
        LinkCode.objects.update_or_create(player=player, defaults=columns | {"made_by_id": player.device_id})
    return code, expires_at


def make_recovery_key(player: Player, secret: str) -> str:
    key = credentials.as_recovery_key(secret)
    columns = {"key_hash": credentials.recovery_key_hash(key), "created_at": _now()}
    with _acting_from_device(player):
        RecoveryKey.objects.update_or_create(player=player, defaults=columns)
    return key


def add_device(proof: Proof, name: str, idempotency_key: str | None = None) -> tuple[Device, str]:
    """The new device and its token. A retry with the same `idempotency_key` gets both again."""
    retry = credentials.derive_secret(proof.hash, idempotency_key) if idempotency_key else None
    # In this order, since the first try may spend the code at any moment.
    player_id = _owner_of(proof) or ((earlier := _made_by(retry)) and earlier.player_id)
    if not player_id:
        raise _wrong(proof)
    with acting(player_id) as player:
        if earlier := _made_by(retry):
            return earlier, credentials.derive_secret(retry, earlier.id)
        if _owner_of(proof) != player.id:
            raise _wrong(proof)
        _make_room(player, proof)
        if not proof.is_recovery_key:
            LinkCode.objects.filter(player=player).delete()
        device = Device(player=player, name=name, created_at=_now(), last_seen_at=_now())
        token = credentials.derive_secret(retry, device.id) if retry else credentials.draw_secret()
        device.token_hash, device.retry_hash = token_hash(token), retry and token_hash(retry)
        device.save(force_insert=True)
    return device, token


def change_device(player: Player, device_id: UUID, changes: dict[str, str]) -> Device:
    with _acting_from_device(player):
        devices_of(player.id).filter(id=device_id).update(**changes)
        if device := devices_of(player.id).filter(id=device_id).first():
            return device
    raise _no_such_device()


def remove_device(player: Player, device_id: UUID) -> None:
    with _acting_from_device(player):
        device = Device.objects.filter(player=player, id=device_id).first()
        if device is None:
            raise _no_such_device()
        if device.revoked_at:
            return
        if devices_of(player.id).count() == 1 and not RecoveryKey.objects.filter(player=player).exists():
            detail = (
                "This is your last device. Make a recovery key first, or erase the player with DELETE /me."
            )
            raise Refusal("conflict", detail)
        _revoke(device)


def erase_devices(player: Player) -> None:
    for owned in (LinkCode, RecoveryKey, Device):
        owned.objects.filter(player=player).delete()


@contextmanager
def _acting_from_device(player: Player) -> Iterator[None]:
    """As `acting`, and also refuses a device that was removed since its token was checked."""
    assert player.device_id
    with acting(player.id):
        if not devices_of(player.id).filter(id=player.device_id).exists():
            raise unknown_token()
        yield


def _owner_of(proof: Proof) -> UUID | None:
    if proof.is_recovery_key:
        return RecoveryKey.objects.filter(key_hash=proof.hash).values_list("player", flat=True).first()
    fresh = LinkCode.objects.filter(code_hash=proof.hash, expires_at__gt=_now())
    return fresh.values_list("player", flat=True).first()


def _made_by(retry: str | None) -> Device | None:
    recent = Device.objects.filter(created_at__gt=_now() - _RETRY_WITHIN)
    return recent.filter(retry_hash=token_hash(retry)).first() if retry else None


def _make_room(player: Player, proof: Proof) -> None:
    devices = list(devices_of(player.id).order_by("last_seen_at", "id"))
    if len(devices) < MOST_DEVICES:
        return
    if not proof.is_recovery_key:
        raise Refusal("conflict", f"This player has {MOST_DEVICES} devices. Remove one, then try again.")
    _revoke(devices[0])


def _revoke(device: Device) -> None:
    device.revoked_at, device.token_hash, device.retry_hash = _now(), None, None
    device.name = device.push_token = ""
    device.save()
    LinkCode.objects.filter(player=device.player_id, made_by_id=device.id).delete()
    close_sockets()


def _now() -> datetime:
    return to_datetime(clock.now())


def _wrong(proof: Proof) -> Refusal:
    if proof.is_recovery_key:
        return Refusal("unauthenticated", "This recovery key is wrong, or a newer one has replaced it.")
    return Refusal("unauthenticated", "This link code is wrong, used or expired. Make a new one.")


def _no_such_device() -> Refusal:
    return Refusal("not_found", "You have no device with this id.")
