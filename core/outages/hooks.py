"""Where an app with deadlines joins the heartbeat and the checks of the front."""

from typing import Protocol

from core.hooks import Hook


class Report(Protocol):
    """How far this process has got with an app's requests."""

    @property
    def answered_until(self) -> int:
        """Every request that arrived before this time has been answered, or has failed."""

    def store_failures(self, now: int) -> None:
        """Runs on the heartbeat's thread, before `answered_until` is stored."""

    def put_back(self) -> None:
        """The heartbeat could not be stored, so the next report must have these failures again."""


# Called on the event loop at each heartbeat.
reports: Hook[[], Report] = Hook()
# Whether any deadline falls by the given time. The front is checked more often when one is near.
has_deadline_by: Hook[[int], bool] = Hook()
# Given the present time, so that an app can delete the outages that it stored with later times.
on_clock_put_back: Hook[[int], None] = Hook()
