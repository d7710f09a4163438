"""One socket's place in a room's stream: it is sent each event once, in order."""

from core.sockets import frames
from core.sockets.consumer import GreetedConsumer
from mastermind.room.state import SEATS
from rooms.live.frames import Presence
from rooms.live.views import Snapshots
from rooms.projection import RoomView, Viewer
from rooms.updates import Update


class Watcher:
    """`seq` is that of the last event sent, and `room_seq` that of the last whole room."""

    __slots__ = ("_seated", "_seated_at_seq", "_socket", "online", "room_seq", "seq", "snapshots", "viewer")

    def __init__(
        self, socket: GreetedConsumer, viewer: Viewer, welcome: RoomView, after: int, snapshots: bool
    ) -> None:
        seats = welcome.players.host, welcome.players.guest
        self.viewer = viewer
        self.snapshots = snapshots
        self.seq = after
        self.room_seq = self._seated_at_seq = welcome.seq
        self.online = [bool(seat and seat.online) for seat in seats]
        self._seated = [seat.id if seat else None for seat in seats]
        self._socket = socket

    @property
    def is_seated(self) -> bool:
        return self.viewer.player_id in self._seated

    def has(self, seq: int) -> bool:
        return self.seq >= seq and (self.room_seq >= seq or not self.snapshots)

    async def show(self, update: Update, snapshots: Snapshots | None) -> bool:
        """Sends what is new in an update, unless it leaves a gap. Says whether a seat changed hands."""
        seq, texts = update["seq"], update["frames"]
        if not seq - len(texts) <= self.seq <= seq:
            return False
        for text in texts[len(texts) - (seq - self.seq) :]:
            await self._socket.send_text(text)
        self.seq = seq
        if self.snapshots and snapshots and self.room_seq < snapshots.seq == seq:
            self.room_seq = seq
            await self._socket.send_text(snapshots.for_viewer(self.viewer))
        self._socket.pinger.set_pace(update["in_play"])
        if update["seated"] == self._seated or seq < self._seated_at_seq:
            return False
        kept = (old == new for old, new in zip(self._seated, update["seated"], strict=True))
        self.online = [online and same for online, same in zip(self.online, kept, strict=True)]
        self._seated, self._seated_at_seq = update["seated"], seq
        return True

    async def show_presence(self, seq: int, online: list[bool]) -> None:
        if seq < self._seated_at_seq:
            return  # It was read while others sat there.
        for seat, was, now in zip(SEATS, self.online, online, strict=True):
            if now != was:
                await self._socket.send_text(frames.write(Presence(seat, now)))
        self.online = online
