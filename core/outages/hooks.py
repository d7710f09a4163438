"""Where an app with deadlines joins the heartbeat and the checks of the front."""

from core.hooks import Hook
from core.outages.arrivals import Report

# Called on the event loop at each heartbeat.
reports: Hook[[], Report] = Hook()
# Whether any deadline falls by the given time. The front is checked more often when one is near.
has_deadline_by: Hook[[int], bool] = Hook()
# Given the present time, so that an app can delete the outages that it stored with later times.
on_clock_put_back: Hook[[int], None] = Hook()
# Given the time before which `prune` would delete outages. Each gives that time, or an earlier one if a game
# in play has yet to count older outages.
needed_since: Hook[[int], int] = Hook()
