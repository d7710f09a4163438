from core import clock
from core.addresses import address_of
from core.api.paging import public_url
from core.code_guessing import Caller
from games.contests.projection import ContestView, show_contest
from games.contests.queries import find_contest, require_host
from games.contests.store import ContestState, Loaded
from players.api.base import PlayerEndpoint


class ContestEndpoint(PlayerEndpoint):
    @property
    def caller(self) -> Caller:
        return Caller(str(self.player.id), address_of(self.request))

    @property
    def arrived(self) -> int | None:
        return getattr(self.request, "arrived", None)

    def find(self, code: str) -> ContestState:
        return find_contest(code, self.caller).contest

    def find_own(self, code: str) -> ContestState:
        require_host(contest := self.find(code), self.player.id)
        return contest

    def show(self, loaded: Loaded) -> ContestView:
        return show_contest(loaded, public_url(self.request), clock.now())

    def show_now(self, code: str) -> ContestView:
        return self.show(find_contest(code, self.caller))
