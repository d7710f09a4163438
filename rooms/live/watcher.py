"""Tracks what one socket has been sent, so that it gets each event once and in order."""

from collections.abc import Mapping

from core.sockets import frames
from core.sockets.consumer import GreetedConsumer
from mastermind.room.state import SEATS
from rooms.live.frames import Presence
from rooms.live.snapshots import Snapshots
from rooms.projection import RoomView, Viewer, stored_names
from rooms.updates import Update


class Watcher:
    """`seq` is that of the last event sent, and `room_seq` that of the last whole room."""

    __slots__ = (
        "_names",
        "_seated",
        "_seated_at_seq",
        "_socket",
        "online",
        "room_seq",
        "seq",
        "snapshots",
        "viewer",
    )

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
        # The name last sent for each seated person, or None once two different ones have been sent.
        self._names: dict[str, str | None] = dict(stored_names(*seats))
        self._socket = socket

    @property
    def is_seated(self) -> bool:
        return self.viewer.player_id in self._seated

    def has(self, seq: int) -> bool:
        return self.seq >= seq and (self.room_seq >= seq or not self.snapshots)

    def has_names(self, names: list[str | None]) -> bool:
        """Whether these are the names that it was sent for the host and the guest."""
        return [self._names.get(person or "") for person in self._seated] == names

    async def show(self, update: Update, snapshots: Snapshots | None) -> bool:
        """Sends what is new in an update, unless it leaves a gap.

        Says whether the seats need checking against the database: one changed hands, or a name changed.
        """
        seq, texts = update["seq"], update["frames"]
        if not seq - len(texts) <= self.seq <= seq:
            return False
        is_new = self.seq < seq
        for text in texts[len(texts) - (seq - self.seq) :]:
            await self._socket.send_text(text)
        self.seq = seq
        needs_check = self._note_seats(update)
        if is_new and "names" in update:
            needs_check |= self._note_names(update["names"])
        if self.snapshots and snapshots and self.room_seq < snapshots.seq == seq:
            self.room_seq = seq
            await self._socket.send_text(snapshots.for_viewer(self.viewer))
            needs_check |= self._note_names(snapshots.names)
        self._socket.pinger.set_pace(update["in_play"])
        return needs_check

    async def show_players(self, snapshots: Snapshots) -> None:
        """Sends the players' names if they have changed. `self.seq` must equal `snapshots.seq`."""
        if self._names != snapshots.names:
            self._names = dict(snapshots.names)
            await self._socket.send_text(snapshots.players_frame())
            if self.snapshots:
                await self._socket.send_text(snapshots.for_viewer(self.viewer))

    async def show_presence(self, seq: int, online: list[bool]) -> None:
        if seq < self._seated_at_seq:
            return  # This was read before a seat last changed hands.
        for seat, was, now in zip(SEATS, self.online, online, strict=True):
            if now != was:
                await self._socket.send_text(frames.write(Presence(seat, now)))
        self.online = online

    def _note_seats(self, update: Update) -> bool:
        """Says whether a seat changed hands."""
        if update["seated"] == self._seated or update["seq"] < self._seated_at_seq:
            return False
        kept = (old == new for old, new in zip(self._seated, update["seated"], strict=True))
        self.online = [online and same for online, same in zip(self.online, kept, strict=True)]
        self._seated, self._seated_at_seq = update["seated"], update["seq"]
        self._names = {person: name for person, name in self._names.items() if person in self._seated}
        return True

    def _note_names(self, sent: Mapping[str, str]) -> bool:
        """Says whether a name differs from the one sent before. Either may be the newer of the two."""
        if sent == self._names:
            return False
        for person in sent.keys() & self._seated:
            if self._names.setdefault(person, sent[person]) != sent[person]:
                self._names[person] = None
        return None in self._names.values()
