"""The regular look at every connection. Daphne's own goes through thousands without letting a guess in."""

import asyncio
import logging
import time
from typing import Any

from core.server.transports import slow_readers

_AT_A_TIME = 100
_SECONDS_TO_END = 10  # For an application whose client has gone.

logger = logging.getLogger(__name__)


async def check_connections(connections: dict[Any, dict[str, Any]]) -> None:
    """Takes Daphne's table of connections, and drops those that are over."""
    slow_readers.check()
    for place, protocol in enumerate(list(connections), start=1):
        if _is_over(protocol, connections[protocol]):
            del connections[protocol]
        else:
            protocol.check_timeouts()
        if place % _AT_A_TIME == 0:
            await asyncio.sleep(0.01)


def _is_over(protocol: Any, details: dict[str, Any]) -> bool:
    left_at, task = details.get("disconnected"), details.get("application_instance")
    if task and not task.done():
        if left_at and time.time() - left_at > _SECONDS_TO_END:
            logger.warning("A request outlived its client by %d s, and is stopped.", _SECONDS_TO_END)
            task.cancel()
        return False
    details.pop("application_instance", None)
    if task and not task.cancelled() and (error := task.exception()):
        logger.error("A connection's application failed.", exc_info=error)
        if not left_at:
            protocol.handle_exception(error)
    return left_at is not None
