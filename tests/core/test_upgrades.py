import asyncio
from contextlib import ExitStack

import pytest

from core.server import upgrades
from core.sockets import hellos


class Knock:
    def __init__(self, name, log):
        self.name, self.log = name, log

    def let_in(self):
        self.log.append(f"{self.name} in")

    def turn_away(self):
        self.log.append(f"{self.name} away")


@pytest.fixture(autouse=True)
def own_hellos(monkeypatch):
    monkeypatch.setattr(upgrades, "hellos", hellos.Hellos())


@pytest.fixture
def in_hand(own_hellos):
    """As many hellos in hand as are allowed."""
    with ExitStack() as answers:
        for _ in range(hellos.MOST_IN_HAND):
            answers.enter_context(upgrades.hellos.answering())
        yield answers


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


def test_sockets_wait_for_the_hellos_in_hand_and_nobody_jumps_the_queue(in_hand):
    async def arrive():
        queue, log = upgrades.UpgradeQueue(), []
        queue.add(Knock("first", log))
        await asyncio.sleep(0.02)
        assert log == []
        in_hand.close()
        queue.add(Knock("second", log))
        await until(lambda: len(log) == 2)
        queue.add(Knock("third", log))
        return log

    assert asyncio.run(arrive()) == ["first in", "second in", "third in"]


def test_a_socket_that_has_waited_too_long_is_turned_away(in_hand, monkeypatch):
    monkeypatch.setattr(upgrades, "_LONGEST_WAIT_SECONDS", 0.01)

    async def arrive():
        log = []
        upgrades.UpgradeQueue().add(Knock("late", log))
        await until(lambda: log)
        return log

    assert asyncio.run(arrive()) == ["late away"]


def test_sockets_wait_for_hellos_on_their_way_but_not_for_those_that_never_come(monkeypatch):
    monkeypatch.setattr(hellos, "_EXPECTED_SECONDS", 3600)
    monkeypatch.setattr(upgrades, "_LONGEST_WAIT_SECONDS", 3600)

    async def arrive():
        queue, log = upgrades.UpgradeQueue(), []
        for number in range(hellos.MOST_EXPECTED + 2):
            queue.add(Knock(number, log))
        await asyncio.sleep(0.02)
        assert len(log) == hellos.MOST_EXPECTED
        with upgrades.hellos.answering():
            await until(lambda: len(log) > hellos.MOST_EXPECTED)
        assert len(log) == hellos.MOST_EXPECTED + 1
        monkeypatch.setattr(hellos, "_EXPECTED_SECONDS", 0)
        await until(lambda: len(log) == hellos.MOST_EXPECTED + 2)
        return log

    assert asyncio.run(arrive()) == [f"{number} in" for number in range(hellos.MOST_EXPECTED + 2)]
