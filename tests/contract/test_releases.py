"""A program written against any recorded release keeps working."""

import json
from functools import reduce
from operator import getitem

import pytest

from tests.contract.compatibility import breaks
from tests.contract.record_release import RELEASES, interface_of
from tests.support.server import ROOT

FIRST = RELEASES / "416faf3"
every_release = pytest.mark.parametrize("release", sorted(RELEASES.glob("*/")), ids=lambda path: path.name)


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_bytes())


@every_release
@pytest.mark.parametrize("name", ["openapi", "asyncapi"])
def test_the_schemas_keep_all_that_was_released(release, name):
    assert breaks(read(release, name), read(ROOT / "docs", name)) == []


@every_release
def test_released_commands_flags_and_variables_remain(release):
    def entries(interface):
        commands = interface.pop("commands")
        words = {f"{name} {flag}" for name, flags in commands.items() for flag in ("", *flags)}
        return words | {f"{kind}: {name}" for kind, names in interface.items() for name in names}

    released = entries(read(release, "interface"))
    assert {"prune --dry-run", "verify argument 1", "variables: REDIS_URL"} <= released
    assert released - entries(interface_of(ROOT)) == set()


GONE = object()
ME, GUESS, BOARDS = (
    "paths /api/v1/me get",
    "paths /api/v1/rooms/{code}/guess post",
    "/api/v1/leaderboards/{rules}",
)
SCHEMA, MESSAGE = "components schemas", "components messages"
CONFLICTS = f"{GUESS} responses 409 content application/problem+json schema"


def edited(name, edits):
    """The first release's document, with a new value at each path of keys."""
    document = read(FIRST, name)
    for path, value in edits.items():
        *parents, last = (int(key) if len(key) == 1 else key for key in path.split())
        parent = reduce(getitem, parents, document)
        if value is GONE:
            del parent[last]
        else:
            parent[last] = value
    return document


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (ME, GONE, "GET /api/v1/me is gone"),
        (f"{ME} operationId", "profile", "is no longer called getMe"),
        ("paths /api/v1/rules get security", [{"token": []}], "now needs a token"),
        (f"paths {BOARDS} get parameters 2", GONE, "parameters.query.period is gone"),
        (f"paths {BOARDS} get parameters 2 required", True, "query.period is now required"),
        (f"paths {BOARDS} get parameters 1 schema maximum", 50, "limit has a stricter maximum"),
        ("paths /api/v1/rooms post requestBody required", True, "body is now required"),
        (f"{GUESS} responses 409", GONE, "guess 409 is gone"),
        (f"{GUESS} responses 429 headers", GONE, "has lost the header Retry-After"),
        (f"{GUESS} responses 200 content", GONE, "is no longer application/json"),
        (f"{CONFLICTS} allOf 1 properties code enum 2", GONE, "409.code has lost the value too_early"),
        (f"{SCHEMA} Problem properties code enum 0", GONE, "has lost the value invalid_request"),
        (f"{SCHEMA} Problem properties title", GONE, "404.title is gone"),
        (f"{SCHEMA} Guess properties credit_ms", GONE, "200.boards[].guesses[].credit_ms is gone"),
        (f"{SCHEMA} PersonalBest properties score", GONE, "200.bests[].score is gone"),
        (f"{SCHEMA} Verdict properties reason enum 0", GONE, "verdict.reason has lost the value"),
        (f"{SCHEMA} Profile required 1", GONE, "200.name may now be left out"),
        (f"{SCHEMA} Profile properties name type", ["string", "null"], "200.name may now be null"),
        (f"{SCHEMA} Run properties total type", "string", "200.total is no longer integer"),
        (f"{SCHEMA} Transcript properties events items oneOf 0", GONE, "events[] <room.created> is gone"),
        (f"{SCHEMA} BoardEnded properties cracked", GONE, "<board.ended>.cracked is gone"),
        (f"{SCHEMA} Configure required", ["wager"], "body.wager is now required"),
        (f"{SCHEMA} Lock properties pegs anyOf 1", GONE, "body.pegs is no longer null"),
        (f"{SCHEMA} Complain properties reason enum", ["lag"], "reason now takes only some values"),
    ],
)
def test_a_break_in_the_api_is_found(path, value, complaint):
    assert complaint in "\n".join(breaks(read(FIRST, "openapi"), edited("openapi", {path: value})))


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("channels room address", "/ws/v2/rooms/{code}", "from the client <hello> is gone"),
        ("operations fromClient messages 1", GONE, "from the client <pong> is gone"),
        ("operations fromServer messages 6", GONE, "from the server <room.created> is gone"),
        (f"{MESSAGE} hello payload properties snapshots", GONE, "<hello>.snapshots is gone"),
        (f"{MESSAGE} hello payload required", ["type", "token", "after"], "<hello>.after is now required"),
        (f"{SCHEMA} Error properties code enum 1", GONE, "<error>.code has lost the value invalid_pegs"),
        (f"{SCHEMA} Board properties salt", GONE, "<welcome>.room.boards[].salt is gone"),
    ],
)
def test_a_break_in_the_socket_is_found(path, value, complaint):
    assert complaint in "\n".join(breaks(read(FIRST, "asyncapi"), edited("asyncapi", {path: value})))


def test_additions_and_new_shapes_are_no_break():
    released = read(FIRST, "openapi")
    schemas = released["components"]["schemas"]
    reshaped = {
        "paths /api/v1/queue": {"post": {"operationId": "joinQueue", "responses": {}}},
        f"{SCHEMA} Profile properties ratings": {"type": "object"},
        f"{SCHEMA} Profile required": [*schemas["Profile"]["required"], "ratings"],
        f"{SCHEMA} Configure properties wager": {"type": "integer"},
        # One type for every problem, in a shared reply.
        "components responses": {"No": {"content": {"application/problem+json": {"schema": ref("Problem")}}}},
        f"{GUESS} responses 409": GONE,
        f"{GUESS} responses 4XX": {"$ref": "#/components/responses/No"},
        # A named list of values that has grown.
        f"{SCHEMA} Side": {"oneOf": [{"const": "host"}, {"const": "guest"}, {"const": "referee"}]},
        f"{SCHEMA} Board properties breaker": {"allOf": [ref("Side")]},
        f"{SCHEMA} Room properties you": {"oneOf": [{"type": "null"}, ref("Side")]},
        f"{SCHEMA} Board properties salt": {"type": ["string", "null"]},
        f"{SCHEMA} Lock properties fingerprint": {"type": "string", "nullable": True},
        # A member that extends its union.
        f"{SCHEMA} Event": schemas["Transcript"]["properties"]["events"]["items"],
        f"{SCHEMA} Transcript properties events items": ref("Event"),
        f"{SCHEMA} RoomClosed": {"allOf": [ref("Event"), schemas["RoomClosed"]]},
    }
    assert breaks(released, edited("openapi", reshaped)) == []
