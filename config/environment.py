"""Readers for environment variables. A bad value stops the start with a message that says what to set."""

import os
import re
import secrets
from pathlib import Path

import limits
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from mastermind.inputs import BAD_ENCODING, read_text

_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_DEFAULT_RATES = {
    "players": "600/hour",
    "wrong_codes": "200/10 minutes",
    "wrong_contest_codes": "2000/10 minutes",
    "own_wrong_codes": "20/10 minutes",
    "commands": "600/minute",
    "reads": "1200/minute",
    "frames": "600/minute",
    "reviews": "60/minute",
    "reports": "60/hour",
    "exports": "20/hour",
}


def text(name: str) -> str | None:
    """A variable's value, without the spaces or quotes round it. None if it is unset or empty."""
    value = os.environ.get(name, "").strip()
    # `docker run --env-file` passes quotes on as part of the value, unlike a shell.
    if quoted := re.fullmatch(r"""(["'])(.*)\1""", value):
        value = quoted[2].strip()
    return value or None


def file_text(name: str) -> str:
    """The text of the file that a variable names. Empty if the variable is not set."""
    path = text(name)
    try:
        return read_text(Path(path).expanduser().read_bytes()) if path else ""
    except OSError as error:
        detail = f"Set {name} to a file that can be read, not {path!r} ({error.strerror})."
    except UnicodeError:
        detail = f"{name} names {path!r}, which is {BAD_ENCODING}. Save it as UTF-8."
    raise ImproperlyConfigured(detail)


def file_lines(name: str) -> tuple[str, ...]:
    return tuple(file_text(name).splitlines())


def folder(name: str) -> Path | None:
    """The folder that a variable names."""
    if not (typed := text(name)):
        return None
    path = Path(typed).expanduser().absolute()
    if not os.access(path, os.R_OK | os.X_OK) or not path.is_dir():
        raise ImproperlyConfigured(f"Set {name} to a folder that can be read, not {typed!r}.")
    return path


def choice(name: str, *allowed: str) -> str:
    """One of the allowed values, in any letter case. The first of them is the default."""
    value = (text(name) or allowed[0]).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"Set {name} to one of {', '.join(allowed)}, not {value!r}.")
    return value


def switch(name: str, default: bool) -> bool:
    return choice(name, *(_ON + _OFF if default else _OFF + _ON)) in _ON


def number(name: str, default: int, minimum: int = 0) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and int(value) >= minimum):
        raise ImproperlyConfigured(f"Set {name} to a whole number, {minimum} or more, not {value!r}.")
    return int(value)


def data_dir() -> Path:
    folder = Path(text("MASTERMIND_DATA_DIR") or user_data_path("mastermind", appauthor=False)).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder.resolve()


def secret_key() -> str:
    return text("SECRET_KEY") or _generated_secret_key()


def _generated_secret_key() -> str:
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
