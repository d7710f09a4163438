import logging
import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from prometheus_client import REGISTRY, start_http_server

from config.server.preparation import migrate
from games.runtime import solver_process
from rooms.metrics import DatabaseGauges

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Prepares the database, then serves the API, its sockets, the web client and the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from config.server.service import Service

        _allow_many_sockets()
        migrate()
        listener = _listen(host, port)
        _serve_metrics()
        shown_host = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        url = f"http://{shown_host}:{listener.getsockname()[1]}"
        solver_process.warm_up()
        Service(listener, lambda: self._announce(url)).run()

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


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}. Try another --port.") from None
    listener.setblocking(False)
    return listener


def _serve_metrics() -> None:
    if not settings.METRICS_PORT:
        return
    REGISTRY.register(DatabaseGauges())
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
