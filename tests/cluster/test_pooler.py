"""Behind a real PgBouncer in transaction mode, with nothing set for it."""

from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from tests.cluster import test_stuck
from tests.cluster.cluster import DEFAULT_LIMITS, Cluster, require
from tests.support.clients import Player, started_game
from tests.support.server import refused_start
from tests.support.services import PgBouncer

SESSIONS = 4
ZONE = "Asia/Tokyo"
# The setting came with PgBouncer 1.21.
KINDS = (
    [{"max_prepared_statements": n} for n in (0, 200)] if PgBouncer.has_max_prepared_statements() else [{}]
)


@pytest.fixture(scope="module", params=KINDS, ids=str)
def pooled(request, tmp_path_factory, services):
    require("pgbouncer")
    with (
        closing(PgBouncer(services[0], default_pool_size=SESSIONS, **request.param)) as pooler,
        closing(Cluster(tmp_path_factory.mktemp("pooled"), *services, **DEFAULT_LIMITS)) as made,
    ):
        made.sql(f"ALTER DATABASE {made.database_url.rpartition('/')[2]} SET timezone = '{ZONE}'")
        made.pooled_url = pooler.url(made.database_url)
        for server in made.servers:
            server.settings["DATABASE_URL"] = made.pooled_url
        yield made


@pytest.fixture
def cluster(pooled):
    yield pooled.mend()
    pooled.require_clean_logs()


def test_games_work_under_their_timeouts_and_leave_nothing_on_any_session(cluster, new_crowd):
    cluster.sql("""
        CREATE TABLE writes (name text, lock_timeout text, idle_timeout text);
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN
            INSERT INTO writes VALUES (TG_TABLE_NAME, current_setting('lock_timeout'),
                current_setting('idle_in_transaction_session_timeout'));
            RETURN NULL;
        END$$""")
    # Written by plain SQL alone, by plain SQL in a transaction, and by the ORM outside one.
    tables = ("players_player", "rooms_verdict", "outages_serviceheartbeat")
    for table in tables:
        cluster.sql(f"CREATE TRIGGER note AFTER INSERT OR UPDATE ON {table} EXECUTE FUNCTION note()")
    crowd = new_crowd(cluster.urls)
    crowd.finish()
    assert set(cluster.sql("SELECT * FROM writes")) == {(table, "2s", "5s") for table in tables}

    left = """
        SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout'),
            current_setting('TimeZone'), (SELECT count(*) FROM pg_prepared_statements),
            (SELECT count(*) FROM pg_cursors WHERE is_holdable),
            (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')"""
    with (
        ExitStack() as stack
    ):  # Each keeps its transaction open, so that between them they meet every session.
        others = [stack.enter_context(psycopg.connect(cluster.pooled_url)) for _ in range(SESSIONS)]
        assert {other.execute(left).fetchone() for other in others} == {("0", "0", ZONE, 0, 0, 0)}


def test_text_and_times_come_back_as_they_went(cluster):
    name = "$1 %s \\\\'); --é"
    player = Player(cluster.http(0), name)
    room = started_game(player, Player(cluster.http(1)))
    assert player.get("/me")["name"] == room["players"]["host"]["name"] == name
    [(stored,)] = cluster.sql("SELECT created_at FROM players_player WHERE id = %s", player.id)
    assert abs(datetime.now(UTC) - stored) < timedelta(hours=1)
    shown = datetime.fromisoformat(player.get("/me/devices")["results"][0]["created_at"])
    assert abs(shown - stored) < timedelta(seconds=1)
    assert player.request("DELETE", "/me").status_code == 204


def test_a_frozen_replica_keeps_no_row_locked(cluster, new_crowd):
    test_stuck.test_a_replica_frozen_in_the_transaction_that_ends_a_game_holds_up_that_room_alone(
        cluster, new_crowd
    )


def test_a_killed_process_starts_again_and_commands_run(cluster):
    cluster.servers[0].kill()
    cluster.mend()
    assert "Waiting for the migration lock" not in cluster.servers[0].log
    assert "Deleted" in cluster.servers[0].manage("prune")


def test_a_pooler_in_statement_mode_is_refused(services, tmp_path):
    require("pgbouncer")
    postgres, redis = services
    with closing(PgBouncer(postgres, pool_mode="statement")) as pooler:
        line = refused_start(tmp_path, DATABASE_URL=pooler.url(postgres.new_database()), REDIS_URL=redis.url)
    assert "DATABASE_URL" in line
    assert "statement pooling" in line
