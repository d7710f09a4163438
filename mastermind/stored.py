"""Versioned JSON for everything that is stored.

Each document carries its format's number as `v`. To change a shape, add an upgrade, which turns a
document of the previous version into the next: old rows are then upgraded as they are read.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")
Document = dict[str, Any]


class NewerFormat(Exception):
    """A later release wrote this document. Reading it here could lose part of it."""


class Format(Generic[T]):
    def __init__(
        self, shape: TypeAdapter[T], upgrades: Sequence[Callable[[Document], Document]] = ()
    ) -> None:
        self._shape = shape
        self._upgrades = upgrades
        self.version = len(upgrades) + 1

    def dump(self, value: T) -> str:
        return orjson.dumps({"v": self.version, "data": value}).decode()

    def load(self, text: str) -> T:
        envelope = orjson.loads(text)
        if envelope["v"] > self.version:
            raise NewerFormat(f"This is stored in format {envelope['v']}; the newest here is {self.version}.")
        document = envelope["data"]
        for upgrade in self._upgrades[envelope["v"] - 1 :]:
            document = upgrade(document)
        try:
            return self._shape.validate_python(document)
        except ValidationError as error:
            # Pydantic's message quotes the document, which may hold secrets, and would be logged.
            raise ValueError(f"This is damaged at {error.errors()[0]['loc']}.") from None
