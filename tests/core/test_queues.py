import asyncio

import pytest

from core.lanes import Queues
from mastermind.refusal import Refusal


async def queued(queues, key, count):
    """Tasks that have each tried to enter."""
    tasks = [asyncio.create_task(queues.enter(key)) for _ in range(count)]
    await asyncio.sleep(0)
    return tasks


async def entered(tasks):
    await asyncio.sleep(0)
    return [task.done() and not task.cancelled() and not task.exception() for task in tasks]


def test_holders_of_one_key_take_turns_in_order_and_hold_up_no_other_key():
    async def scenario(queues):
        tasks = await queued(queues, "a", 4) + await queued(queues, "b", 1)
        assert await entered(tasks) == [True, True, False, False, True]
        queues.leave("a")
        assert await entered(tasks) == [True, True, True, False, True]

    asyncio.run(scenario(Queues(concurrency=2)))


def test_one_more_than_may_wait_is_refused():
    async def scenario(queues):
        tasks = await queued(queues, "a", 3)
        with pytest.raises(Refusal) as refused:
            await queues.enter("a")
        assert refused.value.code == "rate_limited"
        assert await entered(tasks) == [True, False, False]

    asyncio.run(scenario(Queues(concurrency=1, longest=2)))


@pytest.mark.parametrize("handed_over", [False, True])
def test_a_turn_passes_over_one_who_gave_up(handed_over):
    async def scenario(queues):
        _, quitter, last = await queued(queues, "a", 3)
        if handed_over:
            queues.leave("a")
        quitter.cancel()
        if not handed_over:
            queues.leave("a")
        await asyncio.sleep(0)
        assert await entered([quitter, last]) == [False, True]

    asyncio.run(scenario(Queues(concurrency=1)))


def test_a_time_out_fails_those_who_wait_and_leaves_the_key_usable():
    async def scenario(queues):
        _, waiter = await queued(queues, "a", 2)
        queues.time_out("a")
        with pytest.raises(TimeoutError):
            await waiter
        queues.leave("a")
        assert await entered(await queued(queues, "a", 2)) == [True, False]

    asyncio.run(scenario(Queues(concurrency=1)))
