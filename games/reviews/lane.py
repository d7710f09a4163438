from collections.abc import Mapping
from typing import Any

from core.health import ping_database
from core.lanes import REQUESTS, Lane, Reply, Respond


class ReviewLane(Lane):
    requests = 0  # Those waiting or being answered. Background reviews stand aside for them.

    async def serve(self, caller: str, path: Mapping[str, Any], respond: Respond) -> Reply:
        self.requests += 1
        try:
            # This lane may keep a request for long, which is no way to learn of an outage.
            async with REQUESTS.turn_of(caller):
                await REQUESTS.run(ping_database)
            return await super().serve(caller, path, respond)
        finally:
            self.requests -= 1


REVIEWS = ReviewLane("reviews", 2, timeout=30, concurrency=1)
