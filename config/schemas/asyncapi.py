from inspect import getdoc
from typing import Any, get_args

from config.schemas.examples import request_example
from config.schemas.routes import path_parameter
from config.schemas.shapes import Schema, Shapes
from mastermind.room.commands import PLAYER_COMMANDS
from rooms.live.frames import CLIENT_FRAMES, ServerFrame
from rooms.projection import SentEvent

_DESCRIPTION = """\
One socket for each room, with JSON text frames. Say `hello` first; the server replies with `welcome`, then
sends every event in order, once. Each command gets exactly one `ack` or `error`.

A refusal to connect is an `error` frame and then close code 4000 + its status. After 4429, 4500 or 4503,
reconnect and resume with `after`. Ignore frame types and fields that you do not know.
"""
_ID = {"type": ["string", "number"], "description": "Your own; the `ack` or `error` repeats it."}


def asyncapi() -> Schema:
    sent = {kind.type: kind for kind in (*get_args(ServerFrame), *get_args(get_args(SentEvent)[0]))}
    shapes = Shapes(list(CLIENT_FRAMES.values()), list(sent.values()))
    messages = {name: _client_message(name, kind, shapes) for name, kind in CLIENT_FRAMES.items()}
    messages |= {name: _message(name, kind, shapes.reference(kind)) for name, kind in sent.items()}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Mastermind events", "version": "1", "description": _DESCRIPTION},
        "defaultContentType": "application/json",
        "channels": {
            "room": {
                "address": "/ws/v1/rooms/{code}",
                "parameters": {"code": {"description": path_parameter("code").description}},
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
            }
        },
        "operations": {
            "fromClient": _operation("receive", list(CLIENT_FRAMES)),
            "fromServer": _operation("send", list(sent)),
        },
        "components": {"messages": messages, "schemas": shapes.components},
    }


def _operation(action: str, names: list[str]) -> Schema:
    messages = [{"$ref": f"#/channels/room/messages/{name}"} for name in names]
    return {"action": action, "channel": {"$ref": "#/channels/room"}, "messages": messages}


def _message(name: str, kind: Any, payload: Schema) -> Schema:
    return {"name": name, "summary": getdoc(kind), "payload": payload}


def _client_message(name: str, kind: Any, shapes: Shapes) -> Schema:
    body = shapes.definition(kind)
    envelope: Schema = {"type": {"type": "string", "const": name}}
    example = {"type": name, **request_example(kind, body)}
    if name in PLAYER_COMMANDS:
        envelope["id"], example["id"] = _ID, 1
    payload = body | {
        "properties": envelope | body["properties"],
        "required": [*envelope, *body.get("required", ())],
    }
    return _message(name, kind, payload) | {"examples": [{"payload": example}]}
