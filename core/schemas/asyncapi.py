from inspect import getdoc
from typing import Any

from core.schemas.examples import request_example
from core.schemas.shapes import Schema, Shapes, name_of
from core.sockets.routes import SOCKET_ROUTES, SocketRoute

_DESCRIPTION = """\
One socket for each room and one for each player, with JSON text frames. Say `hello` first; the server replies
with `welcome`, then sends every event in order, once. Each command gets exactly one `ack` or `error`.

A refusal to connect is an `error` frame and then close code 4000 + its status. After 4429, 4500 or 4503,
reconnect and resume with `after`. Ignore frame types and fields that you do not know.
"""
_TOKEN = {
    "type": "apiKey",
    "in": "user",
    "description": "The `token` of the `hello` frame. No header is read.",
}
_ID = {"type": ["string", "number"], "description": "Your own; the `ack` or `error` repeats it."}


def asyncapi() -> Schema:
    received = [kind for route in SOCKET_ROUTES for kind in route.client_frames.values()]
    shapes = Shapes(received, [kind for route in SOCKET_ROUTES for kind in route.server_frames])
    messages: dict[str, Schema] = {}
    channels: dict[str, Schema] = {}
    operations: dict[str, Schema] = {}
    for route in SOCKET_ROUTES:
        from_client = {name: _client_message(name, route, shapes) for name in route.client_frames}
        from_server = {
            kind.type: _message(kind.type, kind, shapes.reference(kind)) for kind in route.server_frames
        }
        channels[_channel_id(route)] = _channel(route, from_client | from_server, messages)
        receiving, sending = route.operation_ids
        operations[receiving] = _operation("receive", route, list(from_client))
        operations[sending] = _operation("send", route, list(from_server))
    # A command's fields are copied into its frame's schema, so its own schema is left out.
    bodies = {name_of(shapes.reference(kind)) for kind in received}
    schemas = {name: schema for name, schema in shapes.components.items() if name not in bodies}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Mastermind events", "version": "1", "description": _DESCRIPTION},
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {"messages": messages, "schemas": schemas, "securitySchemes": {"token": _TOKEN}},
    }


def _channel_id(route: SocketRoute) -> str:
    # The Modelina code generator names a type after each channel, and `Room` is already a type.
    return f"{route.name}Socket"


def _channel(route: SocketRoute, own: dict[str, Schema], shared: dict[str, Schema]) -> Schema:
    """Describes a socket, and adds its messages to `shared`. A name that clashes gets the socket's prefix."""
    references = {}
    for name, message in own.items():
        key = name if shared.get(name, message) == message else f"{route.name}.{name}"
        shared[key] = message
        references[name] = {"$ref": f"#/components/messages/{key}"}
    parameters = {name: {"description": text} for name, text in route.parameters.items()}
    return {"address": route.address, "parameters": parameters, "messages": references}


def _operation(action: str, route: SocketRoute, names: list[str]) -> Schema:
    messages = [{"$ref": f"#/channels/{_channel_id(route)}/messages/{name}"} for name in names]
    return {
        "action": action,
        "channel": {"$ref": f"#/channels/{_channel_id(route)}"},
        "security": [{"$ref": "#/components/securitySchemes/token"}],
        "messages": messages,
    }


def _message(name: str, kind: Any, payload: Schema) -> Schema:
    return {"name": name, "summary": getdoc(kind), "payload": payload}


def _client_message(name: str, route: SocketRoute, shapes: Shapes) -> Schema:
    kind = route.client_frames[name]
    body = shapes.definition(kind)
    envelope: Schema = {"type": {"type": "string", "const": name}}
    example = {"type": name, **request_example(kind, body)}
    if name not in ("hello", "pong"):
        envelope["id"], example["id"] = _ID, 1
    frame = body | {
        "properties": envelope | body["properties"],
        "required": [*envelope, *body.get("required", ())],
    }
    payload = shapes.add(f"{kind.__name__}Frame", frame)
    return _message(name, kind, payload) | {"examples": [{"payload": example}]}
