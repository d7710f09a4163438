"""From when a room's requests count. The clock moves only when a request's work moves it."""

import asyncio
from functools import partial

import pytest

from core.callers import Callers
from rooms.timeouts.arrivals import StepLane, arrivals

pytestmark = pytest.mark.django_db(transaction=True)  # A lane's thread looks at its connection.


@pytest.fixture
def run(time):
    """Sends commands together, each as (token, room, seconds that it takes). Gives arrivals and outages."""
    lane, start = StepLane("test", 1, arrivals), time.now
    arrivals.take_report()

    def send(*commands, lookup_seconds=0):
        def find_players(tokens):
            time.advance(lookup_seconds)
            return {token: token.partition("-")[0] for token in tokens}

        async def together():
            callers, loop = Callers(find_players), asyncio.get_running_loop()

            def work(seconds, arrived):
                asyncio.run_coroutine_threadsafe(
                    asyncio.sleep(0), loop
                ).result()  # Lets the rest queue first.
                time.advance(seconds)
                return (arrived - start) / 1000

            sent = (lane.run_for_token(callers, *to, partial(work, seconds)) for *to, seconds in commands)
            return await asyncio.gather(*sent)

        arrived = asyncio.run(together())
        return arrived, {
            code: (since - start) / 1000 for code, since in arrivals.take_report().failed.items()
        }

    return send


def test_commands_from_many_devices_arrive_one_after_another(run):
    assert run(*((f"ann-{n}", "ROOM", 1) for n in range(6))) == ([0, 1, 2, 3, 4, 5], {})


def test_a_wait_behind_the_opponent_is_not_ones_own_doing(run):
    assert run(("ann-1", "ROOM", 1), ("bob-1", "ROOM", 0)) == ([0, 0], {})


def test_only_the_time_that_ones_own_request_was_held_up_is_given_back(run):
    arrived, outages = run(*(("ann-1", "ROOM", seconds) for seconds in (1, 1, 3, 0)))
    assert (arrived, outages) == ([0, 1, 2, 2], {"ROOM": 2})


@pytest.mark.parametrize(("seconds", "outages"), [(1, {}), (3, {"ROOM": 0})])
def test_looking_a_new_token_up_costs_its_player_no_time(run, seconds, outages):
    assert run(("ann-1", "ROOM", 0), lookup_seconds=seconds) == ([0], outages)
