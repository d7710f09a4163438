"""Posting the outbox to the operator, as Standard Webhooks. No game ever waits for this."""

import asyncio
import logging
import ssl
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import httpx
from standardwebhooks.webhooks import Webhook

from core import clock
from core.lanes import Lane
from core.sockets.frames import write
from core.tasks import spawn
from mastermind.instants import Instant
from players import metrics
from players.actions import outbox
from players.actions.outbox import Addressed, Delivery

PAUSE_SECONDS = 0.25
_AT_ONCE = 32
# Posts cost the event loop time, which a receiver that is down must not be allowed to waste.
_AT_ONCE_WHILE_FAILING = 4
_MOST_REPLY_BYTES = 64 * 1024

_LANE = Lane("webhook", 1, patience=None)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Payload:
    type: str
    timestamp: Instant
    data: Addressed


class Sender:
    def __init__(self, url: str, secret: str) -> None:
        self._url = url
        self._signer = Webhook(secret)
        self._posting: set[asyncio.Task[None]] = set()
        self._outcomes: list[tuple[Delivery, int | None]] = []
        self._failing = False
        self._client = httpx.AsyncClient(
            verify=ssl.create_default_context(),
            trust_env=False,
            follow_redirects=False,
            timeout=None,  # Its own timeouts are for each read, so a trickle would never trip them.
            limits=httpx.Limits(max_keepalive_connections=_AT_ONCE),
        )

    async def send_due(self) -> None:
        """Stores what has come of earlier posts, and starts more, until none is due."""
        while True:
            await self._settle()
            room = min(_AT_ONCE - len(self._posting), _AT_ONCE_WHILE_FAILING if self._failing else _AT_ONCE)
            taken = await _LANE.run(outbox.take, room) if room else []
            for delivery in taken:
                self._posting.add(task := spawn(self._deliver(delivery)))
                task.add_done_callback(self._posting.discard)
            if self._failing or len(taken) < room or not self._posting:
                return
            await asyncio.wait(self._posting, timeout=PAUSE_SECONDS)

    async def stop(self) -> None:
        """Hands back the posts in flight, so that the next process need not wait out their leases."""
        for task in self._posting:
            task.cancel()
        await asyncio.gather(*self._posting, return_exceptions=True)
        await self._settle()
        await self._client.aclose()

    async def _settle(self) -> None:
        if outcomes := self._outcomes[:]:
            await _LANE.run(outbox.settle, outcomes)
            del self._outcomes[: len(outcomes)]

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            async with asyncio.timeout(outbox.TIMEOUT_SECONDS):
                status = await self._post(delivery.data)
            failure = None if httpx.codes.is_success(status) else f"status {status}"
        except asyncio.CancelledError:
            self._outcomes.append((delivery, clock.now()))
            raise
        except Exception as error:
            failure = type(error).__name__  # Its text may hold the URL, and so a password.
        retry_at = delivery.retry_at(clock.now()) if failure else None
        self._outcomes.append((delivery, retry_at))
        metrics.WEBHOOK_POSTS.labels("failed" if retry_at else "abandoned" if failure else "delivered").inc()
        if failure and not self._failing:
            logger.warning("The webhook failed (%s). Each notification is retried for a day.", failure)
        self._failing = bool(failure)

    async def _post(self, data: Addressed) -> int:
        notification, now = data.notification, datetime.now(UTC).replace(microsecond=0)
        body = write(Payload(notification.type, notification.at, data))
        message_id = f"msg_{data.player.hex}_{notification.seq}_{notification.at}"
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message_id, now, body),
        }
        async with self._client.stream("POST", self._url, content=body, headers=headers) as reply:
            await _drain(reply)
            return reply.status_code


async def _drain(reply: httpx.Response) -> None:
    """Reads a short body, so that the connection can be used again. The status alone is the answer."""
    with suppress(TimeoutError, httpx.HTTPError):
        async with asyncio.timeout(1):
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > _MOST_REPLY_BYTES:
                    break
