"""The `mastermind` command: Django's management commands, `serve` among them."""

import os
import sys
from importlib import import_module

from mastermind import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would print its own version.
        print(f"mastermind {__version__}")
        return
    if sys.argv[1:2] == ["verify"]:
        # `verify` must work anywhere. Loading the settings could fail, and would make a data folder.
        os.environ.pop("DJANGO_SETTINGS_MODULE", None)
        import_module("rooms.management.commands.verify").Command().run_from_argv(sys.argv)
        return

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    from core.database.connections import one_line

    try:
        _load_settings()
    except ImproperlyConfigured as error:
        sys.exit(f"mastermind: {error}")
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"mastermind: The database failed. {one_line(error)}")


def _load_settings() -> None:
    from config.environment import text

    name = os.environ["DJANGO_SETTINGS_MODULE"] = text("DJANGO_SETTINGS_MODULE") or "config.settings"
    advice = "Unset it, or name a module on PYTHONPATH that begins with: from config.settings import *"
    try:
        module = import_module(name)
    except (ImportError, SyntaxError, TypeError) as error:
        if name == "config.settings":
            raise
        sys.exit(
            f"mastermind: DJANGO_SETTINGS_MODULE is {name!r}, which cannot be imported ({error}). {advice}"
        )
    if not hasattr(module, "API_MIDDLEWARE"):
        sys.exit(f"mastermind: DJANGO_SETTINGS_MODULE is {name!r}, which is another project's. {advice}")
