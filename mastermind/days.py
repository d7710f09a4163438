"""A player's own days: which date it is in their time zone, and when each date ends for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from mastermind.instants import from_datetime, to_datetime

ONE_DAY = timedelta(days=1)
# Time zones span 26 hours, so no move reaches a date that is further back than this.
_REACH = 2 * ONE_DAY


def find_zone(typed: str) -> str | None:
    """An IANA time zone's name as it is properly spelt, whatever the letter case typed."""
    return _zone_names().get(typed.strip().lower())


@dataclass(frozen=True)
class Calendar:
    """`fixed_ends` has the dates that a change of zone passed over, and when each ends in the zone left.

    So moving east cuts no date short, and moving west brings back none that had ended.
    """

    zone: str = "UTC"
    fixed_ends: Mapping[date, int] = field(default_factory=dict)

    def today(self, now: int) -> date:
        return to_datetime(now).astimezone(_load_zone(self.zone)).date()

    def midnight_after(self, day: date) -> int:
        """When the zone's clocks first show the next date, even if they skip or repeat 00:00."""
        return from_datetime(datetime.combine(day + ONE_DAY, time(), _load_zone(self.zone)))

    def has_ended(self, day: date, now: int) -> bool:
        return self._end_of(day) <= now

    def moved_to(self, zone: str, now: int) -> "Calendar":
        old, new = self.today(now), Calendar(zone).today(now)
        passed_over = (min(old, new) + days * ONE_DAY for days in range(abs((new - old).days)))
        ends = {**self.fixed_ends, **{day: self._end_of(day) for day in passed_over}}
        # A date that has not ended, and is the new zone's today or later, ends by that zone's clocks.
        kept = {day: end for day, end in ends.items() if day >= new - _REACH and (day < new or end <= now)}
        return Calendar(zone, kept)

    def _end_of(self, day: date) -> int:
        return self.fixed_ends.get(day) or self.midnight_after(day)


# These two read the tzdata package. `ZoneInfo(name)` prefers the host's files, which differ between hosts.
@cache
def _zone_names() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
    return {name.lower(): name for name in names if name != "Factory"}  # That one means "not set".


@cache
def _load_zone(name: str) -> ZoneInfo:
    with resources.files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, name)
