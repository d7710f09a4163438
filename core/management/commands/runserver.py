from core.management.commands import serve


class Command(serve.Command):
    help = "The same as serve. Django's own runserver has no sockets and keeps no deadlines."
