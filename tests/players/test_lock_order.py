import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.daily.models import DailyCode
from players.actions.deletion import delete_player
from players.actions.players import ban, unban
from tests.support.rated import outplay, settle
from tests.support.rows import row
from tests.support.solo import crack


def tallies_written_by(action, player):
    with CaptureQueriesContext(connection) as queries:
        action(player.id)
    writes = (re.match(r'\s*(?:UPDATE|INSERT .*?INTO) "?(\w+tally)', query["sql"]) for query in queries)
    return list(dict.fromkeys(write[1] for write in writes if write))


def test_a_ban_an_unban_and_a_deletion_lock_the_tallies_in_one_order(host, guest, new_player, time):
    """In different orders, two of them at once would deadlock on PostgreSQL."""
    others = [guest, *(new_player() for _ in range(4))]
    settle(host, *others, time=time)
    for other in others:
        outplay(host, other, time)
    crack(host, host.post("/runs", rules="distinct"))
    today = host.get("/daily")["date"]
    DailyCode.objects.update_or_create(date=today, defaults={"secret": ",".join(row("PPBG"))})
    host.post(f"/daily/{today}/guess", number=1, pegs=row("PPBG"))

    banned, unbanned, deleted = (tallies_written_by(action, host) for action in (ban, unban, delete_player))
    assert len(banned) == 3
    assert banned == unbanned == deleted
