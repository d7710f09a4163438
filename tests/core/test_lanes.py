import asyncio
import threading
import time

import pytest

from core.lanes import Lane

pytestmark = pytest.mark.django_db(transaction=True)  # A lane's thread looks at its connection.


def test_an_overloaded_lane_runs_nothing_in_vain():
    lane, ran = Lane("test", 1, timeout=0.3), set()

    def work(number):
        ran.add(number)
        time.sleep(0.02)
        return number

    async def flood():
        jobs = []
        for number in range(150):
            jobs.append(asyncio.ensure_future(lane.run(work, number)))
            await asyncio.sleep(0.004)
        return await asyncio.gather(*jobs, return_exceptions=True)

    answered = {outcome for outcome in asyncio.run(flood()) if not isinstance(outcome, TimeoutError)}
    assert 0 < len(answered) < 150
    assert len(ran - answered) <= 1  # One may begin in the instant in which it is given up.


def test_a_lane_that_is_stuck_does_not_wait_out_its_longest_wait():
    lane, release = Lane("test", 1, timeout=0.05, longest_wait=600), threading.Event()
    with pytest.raises(TimeoutError):
        asyncio.run(lane.run(release.wait, 60))
    release.set()
