"""The webhook's Prometheus metrics."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import Count, Min
from prometheus_client import Counter, Gauge
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from core import clock
from core.database.connections import DATABASE_DOWN
from mastermind.instants import SECOND
from players.models import Notification

WEBHOOK_POSTS = Counter("mastermind_webhook_posts", "Tries at posting a notification.", ["outcome"])
WEBHOOK_DISABLED = Gauge("mastermind_webhook_disabled", "1 once the receiver has answered 410 Gone.")
WEBHOOK_PAUSE = Gauge("mastermind_webhook_pause_seconds", "What is left of a pause that the receiver caused.")


class OutboxGauges(Collector):
    """Gauges of the webhook's backlog. They are read from the database, so every process gives the same."""

    def describe(self) -> list[GaugeMetricFamily]:
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = clock.now()
        try:
            waiting = Notification.objects.filter(send_at__isnull=False)
            outbox = waiting.aggregate(size=Count("id"), oldest=Min("at", default=now))
        except DATABASE_DOWN:
            return
        finally:
            connection.close()
        yield GaugeMetricFamily(
            "mastermind_webhook_backlog", "Notifications yet to be posted.", outbox["size"]
        )
        age = (now - outbox["oldest"]) / SECOND
        yield GaugeMetricFamily("mastermind_webhook_oldest_seconds", "The age of the oldest of them.", age)
