"""Which of a maker's devices holds each device-kept code. Only the maker is shown this."""

from dataclasses import dataclass
from uuid import UUID

from mastermind.room.commands import Command, Lock
from mastermind.room.state import State
from players.models import Player
from players.projection import DeviceView, show_device
from players.queries import devices_of
from rooms.models import KeepingDevice


@dataclass(frozen=True)
class BoardKeeper:
    """`device` locked the board, and so must answer and reveal. It is null if it has since been removed.

    Once `handed_over`, the server has the code and no device is needed.
    """

    board: int
    device: DeviceView | None
    handed_over: bool


def note_keeper(state: State, command: Command, device_id: UUID | None) -> None:
    """Call this once a command has succeeded. If this fails, the client retries and it runs again."""
    if isinstance(command, Lock) and command.fingerprint and device_id:
        row = KeepingDevice(room_id=state.id, board=command.board, device_id=device_id)
        KeepingDevice.objects.bulk_create([row], ignore_conflicts=True)


def keepers_of(state: State, player: Player) -> list[BoardKeeper]:
    """The player's own locked boards that have yet to be revealed."""
    seat = state.players.seat_of(str(player.id))
    boards = [
        board.board
        for board in state.boards
        if board.maker == seat and board.fingerprint and not board.secret
    ]
    if state.settings.keeper != "device" or not boards or state.verdict:
        return []
    locked_by = dict(KeepingDevice.objects.filter(room=UUID(state.id)).values_list("board", "device_id"))
    devices = {device.id: show_device(device, player.device_id) for device in devices_of(player.id)}
    # A board stored with no KeepingDevice row was locked by the player's first device, which shares their id.
    return [
        BoardKeeper(board, devices.get(locked_by.get(board, player.id)), state.kept_code(board) is not None)
        for board in boards
    ]
