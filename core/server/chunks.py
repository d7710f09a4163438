"""Sending a long reply in chunks, each of which is made only once the client has read the one before."""

import logging
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any, Protocol

from core.lanes import BULK
from core.refusals import as_refusal

logger = logging.getLogger(__name__)


class Connection(Protocol):
    """Back-pressure and aborting, which ASGI does not offer."""

    async def wait_for_reader(self) -> bool:
        """Waits until the client has read most of what it was sent. Says whether it is still there."""

    def abort(self) -> None:
        """Drops the connection, so that the client cannot take its reply for a whole one."""


# The connection of the request being served. None under another ASGI server than `mastermind serve`.
current_connection: ContextVar[Connection | None] = ContextVar("current_connection", default=None)


async def send_chunks(chunks: Iterator[bytes], send: Any) -> None:
    connection, has_more = current_connection.get(), True
    while has_more and (connection is None or await connection.wait_for_reader()):
        try:
            has_more = await _send_next(chunks, send)
        except Exception as error:
            if connection is None:
                raise
            logger.warning("A long reply was cut off. %s", as_refusal(error).detail)
            connection.abort()
            return


async def _send_next(chunks: Iterator[bytes], send: Any) -> bool:
    chunk = await BULK.run(next, chunks, b"")
    await send({"type": "http.response.body", "body": chunk, "more_body": bool(chunk)})
    return bool(chunk)
