"""A field added to something stored reaches no client until it is listed."""

import json
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Annotated, Literal, get_args, get_type_hints

from pydantic import Field, TypeAdapter

from mastermind.allowlist import Allowlisted
from mastermind.room.events import GuessAnswered, RoomClosed
from mastermind.room.state import Owed, Verdict
from mastermind.stored import Format
from rooms import projection
from tests.support.table import Table


@dataclass(frozen=True)
class LaterOwed(Owed):
    reminder: str = "private"


@dataclass(frozen=True)
class LaterAnswer(GuessAnswered):
    address: str = "private"
    hidden_step: LaterOwed | None = None
    shown_step: LaterOwed | None = None
    type: Literal["later"] = "later"

    SENT = ["shown_step"]


def dataclasses_in(kind):
    if is_dataclass(kind):
        yield kind
        hints = get_type_hints(kind)
        parts = [hints[field.name] for field in fields(kind)]
    else:
        parts = get_args(kind)
    for part in parts:
        yield from dataclasses_in(part)


def test_all_that_is_sent_is_a_view_or_lists_its_fields():
    sent = {*dataclasses_in(projection.RoomView), *dataclasses_in(projection.SentEvent)}
    stored = {kind for kind in sent if kind.__module__ != projection.__name__}
    assert {Verdict, GuessAnswered} < stored
    for kind in stored:
        assert issubclass(kind, Allowlisted), kind
        assert set(kind.sent_fields()) <= {field.name for field in fields(kind)}, kind


def test_an_unlisted_field_is_stored_but_is_in_no_frame_or_schema():
    table = Table.started()
    table.miss(1)
    step = LaterOwed(**vars(table.state.owed[0]))
    event = replace(LaterAnswer(**vars(table.events[-1])), type="later", hidden_step=step, shown_step=step)
    shape = TypeAdapter(Annotated[LaterAnswer | RoomClosed, Field(discriminator="type")])

    frame = json.loads(shape.dump_json(event, warnings="error"))
    released = table.transcript()["events"][-1]
    assert frame == released | {"type": "later", "shown_step": released["owed"][0]}
    schema = json.dumps(shape.json_schema(mode="serialization"))
    assert [name for name in ("address", "reminder", "hidden_step", "shown_step") if name in schema] == [
        "shown_step"
    ]

    stored, changed = Format(shape), replace(event, address="elsewhere")
    assert stored.load(stored.dump(changed)) == changed
