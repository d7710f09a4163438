"""Time in which the server may have missed a player, and which the rules give back."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Outage:
    start: int
    end: int
