import re
from collections.abc import Iterator
from http import HTTPStatus
from itertools import groupby

from config.schemas.examples import reply_examples, request_example
from config.schemas.routes import API_BASE, ROUTES, path_parameter
from config.schemas.shapes import Schema, Shapes
from games.api.endpoint import Operation
from games.api.problems import MEDIA_TYPE, STATUS, Problem, as_problem
from mastermind.refusal import Code, Refusal

_DESCRIPTION = """\
Solo stages, live races and the board game.

Start with `POST /players`, and give its token to **Authorize**. Every step names its place, so a request
whose reply was lost is safe to send again. Live events are described in `/api/v1/asyncapi.json`.
"""
_MEANINGS: dict[Code, str] = {
    "invalid_request": "Bad JSON, or a field of the wrong name, type or range.",
    "invalid_pegs": "The wrong number of pegs, an unknown colour, or a row that the rules forbid.",
    "hint_locked": "The guess does not keep the hint's colour in its hole.",
    "unauthenticated": "The token is missing or belongs to no player.",
    "not_seated": "A spectator cannot do this.",
    "not_host": "Only the host can do this.",
    "banned": "Staff have banned this player.",
    "not_found": "There is no such thing, or it is another player's.",
    "room_full": "Both seats are taken.",
    "no_opponent": "The guest's seat is empty.",
    "wrong_status": "The room or run is not in a state for this.",
    "not_owed": "This step is not yours now.",
    "too_early": "The countdown is still running.",
    "conflict": "A retry differs from what was recorded, or a number is beyond the next one.",
    "too_large": "The body is over 16 KB.",
    "unsupported_media_type": "The body is not JSON.",
    "rate_limited": "Too many requests. Wait for `Retry-After` seconds.",
    "server_error": "The server failed.",
    "unavailable": "The database is not answering. Send the request again after `Retry-After` seconds.",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same key from the same player gives the same result, so a retry makes no second one.",
    "schema": {"type": "string"},
}


def operations() -> Iterator[tuple[str, str, Operation]]:
    for route, endpoint in ROUTES.items():
        for method in endpoint.http_method_names:
            if handler := getattr(endpoint, method, None):
                yield route, method, handler.operation


def openapi() -> Schema:
    listed = list(operations())
    bodies = [operation.body for *_, operation in listed if operation.body]
    shapes = Shapes(bodies, [Problem, *(operation.reply for *_, operation in listed if operation.reply)])
    paths: dict[str, Schema] = {}
    for route, method, operation in listed:
        paths.setdefault(API_BASE + route, {})[method] = _describe(route, operation, shapes)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Mastermind", "version": "1", "description": _DESCRIPTION},
        "paths": paths,
        "components": {
            "schemas": shapes.components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _describe(route: str, operation: Operation, shapes: Shapes) -> Schema:
    described: Schema = {
        "operationId": operation.name,
        "summary": operation.summary,
        "tags": [route.split("/")[1].replace("me", "players")],
        "security": [] if ROUTES[route].public else [{"token": []}],
        "parameters": list(_parameters(route, operation)),
        "responses": {
            str(operation.status): _success(operation, shapes),
            **_failures(route, operation, shapes),
        },
    }
    if operation.body:
        example = request_example(operation.body, shapes.definition(operation.body))
        content = {"schema": shapes.reference(operation.body), "example": example}
        needed = "required" in shapes.definition(operation.body)
        described["requestBody"] = {"required": needed, "content": {"application/json": content}}
    return described


def _parameters(route: str, operation: Operation) -> Iterator[Schema]:
    for name in re.findall(r"\{(\w+)\}", route):
        yield {"name": name, "in": "path", "required": True, **vars(path_parameter(name))}
    fields = (
        Shapes([operation.query], []).definition(operation.query)["properties"] if operation.query else {}
    )
    for name, field in fields.items():
        description = field.pop("description")
        # A query cannot say null: an optional parameter is left out.
        yield {
            "name": name,
            "in": "query",
            "description": description,
            "schema": field.get("anyOf", [field])[0],
        }
    if operation.idempotency_key:
        yield _IDEMPOTENCY_KEY


def _success(operation: Operation, shapes: Shapes) -> Schema:
    response: Schema = {"description": HTTPStatus(operation.status).phrase}
    if operation.reply:
        content = {"schema": shapes.reference(operation.reply)}
        if example := reply_examples().get(operation.reply):
            content["example"] = operation.reply_shape.dump_python(example, mode="json")
        response["content"] = {"application/json": content}
    return response


def _failures(route: str, operation: Operation, shapes: Shapes) -> Schema:
    codes: set[Code] = {"invalid_request", "too_large", "rate_limited", "server_error", "unavailable"}
    codes.update(operation.refusals)
    if not ROUTES[route].public:
        codes.update(("unauthenticated", "banned"))
    if "{" in route:
        codes.add("not_found")
    if operation.body:
        codes.add("unsupported_media_type")
    ordered = (code for code in STATUS if code in codes)
    return {str(status): _failure(list(group), shapes) for status, group in groupby(ordered, STATUS.get)}


def _failure(codes: list[Code], shapes: Shapes) -> Schema:
    schema = {"allOf": [shapes.reference(Problem), {"properties": {"code": {"enum": codes}}}]}
    example = as_problem(Refusal(codes[0], _MEANINGS[codes[0]]))
    response: Schema = {
        "description": "\n".join(f"- `{code}`: {_MEANINGS[code]}" for code in codes),
        "content": {MEDIA_TYPE: {"schema": schema, "example": example}},
    }
    if codes[0] in ("rate_limited", "unavailable"):
        response["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
    return response
