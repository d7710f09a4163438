"""The frames that show a whole room. Each is rendered once, however many sockets get it."""

from core import clock
from core.sockets import frames
from mastermind.room.state import State
from rooms.live.frames import PlayersRenamed, Snapshot
from rooms.projection import Roster, Viewer, show_players, show_room


class Snapshots:
    """The `room` and `players` frames of one moment."""

    def __init__(self, code: str, state: State, roster: Roster) -> None:
        self.seq = state.seq
        self.names = roster.names
        self._room = code, state, roster
        self._players = state.players
        self._texts: dict[tuple[str | None, str], str] = {}

    def players_frame(self) -> str:
        return frames.write(PlayersRenamed(show_players(self._players, self.names)))

    def for_viewer(self, viewer: Viewer) -> str:
        view = self._players.seat_of(viewer.player_id), viewer.base_url
        if view not in self._texts:
            self._texts[view] = frames.write(Snapshot(show_room(*self._room, viewer, clock.now())))
        return self._texts[view]
