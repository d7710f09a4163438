"""Databases and Redis servers as providers set them up: the start works, or says why not."""

from contextlib import closing
from urllib.parse import quote

import psycopg
import pytest
from redis import Redis as RedisClient

from tests.cluster.cluster import fetch, require
from tests.support.clients import Player, http_client, refusal, started_game
from tests.support.server import mastermind, refused_start
from tests.support.services import Redis, self_signed, spare_port, wait_until
from tests.upgrade.deployment import SAMPLES

MIGRATION_LOCK = 0x6D61_7374_6572


@pytest.fixture
def storage(services):
    postgres, redis = services
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}


def play(server):
    with http_client(server.url) as http:
        host = Player(http)
        assert host.do(started_game(host, Player(http)), "resign")["verdict"]["winner"] == "guest"


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


def test_a_socket_folder_as_the_host_and_another_drivers_options(services, storage, lone_server):
    postgres, name = services[0], storage["DATABASE_URL"].rpartition("/")[2]
    host = f"{quote(str(postgres.folder), safe='')}:{postgres.port}"
    url = f'"postgresql://postgres@{host}/{name}?pgbouncer=true&connection_limit=1&schema=public"'
    play(lone_server(**storage | {"DATABASE_URL": url}).start())


def test_a_direct_connection_keeps_its_prepared_statements(storage, tmp_path):
    script = (
        "from django.db import connection; from rooms import store; store.try_loading();"
        "print(connection.connection.execute('SELECT count(*) FROM pg_prepared_statements').fetchone()[0])"
    )
    settings = storage | {"MASTERMIND_DATA_DIR": tmp_path}
    assert mastermind("migrate", **settings).returncode == 0
    assert mastermind("shell", "-v0", "-c", script, **settings).stdout == "1\n"


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("_missing", "does not exist"), ("?sslmode=require", "SSL"), ("?sslmode=sure", "sslmode")],
)
def test_a_database_that_will_never_let_us_in(storage, tmp_path, ending, cause):
    line = refused_start(tmp_path, **storage | {"DATABASE_URL": storage["DATABASE_URL"] + ending})
    assert "DATABASE_URL" in line
    assert cause in line


def test_a_user_who_may_not_make_tables_and_a_database_that_cannot_hold_names(services, storage, tmp_path):
    run_sql(storage["DATABASE_URL"], "CREATE ROLE visitor LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    run_sql(storage["DATABASE_URL"], "CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    visitor = storage["DATABASE_URL"].replace("postgres@", "visitor@")
    for url, cause in ((visitor, "permission denied"), (services[0].url("latin"), "UTF8")):
        line = refused_start(tmp_path, **storage | {"DATABASE_URL": url})
        assert "DATABASE_URL" in line
        assert cause in line


def test_a_released_database_in_another_encoding_still_opens(services, storage, lone_server, tmp_path):
    run_sql(storage["DATABASE_URL"], "CREATE DATABASE older ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    storage["DATABASE_URL"] = services[0].url("older")
    sample = (SAMPLES / "416faf3" / "postgres.sql").read_text().encode("latin-1", "replace")
    run_sql(storage["DATABASE_URL"], sample)
    server = lone_server(**storage).start()
    play(server)
    assert "UTF8" in server.log


def test_a_start_says_that_it_waits_for_the_database(services, storage, lone_server, tmp_path):
    postgres = services[0]
    postgres.stop()
    try:
        (line,) = mastermind("createsuperuser", MASTERMIND_DATA_DIR=tmp_path, **storage).stderr.splitlines()
        assert "Check DATABASE_URL" in line
        server = lone_server(**storage).launch()
        wait_until(lambda: "for the database. Check DATABASE_URL" in server.log, 90)
    finally:
        postgres.start()
    play(server.wait())


def test_a_start_says_who_holds_the_migration_lock(storage, lone_server):
    with psycopg.connect(storage["DATABASE_URL"], autocommit=True) as other:
        other.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        server = lone_server(**storage).launch()
        wait_until(
            lambda: f"lock, which PostgreSQL's process {other.info.backend_pid} holds" in server.log, 90
        )
    play(server.wait())


def test_it_is_not_ready_while_games_fail_and_the_heartbeat_does_not(storage, lone_server):
    url = storage["DATABASE_URL"]
    server = lone_server(**storage).start()
    with http_client(server.url) as http:
        player = Player(http)
        run_sql(url, "ALTER TABLE rooms_roundtrips RENAME TO moved")  # Every load of a room reads it.
        assert "not those of this release" in http.get("/readyz").text
        run_sql(url, "ALTER TABLE moved RENAME TO rooms_roundtrips")
        wait_until(lambda: http.get("/readyz").is_success)

        run_sql(url, "ALTER TABLE rooms_loggedevent RENAME TO moved")  # Only a write shows this.
        assert refusal(player.request("POST", "/rooms")) == (500, "server_error")
        assert refusal(http.get("/readyz")) == (503, "unavailable")


@pytest.fixture
def private_redis(tmp_path):
    """With a password, and a certificate of its own making."""
    require("openssl")
    (certificate, key), port = self_signed(tmp_path), spare_port()
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key]
    user = ["--user", "app", "on", ">hunter2", "~*", "&*", "+@all"]
    with closing(Redis(["redis-server", "--save", "", *tls, "--tls-auth-clients", "no", *user])) as redis:
        yield redis, f"rediss://app:hunter2@127.0.0.1:{port}", certificate


def test_a_redis_that_cannot_be_used_has_its_cause_named(storage, private_redis, lone_server):
    _, url, _ = private_redis
    wrong_password = f"{url.replace('hunter2', 'hunter3')}?ssl_cert_reqs=none"
    for given, cause in ((url, "certificate is not trusted"), (wrong_password, "password in REDIS_URL")):
        server = lone_server(**storage | {"REDIS_URL": given}).start()
        wait_until(lambda server=server, cause=cause: cause in fetch(f"{server.url}/readyz").json()["detail"])
        assert "REDIS_URL" in server.log
        play(server)
        assert "hunter" not in server.log
        server.kill()


@pytest.mark.parametrize("cure", ["ssl_cert_reqs=none", "ssl_ca_certs={}"])
def test_each_cure_for_a_self_signed_certificate_works(storage, private_redis, lone_server, cure):
    redis, url, certificate = private_redis
    server = lone_server(**storage | {"REDIS_URL": f"{url}?{cure.format(certificate)}"}).start()
    wait_until(lambda: fetch(f"{server.url}/readyz").json()["status"] == "ok")
    with RedisClient.from_url(redis.url) as client:
        wait_until(lambda: client.pubsub_channels("mastermind.*"))
