from collections.abc import Mapping
from typing import Any

from core.health import ping_database
from core.lanes import REQUESTS, Lane, Reply, Respond


class ReviewLane(Lane):
    requests = 0  # How many are waiting or running. Background reviews pause while there are any.

    async def serve(self, caller: str, path: Mapping[str, Any], respond: Respond) -> Reply:
        self.requests += 1
        try:
            # A review may wait up to 30 s. Pinging the database first makes it fail quickly in an outage.
            async with REQUESTS.turn_of(caller):
                await REQUESTS.run(ping_database)
            return await super().serve(caller, path, respond)
        finally:
            self.requests -= 1


REVIEWS = ReviewLane("reviews", 2, timeout=30, concurrency=1)
