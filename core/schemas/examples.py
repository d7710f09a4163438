"""The schemas' examples. Each app builds its example replies from the real types, so they stay current."""

from functools import cache
from typing import Any

from core.hooks import Hook
from mastermind.inputs import Body
from mastermind.pegs import Pegs
from mastermind.room import commands

ID_STEM = "019c1551-0a40-7000-8000-00000000000"  # One more digit makes an id.
START = 1_769_884_200_000
ROW: Pegs = ("red", "orange", "yellow", "green")
_WRITTEN_EXAMPLES: dict[type[Body], dict[str, Any]] = {
    commands.Configure: {"guess_limit": 12},
    commands.SeatBot: {"level": "medium"},
    commands.Lock: {"board": 1, "pegs": list(ROW)},
}

example_replies: Hook[[], list[object]] = Hook()


def request_example(kind: type[Body], schema: dict[str, Any]) -> dict[str, Any]:
    if kind in _WRITTEN_EXAMPLES:
        return _WRITTEN_EXAMPLES[kind]
    return {name: schema["properties"][name]["examples"][0] for name in schema.get("required", ())}


@cache
def reply_examples() -> dict[type, object]:
    return {type(reply): reply for replies in example_replies.run() for reply in replies}
