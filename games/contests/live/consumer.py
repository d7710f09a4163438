"""A socket on a contest. It takes no commands: guesses go by REST."""

from core import clock, rate_limits
from core.addresses import address_of_scope
from core.code_guessing import Caller
from core.sockets import frames
from games.contests.live.feed import feeds
from games.contests.live.frames import CLIENT_FRAMES, PLACES_SENT, ContestHello, ContestWelcome
from games.contests.live.watcher import Watcher
from games.contests.projection import show_contest, show_standings
from games.contests.queries import find_contest, read_code
from games.contests.store import Loaded
from games.contests.timing import CONTEST_READS
from players.actions.callers import callers
from players.live.consumer import PlayerConsumer
from players.models import Player
from players.queries import authenticate


class ContestConsumer(PlayerConsumer):
    client_frames = CLIENT_FRAMES
    _watcher: Watcher | None = None

    async def welcome(self, hello: ContestHello, token: str) -> None:
        typed = self.scope["url_route"]["kwargs"]["code"]
        player, loaded, welcome = await CONTEST_READS.run_for_token(
            callers, token, read_code(typed) or "", lambda _arrived: self._admit(token, typed)
        )
        self.player_id, self.device_id, self._code = str(player.id), player.device_id, loaded.contest.code
        feeds.require_room_for(player.id)
        self._watcher = Watcher(self, player.id, loaded, welcome)
        feeds.attach(self._code, self._watcher)
        await self.send_text(frames.write(welcome))
        # In the lobby too, so that a dead connection is found out before it hides the start.
        self.pinger.set_pace(loaded.contest.status != "finished")
        await self.pinger.ping()

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if self._watcher:
            feeds.detach(self._code, self._watcher)

    def _admit(self, token: str, typed_code: str) -> tuple[Player, Loaded, ContestWelcome]:
        player, base_url = authenticate(token), self.base_url()
        rate_limits.spend("frames", str(player.id))
        caller = Caller(str(player.id), address_of_scope(self.scope))
        loaded = find_contest(typed_code, caller)
        standings = show_standings(loaded.contest, player.id, 0, PLACES_SENT, base_url)
        return player, loaded, ContestWelcome(show_contest(loaded, base_url, clock.now()), standings)
