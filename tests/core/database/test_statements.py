import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from core.database.statements import Statement, sql_id, sql_time
from players.models import Player

ADD = Statement("INSERT INTO players_player (id, name, created_at) VALUES (%(id)s, %(name)s, %(at)s)")
NAMED = Statement("SELECT name FROM players_player WHERE id = %(id)s")
IDS = [sql_id(Player().id) for _ in range(4)]


@pytest.mark.django_db(transaction=True)
def test_a_statement_that_opens_a_transaction_is_rolled_back_with_it():
    with transaction.atomic():
        ADD.rows(id=IDS[0], name="Undone", at=sql_time(0))
        transaction.set_rollback(True)
    assert not Player.objects.exists()


@pytest.mark.django_db
def test_values_stay_values_and_errors_are_djangos():
    names = ["$1 %s", "'); --", "{a,b}", "%(id)s"]
    for player_id, name in zip(IDS, names, strict=True):
        ADD.rows(at=sql_time(1500), name=name, id=player_id)
    assert [NAMED.first(id=player_id)[0] for player_id in IDS] == names
    assert NAMED.first(id=None) is None
    assert Player.objects.get(id=IDS[2]).created_at.isoformat() == "1970-01-01T00:00:01.500000+00:00"
    with pytest.raises(IntegrityError), transaction.atomic():
        ADD.rows(id=IDS[0], name="Twice", at=sql_time(0))


@pytest.mark.django_db
def test_a_count_of_queries_includes_statements():
    with CaptureQueriesContext(connection) as queries:
        ADD.rows(id=IDS[0], name="Counted", at=sql_time(0))
        assert NAMED.first(id=IDS[0]) == ("Counted",)
    assert [query["sql"].split()[0] for query in queries] == ["INSERT", "SELECT"]
