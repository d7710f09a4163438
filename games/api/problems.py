"""Every failure as an RFC 9457 problem document."""

import logging
from http import HTTPStatus
from typing import NotRequired

import orjson
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import HttpResponse
from typing_extensions import TypedDict

from games.runtime.lanes import DATABASE_DOWN
from mastermind.inputs import too_large
from mastermind.refusal import Code, FieldError, Refusal

MEDIA_TYPE = "application/problem+json"
STATUS: dict[Code, int] = {
    "invalid_request": 400,
    "invalid_pegs": 400,
    "hint_locked": 400,
    "unauthenticated": 401,
    "not_seated": 403,
    "not_host": 403,
    "banned": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "room_full": 409,
    "no_opponent": 409,
    "wrong_status": 409,
    "not_owed": 409,
    "too_early": 409,
    "conflict": 409,
    "too_large": 413,
    "unsupported_media_type": 415,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}

logger = logging.getLogger(__name__)


class Problem(TypedDict):
    """`code` is stable; `detail` is for people. `errors` comes with `invalid_request`."""

    status: int
    title: str
    detail: str
    code: Code
    errors: NotRequired[list[FieldError]]


def unavailable(detail: str = "The database is not answering. It is safe to send this again.") -> Refusal:
    return Refusal("unavailable", detail, retry_after=1)


def server_error() -> Refusal:
    return Refusal("server_error", "The server failed. The cause is in its log.")


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, (*DATABASE_DOWN, TimeoutError)):
        return unavailable()
    if isinstance(error, RequestDataTooBig):
        return too_large()
    if isinstance(error, SuspiciousOperation):
        return Refusal("invalid_request", str(error)[:200])
    logger.error("Unexpected failure", exc_info=error)
    return server_error()


def as_problem(refusal: Refusal) -> Problem:
    status = STATUS[refusal.code]
    problem = Problem(status=status, title=_title(status), detail=refusal.detail, code=refusal.code)
    if refusal.code == "invalid_request":
        problem["errors"] = list(refusal.errors or [FieldError("", refusal.detail)])
    return problem


def _title(status: int) -> str:
    # Python renamed this one in 3.13, and a reply must not depend on that.
    return "Content Too Large" if status == 413 else HTTPStatus(status).phrase


def problem_response(refusal: Refusal) -> HttpResponse:
    response = HttpResponse(orjson.dumps(as_problem(refusal)), MEDIA_TYPE, STATUS[refusal.code])
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    if refusal.code == "unauthenticated":
        response["WWW-Authenticate"] = "Bearer"
    return response
