"""What the changes to a contest share: its lock, and telling its sockets and its entrants."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from core import clock
from core.bus import bus
from games.contests.models import Contest
from games.contests.queries import listed_entries, no_such_contest
from players.actions.notifications import News, notify
from players.models import NotificationType


@contextmanager
def locked_contest(code: str) -> Iterator[Contest]:
    """A transaction with the contest's row locked. Its sockets are told after the commit."""
    with transaction.atomic():
        contest = Contest.objects.select_for_update(no_key=True).filter(code=code).first()
        if contest is None:
            raise no_such_contest(code)
        yield contest
        announce(code)


def announce(code: str) -> None:
    transaction.on_commit(lambda: bus.publish({"kind": "contest", "code": code}))


def count_entrants(contest: Contest) -> None:
    """Call it with the contest locked."""
    contest.entrants = listed_entries(contest.id).count()
    contest.save(update_fields=["entrants"])


def notify_entrants(contest: Contest, kind: NotificationType, actor_id: UUID | None) -> None:
    others = set(listed_entries(contest.id).values_list("player", flat=True)) - {actor_id}
    if others:
        notify([News(str(player_id), kind, contest=contest.code) for player_id in others], clock.now())
