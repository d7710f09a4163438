"""The one way to say no: a stable code and a sentence that names the cause."""

from dataclasses import dataclass
from typing import Literal

Code = Literal[
    "invalid_request",
    "invalid_pegs",
    "hint_locked",
    "unauthenticated",
    "not_seated",
    "not_host",
    "banned",
    "not_found",
    "method_not_allowed",
    "room_full",
    "no_opponent",
    "wrong_status",
    "not_owed",
    "too_early",
    "conflict",
    "too_large",
    "unsupported_media_type",
    "rate_limited",
    "server_error",
    "unavailable",
]


@dataclass(frozen=True, slots=True)
class FieldError:
    """One thing wrong with a request. `pointer` is a JSON Pointer into its body."""

    pointer: str
    detail: str


class Refusal(Exception):
    def __init__(
        self, code: Code, detail: str, *, errors: tuple[FieldError, ...] = (), retry_after: int | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.errors = errors
        self.retry_after = retry_after


def invalid_field(field: str, detail: str) -> Refusal:
    return Refusal("invalid_request", f"{field}: {detail}", errors=(FieldError(f"/{field}", detail),))
