"""Records what a release stores and replies: `python -m tests.upgrade.make_sample REVISION`.

It runs that revision's own server on SQLite and on PostgreSQL, and uses it through its API and admin, as
`story/` tells. That takes some minutes, since each rated game has its countdown.
The tests take up every folder in `samples/`. Never edit one, nor make it again once it is committed.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.clients import TIMEOUT
from tests.support.release import checked_out
from tests.support.services import Postgres, Redis
from tests.upgrade.deployment import SAMPLES, Deployment
from tests.upgrade.story import tell
from tests.upgrade.story.cast import BEGINNING


def make_sample(source, storage):
    """The text of each file, by its name."""
    with TemporaryDirectory() as folder:
        site = Deployment(folder, source, BEGINNING.timestamp(), **storage).start()
        try:
            with httpx.Client(base_url=site.url, timeout=TIMEOUT, trust_env=False) as http:
                lines = tell(site, http).lines()
        finally:
            site.stop()
        replies = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
        return {f"{site.backend}.jsonl": replies, f"{site.backend}.sql": site.dump()}


def main(revision):
    if (destination := Path(SAMPLES, revision)).exists():
        sys.exit(f"{destination} has been recorded already.")
    with checked_out(revision) as source, closing(Postgres()) as postgres, closing(Redis()) as redis:
        storages = [{}, {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}]
        with ThreadPoolExecutor() as pool:
            on_sqlite, on_postgres = pool.map(make_sample, [source] * 2, storages)
    destination.mkdir()
    for name, text in (on_sqlite | on_postgres).items():
        (destination / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
