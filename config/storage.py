"""DATABASE_URL and REDIS_URL, in the forms that providers give. They hold passwords: never quote one."""

import re
from contextlib import closing
from typing import Any
from urllib.parse import parse_qsl, unquote

import environ
import psycopg
import redis
import redis.asyncio
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Conninfo

from config.environment import data_dir, file_text, text

_OLDEST_SQLITE = (3, 35)
_POSTGRES_EXAMPLE = "postgres://user:password@host:5432/name"
_POSTGRES_SCHEME = re.compile(r"^(jdbc:)?postgres(ql)?(\+\w+)?://", re.IGNORECASE)
# What Django calls the parts of an address.
_PARTS = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}
_DJANGO_OPTIONS = {"assume_role", "isolation_level", "prepare_threshold", "server_side_binding"}
# These tune other drivers' pools and caches, or mark a pooler, which is noticed without them.
_IGNORED_OPTIONS = {
    "connection_limit",
    "pgbouncer",
    "pool_mode",
    "pool_timeout",
    "prepareThreshold",
    "statement_cache_size",
    "supa",
}
# What other drivers write, and the same in libpq's words.
_SYNONYMS = {
    ("ssl", "true"): {"sslmode": "require"},
    ("ssl", "require"): {"sslmode": "require"},
    ("ssl", "false"): {"sslmode": "disable"},
    ("sslmode", "no-verify"): {"sslmode": "require"},
    ("schema", "public"): {},
}
# By the system's defaults, a thread would wait two hours for a reply from a machine that has vanished.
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
    try:
        database = _read_postgres_url(url)
    except (ValueError, psycopg.Error):
        database = {"OPTIONS": {}}
    options = _usable_options(database["OPTIONS"])
    database |= {part: options.pop(name) for name, part in _PARTS.items() if name in options}
    if not database.get("NAME") or len(database["NAME"]) > 63:
        raise _malformed("DATABASE_URL", _POSTGRES_EXAMPLE)
    if password := file_text("DATABASE_PASSWORD_FILE").strip():
        database["PASSWORD"] = password
    return database | {
        "ENGINE": "django.db.backends.postgresql",
        "OPTIONS": _NETWORK_TIMEOUTS | options,
        "CONN_MAX_AGE": None,  # Each thread of core.lanes keeps its connection.
        "DISABLE_SERVER_SIDE_CURSORS": True,  # One would not outlive its transaction behind a pooler.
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


def _read_postgres_url(url: str) -> dict[str, Any]:
    if not _POSTGRES_SCHEME.match(url):
        return {"OPTIONS": conninfo_to_dict(url)}  # host=... dbname=...
    database: dict[str, Any] = environ.Env.db_url_config(_POSTGRES_SCHEME.sub("postgres://", url))
    # django-environ leaves a socket's folder encoded, and reads a password of digits as a number.
    database["HOST"] = unquote(database["HOST"])
    options = database.setdefault("OPTIONS", {})
    options |= {name: value for name, value in parse_qsl(url.partition("?")[2]) if name in _PARTS}
    return database


def _usable_options(given: dict[str, Any]) -> dict[str, Any]:
    known = {option.keyword.decode() for option in Conninfo.get_defaults()} | _DJANGO_OPTIONS
    options: dict[str, Any] = {}
    for name, value in given.items():
        if (name, value) in _SYNONYMS:
            options = _SYNONYMS[name, value] | options
        elif name == "connect_timeout" and not isinstance(value, int) and not value.isdecimal():
            raise ImproperlyConfigured("Set connect_timeout in DATABASE_URL to a number of seconds.")
        elif name in known:
            options[name] = value
        elif "@" in f"{name}{value}":  # No option, but the rest of a password that has a ? in it.
            raise _malformed("DATABASE_URL", _POSTGRES_EXAMPLE)
        elif name not in _IGNORED_OPTIONS:
            raise ImproperlyConfigured(f"Take {name!r} out of DATABASE_URL: PostgreSQL has no such option.")
    return options


def _usable_redis_url(url: str) -> str:
    url = re.sub(r"^valkey", "redis", url)
    # Celery's spelling, which providers' guides repeat.
    url = re.sub(r"(?<=[?&]ssl_cert_reqs=)(?:CERT_)?(\w+)", lambda found: found[1].lower(), url)
    address, _, query = url.partition("?")
    if "@" in query or not _redis_takes(address):
        raise _malformed("REDIS_URL", "redis://:password@host:6379/0")
    for option in filter(None, query.split("&")):
        if not _redis_takes(f"{address}?{option}"):
            name = option.partition("=")[0]
            raise ImproperlyConfigured(
                f"Correct {name!r} in REDIS_URL, or take it out: it cannot be used so."
                + (" Options for TLS need rediss://." if name.startswith("ssl") else "")
            )
    return url


def _redis_takes(url: str) -> bool:
    """The clients look at a URL's options only as they make a connection. These are never opened."""
    try:
        redis.ConnectionPool.from_url(url).make_connection()
        redis.asyncio.ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, AttributeError, redis.RedisError):
        return False
    return True


def _malformed(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Set {name} to a URL like {example}, with any / ? # or % in the password percent-encoded."
    )
