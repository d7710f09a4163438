"""The jobs and hooks that this package adds to the rest of `core`."""

from core import background
from core.background import JOBS, Job
from core.health import readiness_checks
from core.outages import front, hooks
from core.outages.heartbeat import BEAT_SECONDS, HEARTBEAT_LANE, heartbeat
from core.outages.models import KEEP_EXPIRED, Outage, Process
from core.outages.reachability import TICK_SECONDS, FrontWatch
from core.pruning import Ages, Prunable, prunable_rows


def _prunable(ages: Ages) -> list[Prunable]:
    needed_since = min(hooks.needed_since.run(ages.cutoff), default=ages.cutoff)
    return [
        Prunable("outages", Outage.objects.filter(end__lt=needed_since)),
        Prunable("dead processes", Process.objects.filter(expires_at__lt=ages.now - KEEP_EXPIRED)),
    ]


prunable_rows.add(_prunable)
readiness_checks.add(heartbeat.trouble)
background.before_serving.add(heartbeat.beat)
background.on_stop_listening.add(heartbeat.stop_listening)
background.after_serving.add(heartbeat.end)
JOBS.append(Job(heartbeat.beat, BEAT_SECONDS))
for url in front.addresses():
    # Sharing the heartbeat's thread saves a database connection.
    JOBS.append(Job(FrontWatch(url, HEARTBEAT_LANE).tick, TICK_SECONDS, only_while_listening=True))
