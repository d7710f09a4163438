"""The `mastermind` command: Django's management commands, `serve` among them."""

import os
import sys
from importlib import import_module


def main() -> None:
    if sys.argv[1:2] == ["verify"]:
        # It needs no settings, so it must not read them, nor make a data folder.
        os.environ.pop("DJANGO_SETTINGS_MODULE", None)
        import_module("rooms.management.commands.verify").Command().run_from_argv(sys.argv)
        return

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        import_module("config.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"mastermind: {error}")
    execute_from_command_line(sys.argv)
