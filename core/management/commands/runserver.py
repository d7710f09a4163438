import re
from typing import Any

from django.core.management.base import CommandError, CommandParser

from core.management.commands import serve


class Command(serve.Command):
    help = "The same as serve. Django's own runserver has no sockets and keeps no deadlines."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("addrport", nargs="?", help="a port, or host:port")
        for flag in ("--noreload", "--nothreading", "--nostatic", "--insecure"):
            parser.add_argument(flag, action="store_true", help="accepted, and changes nothing")
        parser.add_argument("--ipv6", "-6", action="store_const", dest="host", const="::1")

    def handle(self, *args: Any, **options: Any) -> None:
        if address := options["addrport"]:
            given = re.fullmatch(r"(?:\[?(.+?)\]?:)?([0-9]+)", address)
            if not given:
                raise CommandError(f"{address!r} is not a port, or a host and a port.")
            options |= {"host": given[1] or options["host"], "port": int(given[2])}
        super().handle(*args, **options)
