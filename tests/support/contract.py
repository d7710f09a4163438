"""Holds every reply and frame in the tests against the committed schemas."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from tests.support.server import ROOT

_TIME = r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"


def _tighten(node):
    # The published schemas leave room for new fields. The server's own replies get none.
    if "properties" in node and node.get("type") == "object":
        node.setdefault("additionalProperties", False)
    if node.get("format") == "date-time":
        node["pattern"] = _TIME
    return node


@cache
def document(name):
    return json.loads((ROOT / "docs" / f"{name}.json").read_text(), object_hook=_tighten)


def validator(name, schema):
    return _compiled(name, json.dumps(schema))


@cache
def _compiled(name, schema_text):
    return Draft202012Validator(json.loads(schema_text) | {"components": document(name)["components"]})


def check_reply(response):
    path = response.request.url.path.rstrip("/")
    routes = document("openapi")["paths"]
    route = next((r for r in routes if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", r), path)), None)
    operation = routes.get(route, {}).get(response.request.method.lower())
    if operation is None:
        if path.startswith("/api") and response.is_error:
            assert response.headers["content-type"] == "application/problem+json"
            validator("openapi", {"$ref": "#/components/schemas/Problem"}).validate(response.json())
        return
    described = operation["responses"][str(response.status_code)]
    for name, header in described.get("headers", {}).items():
        assert name in response.headers or not header["required"]
    if response.is_error:
        assert response.json()["code"] in described["x-error-codes"]
    if "content" in described:
        media_type = response.headers["content-type"].partition(";")[0]
        body = response.json() if media_type.endswith("json") else response.text
        validator("openapi", described["content"][media_type]["schema"]).validate(body)
    else:
        assert not response.content


def check_frame(frame, channel="room"):
    reference = document("asyncapi")["channels"][f"{channel}Socket"]["messages"][frame["type"]]["$ref"]
    payload = document("asyncapi")["components"]["messages"][reference.rpartition("/")[2]]["payload"]
    validator("asyncapi", payload).validate(frame)
