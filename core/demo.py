"""Where a feature adds its samples to `mastermind demo`."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.hooks import Hook


@dataclass(frozen=True)
class Sample:
    label: str
    title: str
    is_new: bool


more_samples: Hook[[], Iterator[Sample]] = Hook()
