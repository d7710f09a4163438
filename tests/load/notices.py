"""What other processes' traffic costs a process: if every notice were broadcast, and as notices are sent."""

import asyncio
import time
from uuid import uuid4

import orjson
from channels_redis.pubsub import RedisPubSubChannelLayer

from tests.load.client import Http, Race

_MESSAGES = 20_000
_PER_SECOND = 2000
_GROUP = "notices.v2"


async def measure(stack):
    race = await Race.start(Http(stack.server.port))
    await race.play()
    events = (await race.http.api("GET", f"/rooms/{race.code}/events", race.tokens[0]))["events"]
    frame = orjson.dumps(next(event for event in events if event["type"] == "guess.answered")).decode()
    notice = {"kind": "update", "code": "BBBBBB", "seq": 9, "frames": [frame], "in_play": True}
    message = {"type": "notices", "from": "another", "all": [notice | {"seated": [str(uuid4())] * 2}]}
    layer = RedisPubSubChannelLayer([stack.redis.url], prefix="mastermind.postgres.")
    for name, group in (("sent to another process", f"{_GROUP}.{uuid4().hex}"), ("broadcast", _GROUP)):
        before, started = stack.processor_seconds()["server"], time.monotonic()
        for number in range(_MESSAGES):
            await layer.group_send(group, message)
            await asyncio.sleep(started + number / _PER_SECOND - time.monotonic())
        spent = stack.processor_seconds()["server"] - before
        print(f"{name}: {1e6 * spent / _MESSAGES:.0f} microseconds a notice, idling included")
    await layer.flush()
    await race.close()
