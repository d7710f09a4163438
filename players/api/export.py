from core import rate_limits
from core.api.endpoint import Operation
from core.api.paging import public_url
from core.lanes import PAGES
from players.api.base import PlayerEndpoint
from players.api.parts import filled, joined
from players.hooks import export_parts

Export = joined("Export", export_parts)


class MyExport(PlayerEndpoint):
    tag = "players"
    open_to_banned = ("GET", "HEAD")

    # A long career takes a while, so it goes in the lane that has no time limit and holds up no game.
    @Operation("exportMe", "All that is held about you, less every live secret.", Export, lane=PAGES)
    def get(self) -> object:
        rate_limits.spend("exports", str(self.player.id))
        return filled(Export, export_parts, self.player, public_url(self.request))
