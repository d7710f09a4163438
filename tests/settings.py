"""The service's own settings, on throwaway storage. TEST_BACKEND=postgres starts PostgreSQL and Redis."""

import atexit
import os
import shutil
import tempfile

from tests.support.server import environment
from tests.support.services import Postgres, Redis

_folder = tempfile.mkdtemp(prefix="mastermind-tests-")
atexit.register(shutil.rmtree, _folder)
_settings = {"MASTERMIND_DATA_DIR": _folder, "MASTERMIND_RATE_LIMITS": "off"}
if os.environ.get("TEST_BACKEND") == "postgres":
    atexit.register((_postgres := Postgres()).close)
    atexit.register((_redis := Redis()).close)
    _settings |= {"DATABASE_URL": _postgres.url(), "REDIS_URL": _redis.url}
_clean = environment(DJANGO_SETTINGS_MODULE=__name__, **_settings)
os.environ.clear()
os.environ.update(_clean)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASE_URL, DATABASES  # noqa: E402

if not DATABASE_URL:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # Threads cannot share one in memory.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares each test's handler a scan of every static file.
