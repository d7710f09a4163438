import pytest

from tests.support.clients import Player, http_client, started_game
from tests.support.services import wait_until
from tests.support.table import discrepancy


@pytest.mark.slow  # An outage leaves a minute to reconnect.
def test_deadlines_and_bots_survive_a_restart(new_server):
    server = new_server().start()
    with http_client(server.url) as http:
        host = Player(http)
        stalled = started_game(host, Player(http), mode="match", turn_seconds=5)
        race = host.do(host.do(host.post("/rooms"), "bot", level="medium"), "start")
        server.kill()
        server.start()
        assert wait_until(lambda: host.see(stalled)["verdict"], seconds=90, pause=0.5)["reason"] == "timeout"
        assert wait_until(lambda: host.see(race)["boards"][1]["guesses"], pause=0.5)
        assert discrepancy(host.transcript(stalled)) is discrepancy(host.transcript(race)) is None
