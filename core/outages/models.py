"""Times are milliseconds since 1970."""

from django.db import models

from mastermind.instants import DAY, SECOND

LEASE = 8 * SECOND  # How long after its last heartbeat a process counts as alive.
# A process whose lease has expired may only be cut off. If it returns, its sockets are still listed.
KEEP_EXPIRED = DAY


class Process(models.Model):
    """A serving process's lease. Its sockets count as open until the lease expires."""

    id = models.UUIDField(primary_key=True)
    expires_at = models.BigIntegerField()
    # The process has dealt with every request that arrived before this time.
    # Null once its heartbeat has stopped and that has been stored as an outage.
    answered_until = models.BigIntegerField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Process {self.id}"


class ServiceHeartbeat(models.Model):
    """One row, which every reachable process updates. While it is not updated, nobody can play."""

    beat_at = models.BigIntegerField()
    last_outage_end = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Heartbeat at {self.beat_at}"


class Front(models.Model):
    """An address at which the processes have reached the service through its proxy."""

    url = models.TextField(primary_key=True)
    worked_at = models.BigIntegerField()  # When a process's own check last got through.
    reached_at = models.BigIntegerField()  # When a check or a client last got through.
    is_down = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.url


class Outage(models.Model):
    """A time in which the service may have missed any player's request."""

    start = models.BigIntegerField()
    end = models.BigIntegerField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Outage of {self.end - self.start} ms"
