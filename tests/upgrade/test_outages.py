"""Leases and outages keep their rows as they move out of the `rooms` app."""

from uuid import uuid4

from core.outages.models import Front, Outage, Process, ServiceHeartbeat
from rooms.models import OpenSocket, RoomOutage
from tests.support.migrating import stored_at


def test_every_row_is_kept(transactional_db):
    process, room = uuid4(), uuid4()
    with stored_at([("rooms", "0010_live_room_indexes")]) as apps:

        def store(model, **values):
            apps.get_model("rooms", model).objects.create(**values)

        store("Process", id=process, expires_at=9, answered_until=1)
        store("OpenSocket", id=uuid4(), process_id=process, room_id=room, player_id=uuid4())
        store("Pulse", id=1, beat_at=8, last_outage_end=3)
        store("Front", url="https://localhost", worked_at=6, reached_at=7, is_down=True)
        store("Outage", start=2, end=3)
        store("Outage", room_id=room, start=4, end=5)

    assert list(Process.objects.values_list()) == [(process, 9, 1)]
    assert OpenSocket.objects.get().process.id == process
    assert list(ServiceHeartbeat.objects.values_list()) == [(1, 8, 3)]
    assert list(Front.objects.values_list()) == [("https://localhost", 6, 7, True)]
    assert list(Outage.objects.values_list("start", "end")) == [(2, 3)]
    assert list(RoomOutage.objects.values_list("room", "start", "end")) == [(room, 4, 5)]
