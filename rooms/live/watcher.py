"""One socket's place in a room's stream: it is sent each event once, in order."""

from dataclasses import dataclass

from games.runtime import clock
from mastermind.room.state import SEATS, State
from rooms.live import frames
from rooms.live.pinger import Pinger
from rooms.projection import RoomView, Roster, Viewer, show_room
from rooms.updates import Update


@dataclass(frozen=True)
class Reading:
    """A room and its latest events, fresh from the database."""

    state: State
    roster: Roster
    update: Update


class Watcher:
    def __init__(self, send: frames.Send, viewer: Viewer, snapshots: bool) -> None:
        self.pinger = Pinger(send)
        self.snapshots = snapshots
        self.seq = 0
        self.online = [False, False]
        self._send = send
        self._viewer = viewer
        self._seated: list[str | None] = [None, None]
        self._seated_at_seq = 0

    async def welcome(self, reading: Reading) -> None:
        room = self._room(reading)
        await self._send(frames.write(frames.Welcome(room)))
        self.seq = reading.update["seq"] - len(reading.update["frames"])
        await self.show(reading.update)
        self.online = [bool(seat and seat.online) for seat in (room.players.host, room.players.guest)]
        await self.pinger.ping()

    async def show(self, update: Update) -> bool:
        """Sends what is new in an update that leaves no gap. Says whether a seat changed hands."""
        if update["seq"] < self.seq:
            return False
        for frame in update["frames"][len(update["frames"]) - (update["seq"] - self.seq) :]:
            await self._send(frame)
        self.seq = update["seq"]
        self.pinger.set_pace(update["in_play"])
        if update["seated"] == self._seated:
            return False
        kept = (old == new for old, new in zip(self._seated, update["seated"], strict=True))
        self.online = [online and same for online, same in zip(self.online, kept, strict=True)]
        self._seated, self._seated_at_seq = update["seated"], update["seq"]
        return True

    async def show_reading(self, reading: Reading) -> bool:
        is_news = reading.state.seq > self.seq
        reseated = await self.show(reading.update)
        if is_news and self.snapshots:
            await self._send(frames.write(frames.Snapshot(self._room(reading))))
        return reseated

    async def show_presence(self, seq: int, online: list[bool]) -> None:
        if seq < self._seated_at_seq:
            return  # It was read while others sat there.
        for seat, was, now in zip(SEATS, self.online, online, strict=True):
            if now != was:
                await self._send(frames.write(frames.Presence(seat, now)))
        self.online = online

    def _room(self, reading: Reading) -> RoomView:
        return show_room(reading.update["code"], reading.state, reading.roster, self._viewer, clock.now())
