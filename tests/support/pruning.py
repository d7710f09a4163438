from io import StringIO

from django.core.management import call_command


def prune(*options):
    """What it says that it deleted, leaving out the zeros."""
    call_command("prune", *options, stdout=(printed := StringIO()))
    counts = (
        line.partition("elete")[2].split(" ", 1)[1].split(": ") for line in printed.getvalue().splitlines()
    )
    return {name: int(count) for name, count in counts if count != "0"}
