"""Addresses, URLs and variables, as providers and their tools write them."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import addresses, environment, storage
from core.server.proxies import apply_forwarded_headers
from tests.players.receiver import SECRET

USUAL = {"NAME": "game", "USER": "me", "PASSWORD": "007", "HOST": "db.example", "PORT": "6432"}


def parts(url):
    database = storage.postgres(url)
    return {name: str(database.get(name, "")) for name in USUAL}, database["OPTIONS"].get("sslmode")


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me:007@db.example:6432/game?sslmode=require",
        "postgresql://me:007@db.example:6432/game?pgbouncer=true&connection_limit=1&schema=public&ssl=true",
        "postgresql+psycopg://me:007@db.example:6432/game?sslmode=no-verify",
        "jdbc:postgresql://db.example:6432/game?user=me&password=007&sslmode=require&prepareThreshold=0",
        "host=db.example port=6432 dbname=game user=me password=007 sslmode=require",
    ],
)
def test_one_database_in_many_spellings(url):
    assert parts(url) == (USUAL, "require")


@pytest.mark.parametrize(
    ("url", "part", "value"),
    [
        ("postgres://me@%2Fvar%2FRun%2Fpg/game", "HOST", "/var/Run/pg"),
        ("postgres://me@/game?host=/cloudsql/project:region:one", "HOST", "/cloudsql/project:region:one"),
        ("postgres://me@[::1]:5432/game", "HOST", "::1"),
        ("postgres://me@one:5432,two:5433/game", "HOST", "one,two"),
        ("postgres://me:p%2F%3F%23+@ss@db/game", "PASSWORD", "p/?#+@ss"),
        ("postgres://me%40server:x@db/game", "USER", "me@server"),
        ("postgres://me@server:[p ä:ß]@db/game", "PASSWORD", "[p ä:ß]"),
        ("postgres://db:5432?user=me@server&dbname=game", "USER", "me@server"),
        ("host=db dbname=game password='a?b://c d'", "PASSWORD", "a?b://c d"),
    ],
)
def test_the_parts_of_a_database_url(url, part, value):
    assert parts(url)[0][part] == value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_password_file_is_read_as_any_editor_saves_it(tmp_path, monkeypatch, encoding):
    (tmp_path / "password").write_bytes("paß\r\n".encode(encoding))
    monkeypatch.setenv("DATABASE_PASSWORD_FILE", str(tmp_path / "password"))
    assert storage.postgres("postgres://me:other@db/game")["PASSWORD"] == "paß"


def test_a_stricter_sslmode_is_not_loosened():
    for query in ("ssl=true&sslmode=verify-full", "sslmode=verify-full&ssl=true"):
        assert parts(f"postgres://db/game?{query}")[1] == "verify-full"


@pytest.mark.parametrize(
    ("variable", "url", "named"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@db/game?sslmod=require", "'sslmod' out of DATABASE_URL"),
        ("DATABASE_URL", "postgres://me:hunter2@db/game?schema=other", "'schema' out of DATABASE_URL"),
        (
            "DATABASE_URL",
            "postgres://me:hunter2@db/game?connect_timeout=5s",
            "connect_timeout in DATABASE_URL",
        ),
        ("DATABASE_URL", "postgres://me:hunter2@db/game?conn_max_age=60", "'conn_max_age' out of"),
        ("DATABASE_URL", "postgres://me:hunter2@db/game?assume_role=owner", "'assume_role' out of"),
        ("DATABASE_URL", "postgres://me:hunter2@db/game?ssl=require", "as in sslmode=require"),
        ("DATABASE_URL", "postgres://me:hunter2@db/game?ssl=false", "TLS is set by sslmode"),
        ("DATABASE_URL", "postgres://me:hunter2@//var/run/pg/game", "or host percent-encoded"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db/game", "percent-encoded"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db", "percent-encoded"),
        ("DATABASE_URL", "postgres://me:1/hunter2@db/game", "percent-encoded"),
        ("DATABASE_URL", "postgres://me:hunter2%@db/game", "percent-encoded"),
        ("DATABASE_URL", "postgres://me:a?hunter2=@db/game", "Set DATABASE_URL"),
        ("DATABASE_URL", "postgres://me:1?hunter2=@db/game", "Set DATABASE_URL"),
        ("DATABASE_URL", "postgres://me:hunter2@db", "Set DATABASE_URL"),
        ("DATABASE_URL", "${{Postgres.DATABASE_URL}}", "Set DATABASE_URL"),
        ("REDIS_URL", "redis://:hunter2@cache?family=6", "'family' in REDIS_URL"),
        ("REDIS_URL", "redis://:hunter2@cache?ssl_cert_reqs=none", "need rediss://"),
        ("REDIS_URL", "rediss://:hunter2@cache?ssl_cert_reqs=never", "'ssl_cert_reqs' in REDIS_URL"),
        ("REDIS_URL", "rediss://:hunter2@cache?ssl_cert_reqs=CERT_NONE", "is none, optional or required"),
        ("REDIS_URL", "redis://:hunter2/x@cache", "percent-encoded"),
        ("REDIS_URL", "redis://:?hunter2@cache", "percent-encoded"),
    ],
)
def test_what_cannot_work_is_named_without_the_password(monkeypatch, variable, url, named):
    for name, value in {
        "DATABASE_URL": "postgres://db/game",
        "REDIS_URL": "redis://cache",
        variable: url,
    }.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=named) as refused:
        storage.postgres(storage.urls()[0])
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("'valkeys://default:x@cache:25061'", "rediss://default:x@cache:25061"),
        ("rediss://cache/0?ssl_cert_reqs=none", "rediss://cache/0?ssl_cert_reqs=none"),
        ("unix:///run/redis.sock?db=2", "unix:///run/redis.sock?db=2"),
    ],
)
def test_redis_urls(monkeypatch, given, used):
    monkeypatch.setenv("DATABASE_URL", "postgres://db/game")
    monkeypatch.setenv("REDIS_URL", given)
    assert storage.urls()[1] == used


@pytest.mark.parametrize(
    ("listed", "hosts"),
    [
        ('"a.example,b.example"', ["a.example", "b.example"]),
        ("A.example., b.example,", ["a.example", "b.example"]),
        ("*.b.example,.c.example", [".b.example", ".c.example"]),
        ("[::1],10.0.0.1,*.bücher.example", ["[::1]", "10.0.0.1", ".xn--bcher-kva.example"]),
        ('"*"', ["*"]),
        ('""', ["*"]),
    ],
)
def test_allowed_hosts(monkeypatch, listed, hosts):
    monkeypatch.setenv("ALLOWED_HOSTS", listed)
    assert addresses.allowed_hosts(None) == hosts


@pytest.mark.parametrize(
    "listed",
    [
        *("a.example/game", "a.example,10.0.0.0/8", "a*.example", "${DOMAIN}", "b.example:8000", "::1"),
        *("'a.example', 'b.example'", '["a.example", "[::1]"]', "a.example b.example", "a.example;b.example"),
        *("https://a.example/", "https://me:hunter2@a.example/"),
    ],
)
def test_what_is_not_a_list_of_host_names_is_refused(monkeypatch, listed):
    monkeypatch.setenv("ALLOWED_HOSTS", listed)
    with pytest.raises(ImproperlyConfigured, match="Set ALLOWED_HOSTS to host names with commas") as refused:
        addresses.allowed_hosts(None)
    assert "hunter2" not in str(refused.value)


def test_a_host_with_an_underscore_is_refused_alone_and_warned_of_beside_another(monkeypatch, caplog):
    monkeypatch.setenv("ALLOWED_HOSTS", "my_app")
    with pytest.raises(ImproperlyConfigured, match="Set ALLOWED_HOSTS to names with no underscore"):
        addresses.allowed_hosts(None)
    monkeypatch.setenv("ALLOWED_HOSTS", "a.example,my_app")
    assert "a.example" in addresses.allowed_hosts(None)
    assert "my_app" in caplog.text


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ('"HTTPS://Play.Example.com:443/"', "https://play.example.com"),
        ("https://play.example.com:8443", "https://play.example.com:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_a_public_url_becomes_an_origin_whose_host_is_served(monkeypatch, given, origin):
    monkeypatch.setenv("PUBLIC_URL", given)
    monkeypatch.setenv("ALLOWED_HOSTS", "inner.example")
    assert addresses.public_url() == origin
    assert addresses.allowed_hosts(origin) == [
        "inner.example",
        "[::1]" if "[" in origin else "play.example.com",
    ]


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("straße.example", "xn--strae-oqa.example"),
        ("xn--strae-oqa.example", "xn--strae-oqa.example"),
        ("βόλος.example", "xn--nxasmm1c.example"),
        ("example.ΒΌΛΟΣ", "example.xn--nxasmq6b"),
        ("نامه\u200cای.example", "xn--mgba3gch31f060k.example"),  # noqa: RUF001
        ("Bücher。example", "xn--bcher-kva.example"),
        ("xn--i-7iq.example", "xn--i-7iq.example"),
        ("127.0.0.1", "127.0.0.1"),
        ("[::1]", "[::1]"),
    ],
)
def test_a_name_is_written_as_browsers_write_it(monkeypatch, name, sent):
    monkeypatch.setenv("PUBLIC_URL", f"https://{name}:8443")
    monkeypatch.setenv("ALLOWED_HOSTS", name)
    assert addresses.public_url() == f"https://{sent}:8443"
    assert addresses.allowed_hosts(None) == [sent]
    assert (
        _webhook_url(monkeypatch, f"https://me:Paß@{name}:8443/Straße")
        == f"https://me:Paß@{sent}:8443/Straße"
    )


def test_a_webhook_or_a_proxy_may_have_a_name_with_an_underscore(monkeypatch):
    assert _webhook_url(monkeypatch, "http://push_relay:9000/hook") == "http://push_relay:9000/hook"
    monkeypatch.setenv("MASTERMIND_PROXY_URL", "http://my_proxy.:2020/")
    assert addresses.proxy_url() == "http://my_proxy.:2020"


@pytest.mark.parametrize(
    "name", ["a..example", "ß" * 64 + ".example", "a\ufffd.example", "i❤️.example", "a_b.straße.example"]
)
def test_a_name_that_idna_cannot_write(monkeypatch, name):
    monkeypatch.setenv("PUBLIC_URL", f"https://{name}")
    with pytest.raises(ImproperlyConfigured, match=r"Set PUBLIC_URL.*xn-- form"):
        addresses.public_url()
    with pytest.raises(ImproperlyConfigured, match="Set MASTERMIND_WEBHOOK_URL"):
        _webhook_url(monkeypatch, f"https://{name}")


def _webhook_url(monkeypatch, url):
    monkeypatch.setenv("MASTERMIND_WEBHOOK_URL", url)
    monkeypatch.setenv("MASTERMIND_WEBHOOK_SECRET", SECRET)
    return addresses.webhook()[0]


def test_a_webhook_secret_needs_its_padding(monkeypatch):
    monkeypatch.setenv("MASTERMIND_WEBHOOK_URL", "https://push.example")
    monkeypatch.setenv("MASTERMIND_WEBHOOK_SECRET", "whsec_" + "A" * 43)
    with pytest.raises(ImproperlyConfigured, match="with any = at its end"):
        addresses.webhook()


def test_a_sub_path_is_refused(monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", "https://example.com/mastermind")
    with pytest.raises(ImproperlyConfigured, match=r"PUBLIC_URL.*sub-path"):
        addresses.public_url()


def test_quotes_come_off_every_value(monkeypatch):
    monkeypatch.setenv("MASTERMIND_LIMIT_WRONG_CODES", '"7/10 minutes"')
    monkeypatch.setenv("SECRET_KEY", '"key"')
    assert environment.rates()["wrong_codes"].amount == 7
    assert environment.secret_key() == "key"


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("203.0.113.4:50004", "203.0.113.4"),
        ("192.0.2.1:1, 203.0.113.4:50004", "203.0.113.4"),
        ("[2001:db8::4]:50004", "2001:db8::4"),
        ("[2001:db8::4]", "2001:db8::4"),
        ("2001:db8::4:5", "2001:db8::4:5"),
        ("203.0.113.4, unknown", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_less_its_port(settings, forwarded, client):
    settings.TRUSTED_PROXIES = 1
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"HTTPS")]
    scope = apply_forwarded_headers({"type": "http", "client": ["127.0.0.1", 1], "headers": headers})
    assert (scope["client"][0], scope["scheme"]) == (client, "https")
