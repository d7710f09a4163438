"""Hooks let a lower app call code in a higher one without importing it.

Each app adds its functions in its `registrations.py`.
"""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Functions of one signature, called in the order of `INSTALLED_APPS`."""

    def __init__(self) -> None:
        self._handlers: list[Callable[P, R]] = []

    def add(self, handler: Callable[P, R]) -> None:
        self._handlers.append(handler)

    def run(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [handler(*args, **kwargs) for handler in self._handlers]
