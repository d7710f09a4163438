from collections.abc import Iterator
from functools import partial

from core import rate_limits
from core.api.endpoint import Operation
from core.api.paging import public_url
from core.api.streaming import json_chunks
from core.lanes import BULK
from players.api.base import PlayerEndpoint, token_of
from players.api.parts import combine_types, combine_values
from players.hooks import export_parts
from players.queries import identify

Export = combine_types("Export", export_parts)


class MyExport(PlayerEndpoint):
    tag = "players"
    open_to_banned = ("GET", "HEAD")

    @Operation("exportMe", "All that is held about you, less every live secret.", Export, lane=BULK)
    def get(self) -> Iterator[bytes]:
        rate_limits.spend("exports", str(self.player.id))
        export = combine_values(Export, export_parts, self.player, public_url(self.request))
        return map(partial(_if_still_signed_in, token_of(self.request)), json_chunks(export))


def _if_still_signed_in(token: str, chunk: bytes) -> bytes:
    """Aborts the export if the device is removed, or the player deleted, while it is being sent."""
    identify(token)
    return chunk
