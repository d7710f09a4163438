import pytest
from django.db import IntegrityError, transaction

from core.statements import Statement, key, timestamp
from players.models import Player

ADD = Statement("INSERT INTO players_player (id, name, created_at) VALUES ($1, $2, $3)")
NAMED = Statement("SELECT name FROM players_player WHERE id = ANY($1::uuid[]) ORDER BY name")
IDS = [key(Player().id) for _ in range(3)]


@pytest.mark.django_db(transaction=True)
def test_a_statement_that_opens_a_transaction_is_rolled_back_with_it():
    with transaction.atomic():
        ADD.rows(IDS[0], "Undone", timestamp(0))
        transaction.set_rollback(True)
    assert not Player.objects.exists()


@pytest.mark.django_db
def test_values_stay_values_and_errors_are_djangos():
    names = ["$1 %s", "'); --", "{a,b}"]
    for player_id, name in zip(IDS, names, strict=True):
        ADD.rows(player_id, name, timestamp(1500))
    assert {name for (name,) in NAMED.rows(IDS[:2])} == set(names[:2])
    assert not NAMED.rows([])
    assert Player.objects.get(id=IDS[2]).created_at.isoformat() == "1970-01-01T00:00:01.500000+00:00"
    with pytest.raises(IntegrityError), transaction.atomic():
        ADD.rows(IDS[0], "Twice", timestamp(0))
