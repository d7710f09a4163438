"""Posting the outbox to the operator, as Standard Webhooks. No game ever waits for this."""

import asyncio
import logging
import ssl
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import httpx
from httpx import codes
from standardwebhooks.webhooks import Webhook

from core import clock
from core.background import spawn
from core.bus import Notice, bus
from core.digests import digest_id
from core.lanes import Lane
from core.logs import OncePerMinute
from core.sockets.frames import write
from mastermind.instants import SECOND, Instant
from players import metrics
from players.actions import outbox
from players.actions.outbox import RETRY_DAYS, Delivery, PayloadData
from players.live.throttle import MOST_IN_FLIGHT, Throttle, read_retry_after

PAUSE_SECONDS = 0.25
# Posts cost the event loop time, which a receiver that is down must not be allowed to waste.
_AT_ONCE_WHILE_FAILING = 4
_MOST_REPLY_BYTES = 64 * 1024
# These statuses mean that the receiver is overloaded, so they pause all posts.
_OVERLOADED = (codes.TOO_MANY_REQUESTS, codes.BAD_GATEWAY, codes.SERVICE_UNAVAILABLE, codes.GATEWAY_TIMEOUT)
_EXPIRE_EVERY = 60 * SECOND
_EXPIRE_AT_ONCE = 500

_LANE = Lane("webhook", 1, timeout=None)

logger = logging.getLogger(__name__)
logger.addFilter(OncePerMinute())


@dataclass(frozen=True)
class Payload:
    type: str
    timestamp: Instant
    data: PayloadData


class Sender:
    def __init__(self, url: str, secret: str) -> None:
        self._url = url
        self._signer = Webhook(secret)
        self._posting: set[asyncio.Task[None]] = set()
        self._outcomes: list[tuple[Delivery, int | None]] = []
        self._failing = False
        self._throttle = throttle = Throttle()
        self._receiver_id = digest_id(url, secret).hex
        self._expire_at = 0
        self._client = httpx.AsyncClient(
            verify=ssl.create_default_context(),
            trust_env=False,
            follow_redirects=False,
            timeout=None,  # httpx times each read, not the whole reply. `_post` sets the timeout.
            limits=httpx.Limits(max_keepalive_connections=MOST_IN_FLIGHT),
        )
        bus.listen("webhook.stop", self._obey)
        metrics.WEBHOOK_DISABLED.set_function(lambda: throttle.is_disabled)
        metrics.WEBHOOK_PAUSE.set_function(lambda: max(0, throttle.paused_until - clock.now()) / SECOND)

    async def send_due(self) -> None:
        """Stores the outcomes of earlier posts and starts new ones, until none is due."""
        while True:
            await self._settle()
            await self._abandon_expired()
            room = self._throttle.concurrency(clock.now()) - len(self._posting)
            room = min(room, _AT_ONCE_WHILE_FAILING) if self._failing else room
            taken = await _LANE.run(outbox.take, room) if room > 0 else []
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
            await _LANE.run(outbox.store_outcomes, outcomes)
            del self._outcomes[: len(outcomes)]

    async def _abandon_expired(self) -> None:
        """Bounds the backlog while a receiver takes posts more slowly than they are made, or takes none."""
        if clock.now() < self._expire_at:
            return
        if count := await _LANE.run(outbox.abandon_expired, _EXPIRE_AT_ONCE):
            _note_abandoned(count)
        if count < _EXPIRE_AT_ONCE:
            self._expire_at = clock.now() + _EXPIRE_EVERY

    async def _deliver(self, delivery: Delivery) -> None:
        status, retry_after = None, ""
        try:
            reply = await self._post(delivery.data)
            status, retry_after = reply.status_code, reply.headers.get("retry-after", "")
            failure = None if reply.is_success else f"status {status}"
        except asyncio.CancelledError:
            self._outcomes.append((delivery, clock.now()))
            raise
        except Exception as error:
            failure = type(error).__name__  # Its text may hold the URL, and so a password.
        now = clock.now()
        not_before = read_retry_after(retry_after, now)
        retry_at = delivery.retry_at(now, not_before) if failure else None
        self._outcomes.append((delivery, retry_at))
        self._failing = bool(failure)
        self._adjust_throttle(status, now, not_before)
        if failure:
            logger.warning("The webhook failed (%s). Posts are retried for %d days.", failure, RETRY_DAYS)
        if failure and not retry_at:
            _note_abandoned(1)
        else:
            metrics.WEBHOOK_POSTS.labels("failed" if failure else "delivered").inc()

    def _adjust_throttle(self, status: int | None, now: int, not_before: int) -> None:
        if status == codes.GONE:
            self._stop_every_process(until=None)
        elif status in _OVERLOADED:
            self._stop_every_process(until=max(not_before, self._throttle.backoff_end(now)))
        else:
            self._throttle.speed_up(now)

    def _stop_every_process(self, until: int | None) -> None:
        """A process that misses the notice learns the same from its own next post."""
        notice = {"kind": "webhook.stop", "receiver": self._receiver_id, "until": until}
        self._obey(notice)
        bus.publish(notice)

    def _obey(self, notice: Notice) -> None:
        # During a rolling restart, some processes may have another URL.
        if notice["receiver"] != self._receiver_id or self._throttle.is_disabled:
            return
        now, until = clock.now(), notice["until"]
        if until is None:
            self._throttle.is_disabled = True
            logger.error(
                "The webhook's receiver answered 410 Gone, so posting has stopped. To resume, mend it or "
                "MASTERMIND_WEBHOOK_URL, and restart every process. Notifications wait for %d days.",
                RETRY_DAYS,
            )
        elif until > self._throttle.paused_until:
            self._throttle.pause(now, until)
            logger.warning(
                "The webhook's receiver is busy, so posting pauses for %.0f s.", (until - now) / SECOND
            )

    async def _post(self, data: PayloadData) -> httpx.Response:
        notification, now = data.notification, datetime.now(UTC).replace(microsecond=0)
        body = write(Payload(notification.type, notification.at, data))
        message_id = f"msg_{data.player.hex}_{notification.seq}_{notification.at}"
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message_id, now, body),
        }
        request = self._client.build_request("POST", self._url, content=body, headers=headers)
        async with asyncio.timeout(outbox.TIMEOUT_SECONDS):
            reply = await self._client.send(request, stream=True)
        async with aclosing(reply):
            await _drain(reply)
        return reply


def _note_abandoned(count: int) -> None:
    metrics.WEBHOOK_POSTS.labels("abandoned").inc(count)
    logger.error("Notifications that the webhook has not taken in %d days are being abandoned.", RETRY_DAYS)


async def _drain(reply: httpx.Response) -> None:
    """Reads a short body, so that the connection can be used again. The status alone is the answer."""
    with suppress(TimeoutError, httpx.HTTPError):
        async with asyncio.timeout(1):
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > _MOST_REPLY_BYTES:
                    break
