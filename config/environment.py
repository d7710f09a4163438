"""Reading the environment. Anything half made stops the start with a message that says what to set."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import limits
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path
from redis.connection import parse_url

_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_DEFAULT_RATES = {
    "players": "600/hour",
    "wrong_codes": "200/10 minutes",
    "commands": "600/minute",
    "frames": "600/minute",
    "reviews": "60/minute",
}
_POOL_WAIT_SECONDS = 2


def text(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def file_text(name: str) -> str | None:
    """What is in the file that a variable names."""
    path = text(name)
    try:
        return Path(path).read_text().strip() if path else None
    except (OSError, UnicodeError):
        raise ImproperlyConfigured(f"Set {name} to a text file that can be read, not {path!r}.") from None


def choice(name: str, *allowed: str) -> str:
    """The first is the default."""
    value = (text(name) or allowed[0]).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"Set {name} to one of {', '.join(allowed)}, not {value!r}.")
    return value


def switch(name: str, default: bool) -> bool:
    return choice(name, *(_ON + _OFF if default else _OFF + _ON)) in _ON


def number(name: str, default: int, least: int = 0) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and int(value) >= least):
        raise ImproperlyConfigured(f"Set {name} to a whole number, {least} or more, not {value!r}.")
    return int(value)


def data_dir() -> Path:
    folder = Path(text("MASTERMIND_DATA_DIR") or user_data_path("mastermind", appauthor=False)).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder.resolve()


def generated_secret_key() -> str:
    folder = data_dir()
    path = folder / "secret_key"
    try:
        with FileLock(folder / "secret_key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(64))
            return path.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error) from None


def backing_services() -> tuple[str | None, str | None]:
    database_url, redis_url = text("DATABASE_URL"), text("REDIS_URL")
    if database_url and not redis_url:
        raise ImproperlyConfigured(
            "DATABASE_URL is set, so set REDIS_URL too, as in redis://127.0.0.1:6379/0."
        )
    if redis_url and not database_url:
        raise ImproperlyConfigured(
            "REDIS_URL is set, so set DATABASE_URL too, as in postgres://user@host/name."
        )
    try:
        if redis_url:
            parse_url(redis_url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise ImproperlyConfigured("Set REDIS_URL to a URL like redis://127.0.0.1:6379/0.") from None
    return database_url, redis_url


def postgres(url: str, most_connections: int) -> dict[str, Any]:
    malformed = ImproperlyConfigured(
        "Set DATABASE_URL to a URL like postgres://user:password@host:5432/name."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise malformed
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise malformed from None
    if not database.get("NAME"):
        raise malformed
    if password := file_text("DATABASE_PASSWORD_FILE"):
        database["PASSWORD"] = password
    # A short reconnect_timeout stops the pool from backing off for minutes after a long outage.
    pool = {
        "min_size": 2,
        "max_size": most_connections,
        "timeout": _POOL_WAIT_SECONDS,
        "reconnect_timeout": 1,
    }
    # By the system's defaults, a thread would wait two hours for a reply from a machine that has vanished.
    patience = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
    }
    options = {**patience, "prepare_threshold": 5, "pool": pool}
    return database | {
        "CONN_MAX_AGE": 0,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": options | database.get("OPTIONS", {}),
    }


def sqlite() -> dict[str, Any]:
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


def public_url() -> str | None:
    url = text("PUBLIC_URL")
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured(
            "Set PUBLIC_URL to a scheme and a host alone, as in https://play.example.com."
        )
    return f"{parts.scheme}://{parts.netloc}"


def allowed_hosts(url: str | None) -> list[str]:
    if listed := text("ALLOWED_HOSTS"):
        return [host.strip() for host in listed.split(",") if host.strip()]
    if url is None:
        return ["*"]  # Friends on one network arrive by whatever address the machine has.
    host = urlsplit(url).hostname or ""
    return [f"[{host}]" if ":" in host else host, "localhost", "127.0.0.1", "[::1]"]


def rates() -> dict[str, limits.RateLimitItem]:
    return {
        name: _rate(f"MASTERMIND_LIMIT_{name.upper()}", default) for name, default in _DEFAULT_RATES.items()
    }


def _rate(name: str, default: str) -> limits.RateLimitItem:
    try:
        return limits.parse(text(name) or default)
    except ValueError:
        raise ImproperlyConfigured(f"Set {name} to a rate like {default!r}.") from None


def _unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"Cannot write in {folder} ({error.strerror}). Set MASTERMIND_DATA_DIR.")
