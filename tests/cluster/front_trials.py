"""What must hold behind either proxy."""

from tests.cluster.cluster import faults_at_the_end, unless_stalled
from tests.cluster.drill import FAULT_SECONDS, GAMES, Drill
from tests.support.clients import Player, started_game


def lose_the_front(deployment, fault):
    with deployment() as site, Drill(site) as drill:
        with fault(site):
            drill.hold()
        assert [room["verdict"] for room in drill.finish()] == [None] * GAMES
        assert min(drill.seconds_given_back()) >= FAULT_SECONDS
        require_clocks_to_run(site)
        assert "/healthz" not in site.logs()
        assert "Traceback" not in site.logs()


def require_clocks_to_run(site):
    with site.http() as http:
        host, guest = Player(http), Player(http)
        faults = unless_stalled(
            lambda: faults_at_the_end(guest, started_game(host, guest, mode="match", turn_seconds=5))
        )
    assert faults == [("host", "timeout")]
