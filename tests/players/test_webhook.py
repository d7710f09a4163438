from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from mastermind.instants import DAY
from players.actions import outbox
from players.models import Notification
from tests.cluster.cluster import metric
from tests.players.receiver import SECRET, Receiver
from tests.support.clients import Player, http_client, ok, started_game
from tests.support.services import spare_port, wait_until


@pytest.fixture
def receiver():
    with closing(Receiver()) as made:
        yield made


@pytest.fixture
def queued(settings, time, host, guest):
    """One notification for the host is in the outbox."""
    settings.WEBHOOK_URL = "http://127.0.0.1/never-posted"
    guest.do(host.post("/rooms"), "join")


def set_push_token(player, token):
    (current,) = (device for device in player.get("/me/devices")["results"] if device["current"])
    ok(player.request("PATCH", f"/me/devices/{current['id']}", json={"push_token": token}))


@pytest.mark.slow
def test_nothing_is_lost_to_a_receiver_that_refuses_and_hangs_across_a_restart(new_server, receiver):
    server = new_server(MASTERMIND_METRICS_PORT=spare_port(), **receiver.settings).start()
    with http_client(server.url) as http:
        host, guest = Player(http), Player(http)
        set_push_token(host, "apns:secret-1")
        receiver.answer = 307
        room = started_game(host, guest)
        wait_until(lambda: len(receiver.answered(307)) == 2)
        receiver.answer = "hang"
        wait_until(lambda: len(receiver.answered("hang")) == 2)
        assert guest.do(room, "resign")["status"] == "finished"
        assert metric(server, "mastermind_webhook_backlog") == 3
        assert server.stop() == 0
        assert not [word for word in ("Traceback", "apns:secret-1", SECRET) if word in server.log]

        receiver.answer = 204
        server.start()
        wait_until(lambda: metric(server, "mastermind_webhook_backlog") == 0)
        stored = [(p, each) for p in (host, guest) for each in p.get("/me/notifications")["notifications"]]
    delivered = receiver.answered(204)
    assert (len(delivered), receiver.paths) == (3, {"/hook"})
    assert receiver.answered(307).items() <= delivered.items()
    for player, notification in stored:
        tokens = ["apns:secret-1"] if player is host else []
        data = {"player": player.id, "push_tokens": tokens, "notification": notification}
        assert {
            "type": notification["type"],
            "timestamp": notification["at"],
            "data": data,
        } in delivered.values()


@pytest.mark.slow
@pytest.mark.parametrize("killed", [False, True], ids=["timed out", "killed"])
def test_a_post_that_hangs_is_made_again(new_server, receiver, killed):
    receiver.answer = "hang"
    server = new_server(**receiver.settings).start()
    with http_client(server.url) as http:
        Player(http).do(Player(http).post("/rooms"), "join")
    hung = wait_until(lambda: receiver.answered("hang"))
    receiver.answer = 200
    if killed:
        server.kill()
        server.start()
    assert wait_until(lambda: receiver.answered(200), seconds=60) == hung


@pytest.mark.usefixtures("queued")
def test_pauses_grow_and_end_after_a_day(time):
    began, pauses = time.now, []
    while Notification.objects.get().send_at:
        (delivery,) = outbox.take(5)
        assert outbox.take(5) == []
        outbox.settle([(delivery, retry_at := delivery.retry_at(time.now))])
        if retry_at:
            pauses.append(retry_at - time.now)
            time.now = retry_at
    assert pauses[:10] == sorted(pauses[:10])
    assert (pauses[0] <= 1000, max(pauses) <= 900_000, len(pauses) < 150) == (True, True, True)
    assert DAY <= time.now - began <= DAY + 900_000


@pytest.mark.usefixtures("queued")
def test_a_late_failure_does_not_undo_anothers_success(time):
    (stalled,) = outbox.take(1)
    time.advance(15)
    (again,) = outbox.take(1)
    outbox.settle([(again, None)])
    outbox.settle([(stalled, time.now)])
    assert outbox.take(1) == []


@pytest.mark.usefixtures("queued")
def test_push_tokens_are_those_of_todays_devices(host):
    same, removed = host.another_device(), host.another_device()
    for device, token in ((host, "kept"), (same, "kept"), (removed, "gone")):
        set_push_token(device, token)
    host.request("DELETE", f"/me/devices/{removed.device['id']}")
    assert outbox.take(1)[0].data.push_tokens == ["kept"]


@pytest.mark.parametrize(
    ("url", "secret", "to_set"),
    [
        ("", SECRET, "URL"),
        ("me:hunter2@127.0.0.1/hook", SECRET, "URL"),
        ("http://127.0.0.1/hook", "", "SECRET"),
        ("http://127.0.0.1/hook", "hunter2", "SECRET"),
        ("http://127.0.0.1/hook", "whsec_hunter2", "SECRET"),
        ("http://127.0.0.1/hook", "whsec_hunter2 is not base64, however long it is", "SECRET"),
    ],
)
def test_a_half_made_webhook_says_what_to_set(monkeypatch, url, secret, to_set):
    monkeypatch.setenv("MASTERMIND_WEBHOOK_URL", url)
    monkeypatch.setenv("MASTERMIND_WEBHOOK_SECRET", secret)
    with pytest.raises(ImproperlyConfigured, match=f"Set MASTERMIND_WEBHOOK_{to_set}") as raised:
        environment.webhook()
    assert "hunter2" not in str(raised.value)
