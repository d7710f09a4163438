"""The database's and Redis's settings. Their URLs hold passwords, so no message may include one."""

import re
from contextlib import closing
from typing import Any
from urllib.parse import parse_qsl, quote

import psycopg
import redis
import redis.asyncio
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Conninfo

from config.environment import data_dir, file_text, text

_OLDEST_SQLITE = (3, 35)
_POSTGRES_EXAMPLE = "postgres://user:password@host:5432/name"
_REDIS_TLS_ADVICE = " Options for TLS need rediss://, and ssl_cert_reqs is none, optional or required."
_POSTGRES_URL = re.compile(
    r"(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?://(?:(?P<login>[^/?]*)@)?(?P<address>[^?]*)\??(?P<query>.*)"
)
# Django's setting for each of these libpq options. The rest go in OPTIONS.
_PARTS = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}
# Other drivers' options for their pools and caches, which mean nothing here.
_IGNORED_OPTIONS = {
    "connection_limit",
    "pgbouncer",
    "pool_mode",
    "pool_timeout",
    "prepareThreshold",
    "statement_cache_size",
    "supa",
}
# Other drivers' spellings, and the libpq options that they stand for.
_ALIASES = {
    ("ssl", "true"): {"sslmode": "require"},
    ("sslmode", "no-verify"): {"sslmode": "require"},
    ("schema", "public"): {},
}
# With the system's TCP defaults, a query to a machine that has gone down would hang for two hours.
_NETWORK_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}


def urls() -> tuple[str | None, str | None]:
    database_url, redis_url = text("DATABASE_URL"), text("REDIS_URL")
    if database_url and not redis_url:
        raise ImproperlyConfigured(
            "DATABASE_URL is set, so set REDIS_URL too, as in redis://127.0.0.1:6379/0."
        )
    if redis_url and not database_url:
        raise ImproperlyConfigured(
            "REDIS_URL is set, so set DATABASE_URL too, as in postgres://user@host/name."
        )
    return database_url, redis_url and _usable_redis_url(redis_url)


def postgres(url: str) -> dict[str, Any]:
    options = _libpq_options(url)
    database = {part: options.pop(name) for name, part in _PARTS.items() if name in options}
    # An unencoded / in a password pushes the rest of it into these two, which errors would then show.
    name, ports = database.get("NAME", ""), database.get("PORT", "")
    if not (re.fullmatch(r"[^/]{1,63}", name) and re.fullmatch(r"[0-9,]*", ports)):
        raise _malformed("DATABASE_URL", _POSTGRES_EXAMPLE)
    if not options.get("connect_timeout", "0").isdecimal():
        raise ImproperlyConfigured("Set connect_timeout in DATABASE_URL to a number of seconds.")
    if password := file_text("DATABASE_PASSWORD_FILE").strip():
        database["PASSWORD"] = password
    return database | {
        "ENGINE": "django.db.backends.postgresql",
        "OPTIONS": _NETWORK_TIMEOUTS | options,
        "CONN_MAX_AGE": None,  # Each thread of core.lanes keeps its connection.
        "DISABLE_SERVER_SIDE_CURSORS": True,  # They break behind a transaction pooler.
    }


def sqlite() -> dict[str, Any]:
    _require_usable_sqlite()
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir() / "mastermind.sqlite3",
        "CONN_MAX_AGE": None,
        # SQLite has no row locks. Taking the write lock at BEGIN makes transactions queue, not fail.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def _require_usable_sqlite() -> None:
    advice = (
        f"SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later is needed, with its JSON functions. "
        "Use a Python that has it, or set DATABASE_URL and REDIS_URL."
    )
    try:
        import sqlite3  # Only here, since a Python that was built without it can still use PostgreSQL.
    except ImportError:
        raise ImproperlyConfigured(f"This Python has no SQLite. {advice}") from None
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise ImproperlyConfigured(f"This Python has SQLite {sqlite3.sqlite_version}. {advice}")
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute("SELECT value FROM json_each('[]')")
        except sqlite3.OperationalError:
            raise ImproperlyConfigured(f"This Python's SQLite has no JSON functions. {advice}") from None


def _libpq_options(url: str) -> dict[str, Any]:
    """Parses a URL, or `host=... dbname=...`, with libpq."""
    query = ""
    if parts := _POSTGRES_URL.fullmatch(url):
        login, address, query = parts.groups("")
        # Providers leave an @ in a password unencoded, and libpq would end the password there.
        url = f"postgresql://{quote(login, safe='%:')}@{address}"
    try:
        return conninfo_to_dict(url) | _query_options(query)
    except (ValueError, psycopg.Error):
        raise _malformed("DATABASE_URL", _POSTGRES_EXAMPLE) from None


def _query_options(query: str) -> dict[str, str]:
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    options: dict[str, str] = {}
    for name, value in parse_qsl(query):
        if (name, value) in _ALIASES:
            options = _ALIASES[name, value] | options  # An explicit sslmode wins, wherever it stands.
        elif name in known:
            options[name] = value
        elif "@" in name + value:  # Not an option, but the rest of a password that has a ? in it.
            raise _malformed("DATABASE_URL", _POSTGRES_EXAMPLE)
        elif name not in _IGNORED_OPTIONS:
            raise ImproperlyConfigured(
                f"Take {name!r} out of DATABASE_URL: PostgreSQL has no such option."
                + (" TLS is set by sslmode, as in sslmode=require." if name == "ssl" else "")
            )
    return options


def _usable_redis_url(url: str) -> str:
    url = re.sub(r"^valkey", "redis", url)
    address, _, query = url.partition("?")
    if "@" in query or not _redis_takes(address):
        raise _malformed("REDIS_URL", "redis://:password@host:6379/0")
    for option in filter(None, query.split("&")):
        if not _redis_takes(f"{address}?{option}"):
            name = option.partition("=")[0]
            raise ImproperlyConfigured(
                f"Correct {name!r} in REDIS_URL, or take it out: redis-py does not accept it."
                + (_REDIS_TLS_ADVICE if name.startswith("ssl") else "")
            )
    return url


def _redis_takes(url: str) -> bool:
    """redis-py checks a URL's options only when it builds a connection, so build one without opening it."""
    try:
        redis.ConnectionPool.from_url(url).make_connection()
        redis.asyncio.ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, AttributeError, redis.RedisError):
        return False
    return True


def _malformed(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Set {name} to a URL like {example}, with any / ? # or % in the password or host percent-encoded."
    )
