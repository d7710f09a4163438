import logging
import multiprocessing
import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from prometheus_client import start_http_server

from core.database.migrating import migrate
from core.database.sqlite_lock import only_server
from core.rate_limits import redis_trouble

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Prepares the database, then serves the API, its sockets, the web client and the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", type=int, help="by default PORT, or 8000; 0 picks a free one")

    def handle(self, *args: Any, host: str, port: int | None, **options: Any) -> None:
        from core.server.service import Service

        port = _default_port() if port is None else port
        _allow_many_sockets()
        with only_server():
            migrate()
            listener = _listen(host, port)
            _serve_metrics()
            redis_trouble()  # Logs its cause now, rather than at the first request.
            shown_host = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
            url = f"http://{shown_host}:{listener.getsockname()[1]}"
            Service(listener, lambda: self._announce(url)).run()
        # Python would wait for them, and for ever if one hangs.
        for child in multiprocessing.active_children():
            child.kill()

    def _announce(self, url: str) -> None:
        storage = "PostgreSQL and Redis" if settings.DATABASE_URL else settings.DATABASES["default"]["NAME"]
        base = settings.PUBLIC_URL or url
        if settings.LOG_FORMAT == "json":
            logger.info("Mastermind is serving on %s", url)
            return
        self.stdout.write(
            f"Mastermind is serving on {url}\n"
            f"  Play   {base}/\n"
            f"  API    {base}/api/v1/docs\n"
            f"  Admin  {base}/admin/  (make a login with the createsuperuser command)\n"
            f"  Data   {storage}"
        )
        self.stdout.flush()


def _default_port() -> int:
    given = settings.PORT or "8000"
    if not (given.isdecimal() and int(given) <= 65_535):
        raise CommandError(f"Set PORT to a number up to 65535, not {given!r}.")
    return int(given)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Try another --port or PORT."
        ) from None
    listener.setblocking(False)
    return listener


def _serve_metrics() -> None:
    if not settings.METRICS_PORT:
        return
    try:
        start_http_server(settings.METRICS_PORT, settings.METRICS_HOST)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot serve metrics: {error}. Set another MASTERMIND_METRICS_PORT.") from None


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, ceiling))
