"""The frames that a client sends after its hello."""

from games.api.problems import as_refusal
from games.runtime import rate_limits
from games.runtime.arrivals import arrival
from games.runtime.lanes import SOCKETS
from mastermind.inputs import Body, read_body
from mastermind.refusal import invalid_field
from rooms.access import Caller
from rooms.actions.presence import Visit
from rooms.actions.rooms import perform
from rooms.live import frames
from rooms.live.hub import hub
from rooms.live.watcher import Watcher


class Session:
    def __init__(self, visit: Visit, send: frames.Send, watcher: Watcher) -> None:
        self._visit = visit
        self._send = send
        self._watcher = watcher
        self._feed = hub.hold_feed(visit.code)

    async def begin(self, after: int | None) -> None:
        await self._feed.attach(self._watcher, after)

    def end(self) -> None:
        self._watcher.pinger.stop()
        self._feed.detach(self._watcher)
        hub.release_feed(self._feed)

    async def take(self, text: str | None) -> None:
        """Answers one frame. It raises only when the socket should close."""
        frame_id = None
        try:
            frame_id, fields = frames.open_envelope(text)
            kind = frames.take_kind(fields)
            if kind is frames.Hello:
                raise invalid_field("type", "this socket has said hello already")
            if kind is frames.Pong:
                wanted = await self._take_pong(read_body(frames.Pong, fields))
            elif frame_id is None:
                raise invalid_field("id", "a command needs one, for its ack or error to name")
            else:
                wanted = await self._take_command(frame_id, read_body(kind, fields))
        except Exception as error:
            refusal = as_refusal(error)
            await self._send(frames.write(frames.error_frame(frame_id, refusal)))
            wanted = refusal.code == "unavailable"
        if not wanted:
            await SOCKETS.run(rate_limits.spend, "frames", self._visit.player_id)

    async def _take_command(self, frame_id: frames.FrameId, command: Body) -> bool:
        with arrival() as arrived:
            seq = await SOCKETS.query(self._perform, command, arrived)
        await self._feed.reach(seq)
        await self._send(frames.write(frames.Ack(frame_id, seq)))
        return True

    def _perform(self, command: Body, arrived: int) -> int:
        rate_limits.spend("commands", self._visit.player_id)
        return perform(self._visit.code, Caller(self._visit.player_id), command, arrived).state.seq

    async def _take_pong(self, pong: frames.Pong) -> bool:
        round_trip = await self._watcher.pinger.take_pong(pong.nonce)
        if round_trip is not None:
            hub.round_trips.add((self._visit.room_id, self._visit.player_id, round_trip))
        return round_trip is not None
