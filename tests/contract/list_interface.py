"""Prints, as JSON, the commands of the project in the current folder and the variables that it reads."""

import json
import os
import sys
from pathlib import Path

import django
from django.apps import apps
from django.core.management import BaseCommand, get_commands, load_command_class


def watch_environment():
    """A set that gains the name of each variable that is looked up."""
    names, look_up = set(), type(os.environ).__getitem__

    def watched(environ, name):
        names.add(name)
        return look_up(environ, name)

    type(os.environ).__getitem__ = watched
    return names


def arguments(command):
    """Each flag, each of its choices, and the place of each positional argument."""
    actions = command.create_parser("mastermind", "")._actions
    places = [action for action in actions if not action.option_strings]
    words = {f"argument {number}" for number, _ in enumerate(places, start=1)}
    for action in actions:
        words.update(action.option_strings)
        words.update(f"{flag} {choice}" for flag in action.option_strings for choice in action.choices or ())
    return words


def main():
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    variables = watch_environment()
    django.setup()
    ours = {app.name for app in apps.get_app_configs() if Path(app.path).parent == Path.cwd()}
    commands = {
        name: sorted(arguments(load_command_class(app, name)) - arguments(BaseCommand()))
        for name, app in sorted(get_commands().items())
        if app in ours
    }
    print(json.dumps({"commands": commands, "variables": sorted(variables)}))


if __name__ == "__main__":
    main()
