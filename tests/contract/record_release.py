"""Records a release's schemas, commands and variables: `python -m tests.contract.record_release REVISION`.

The tests hold today's code to every folder in `releases/`. Never edit one.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.release import checked_out
from tests.support.server import environment

RELEASES = Path(__file__).with_name("releases")
_PROSE = {"description", "example", "examples", "info", "summary", "tags", "title"}


def interface_of(source):
    """The commands of the code in a folder with their flags, and the variables that it and Compose read."""
    # Nothing connects to these. Some variables are read only when they are set.
    storage = {"DATABASE_URL": "postgres://127.0.0.1/unused", "REDIS_URL": "redis://127.0.0.1"}
    with TemporaryDirectory() as folder:
        command = [sys.executable, Path(__file__).with_name("list_interface.py")]
        variables = environment(MASTERMIND_DATA_DIR=folder, **storage)
        found = json.loads(subprocess.check_output(command, cwd=source, env=variables))
    manual = "".join(page.read_text(encoding="utf-8") for page in source.glob("docs/*.md"))
    documented = set(re.findall(r"`([A-Z_]+)`", manual))
    return found | {
        "variables": sorted(documented.intersection(found["variables"])),
        "compose variables": sorted(_compose_variables(source)),
    }


def _compose_variables(source):
    """The variables that Compose takes from the operator: those that it substitutes or passes on."""
    text = (source / "docker-compose.yml").read_text(encoding="utf-8")
    return {"".join(groups) for groups in re.findall(r"\$\{(\w+)|^ +([A-Z_]+):$", text, re.MULTILINE)}


def _without_prose(node, holds_names=False):
    if isinstance(node, list):
        return [_without_prose(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: _without_prose(value, key == "properties" and not holds_names)
        for key, value in node.items()
        if holds_names or key not in _PROSE
    }


def _lines(node, depth):
    """Compact JSON, with a line for each entry down to this depth."""
    if not (depth and isinstance(node, dict)):
        return json.dumps(node, separators=(",", ":"))
    return "{\n" + ",\n".join(f'"{key}":{_lines(value, depth - 1)}' for key, value in node.items()) + "}"


def main(revision):
    (destination := RELEASES / revision).mkdir(parents=True)
    with checked_out(revision) as source:
        (destination / "interface.json").write_text(_lines(interface_of(source), 2) + "\n")
        for name in ("openapi.json", "asyncapi.json"):
            document = _without_prose(json.loads((source / "docs" / name).read_bytes()))
            (destination / name).write_text(_lines(document, 3) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
