import asyncio
from contextlib import ExitStack

import pytest

from core.sockets import admission


class Handshake:
    def __init__(self, name, log):
        self.name, self.log = name, log

    def admit(self):
        self.log.append(f"{self.name} in")

    def reject(self):
        self.log.append(f"{self.name} away")


@pytest.fixture
def queue():
    return admission.Admission()


@pytest.fixture
def in_hand(queue):
    """As many hellos in hand as are allowed."""
    with ExitStack() as answers:
        for _ in range(admission.MOST_ANSWERING):
            answers.enter_context(queue.answering_hello())
        yield answers


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


def test_sockets_wait_for_the_hellos_in_hand_and_nobody_jumps_the_queue(queue, in_hand):
    async def arrive():
        log = []
        queue.add(Handshake("first", log))
        await asyncio.sleep(0.02)
        assert log == []
        in_hand.close()
        queue.add(Handshake("second", log))
        await until(lambda: len(log) == 2)
        queue.add(Handshake("third", log))
        return log

    assert asyncio.run(arrive()) == ["first in", "second in", "third in"]


def test_a_socket_that_has_waited_too_long_is_turned_away(queue, in_hand, monkeypatch):
    monkeypatch.setattr(admission, "_LONGEST_WAIT_SECONDS", 0.01)

    async def arrive():
        log = []
        queue.add(Handshake("late", log))
        await until(lambda: log)
        return log

    assert asyncio.run(arrive()) == ["late away"]


def test_sockets_wait_for_hellos_on_their_way_but_not_for_those_that_never_come(queue, monkeypatch):
    monkeypatch.setattr(admission, "_EXPECTED_SECONDS", 3600)
    monkeypatch.setattr(admission, "_LONGEST_WAIT_SECONDS", 3600)

    async def arrive():
        log = []
        for number in range(admission.MOST_EXPECTED + 2):
            queue.add(Handshake(number, log))
        await asyncio.sleep(0.02)
        assert len(log) == admission.MOST_EXPECTED
        with queue.answering_hello():
            await until(lambda: len(log) > admission.MOST_EXPECTED)
        assert len(log) == admission.MOST_EXPECTED + 1
        monkeypatch.setattr(admission, "_EXPECTED_SECONDS", 0)
        await until(lambda: len(log) == admission.MOST_EXPECTED + 2)
        return log

    assert asyncio.run(arrive()) == [f"{number} in" for number in range(admission.MOST_EXPECTED + 2)]
