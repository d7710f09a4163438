"""A player's own days: which date it is in their time zone, and when each date ends for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from mastermind.instants import from_datetime, to_datetime

ONE_DAY = timedelta(days=1)
# Time zones span 26 hours, so a change of zone cannot bring back a date that is older than this.
_MAX_JUMP = 2 * ONE_DAY


def find_zone(typed: str) -> str | None:
    """An IANA time zone's name as it is properly spelt, whatever the letter case typed."""
    return _zone_names().get(typed.strip().lower())


@dataclass(frozen=True)
class Calendar:
    """A player's time zone, and what must be remembered of their changes of zone.

    A change can move "today" forwards or back. `fixed_ends` maps each date that it jumped over to the time at
    which that date ends in the old zone. So moving east does not cut a date short, and moving west does not
    reopen one that had ended.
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
        # Forgets old dates, and dates from the new today on that have not ended: those follow the new zone.
        oldest = new - _MAX_JUMP
        kept = {day: end for day, end in ends.items() if day >= oldest and (day < new or end <= now)}
        return Calendar(zone, kept)

    def _end_of(self, day: date) -> int:
        return self.fixed_ends.get(day) or self.midnight_after(day)


# These two read the tzdata package. `ZoneInfo(name)` prefers the host's files, which differ between hosts.
@cache
def _zone_names() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
    return {name.lower(): name for name in names if name != "Factory"}  # "Factory" means no zone.


@cache
def _load_zone(name: str) -> ZoneInfo:
    with resources.files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, name)
