import json

import pytest
from jsonschema_rs import ValidationError

from tests.support.contract import check_frame, document, validator
from tests.support.server import ROOT


@pytest.mark.parametrize("name", ["openapi", "asyncapi"])
def test_the_committed_document_is_the_one_served(http, name):
    committed = json.loads((ROOT / "docs" / f"{name}.json").read_text())
    assert http.get(f"/api/v1/{name}.json").json() == committed, "Run `make schemas`."


def test_the_openapi_document_is_valid():
    import schemathesis  # Here, or every worker would spend a second on it.

    assert schemathesis.openapi.from_path(ROOT / "docs" / "openapi.json").validate() is None


def test_every_example_fits_its_schema():
    examples = [
        ("openapi", content["schema"], content["example"])
        for path in document("openapi")["paths"].values()
        for operation in path.values()
        for part in (operation.get("requestBody", {}), *operation["responses"].values())
        for content in part.get("content", {}).values()
        if "example" in content
    ]
    messages = document("asyncapi")["components"]["messages"].values()
    examples += [("asyncapi", m["payload"], e["payload"]) for m in messages for e in m.get("examples", ())]
    assert len(examples) > 200
    for name, schema, example in examples:
        validator(name, schema).validate(example)


@pytest.mark.parametrize("change", [{"secret": 1}, {"nonce": 7}, {"server_time": "2026-01-31T18:30:00Z"}])
def test_the_check_on_frames_can_fail(change):
    ping = {"type": "ping", "nonce": "a", "server_time": "2026-01-31T18:30:00.000Z"}
    check_frame(ping)
    with pytest.raises(ValidationError):
        check_frame(ping | change)
