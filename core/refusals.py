"""Turns the server's own failures into refusals, which clients get as problem documents or error frames."""

import logging
import sys

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation

from core.database.connections import DATABASE_DOWN, note_failure
from mastermind.inputs import too_large
from mastermind.refusal import Refusal

logger = logging.getLogger(__name__)


def unavailable(
    detail: str = "The database is not answering, or cannot store this. It is safe to send this again.",
) -> Refusal:
    """A 503. If an exception is being handled, that is logged as the cause, but never sent to the client."""
    refusal = Refusal("unavailable", detail, retry_after=1)
    refusal.__cause__ = sys.exception()
    return refusal


def server_error() -> Refusal:
    return Refusal("server_error", "The server failed. The cause is in its log.")


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, TimeoutError):
        return unavailable(
            "The server is busy, or its database is not answering. It is safe to send this again."
        )
    note_failure(error)
    if isinstance(error, DATABASE_DOWN):
        return unavailable()
    if isinstance(error, RequestDataTooBig):
        return too_large()
    if isinstance(error, SuspiciousOperation):
        return Refusal("invalid_request", str(error)[:200])
    logger.error("Unexpected failure", exc_info=error)
    return server_error()
