import asyncio
import time

from core.server.connections import check_connections


class Protocol:
    error = None

    def check_timeouts(self):
        pass

    def handle_exception(self, error):
        self.error = error


def test_only_connections_whose_client_and_application_have_both_ended_are_dropped():
    async def check():
        running, ended = asyncio.Future(), asyncio.Future()
        ended.set_result(None)
        gone = {"disconnected": time.time()}
        kept = [{}, {"application_instance": running}, {"application_instance": ended}]
        kept.append(gone | {"application_instance": running})
        dropped = [dict(gone), gone | {"application_instance": ended}]
        connections = {Protocol(): details for details in kept + dropped}
        expected = list(connections)[: len(kept)]
        await check_connections(connections)
        assert list(connections) == expected
        assert not running.done()

    asyncio.run(check())


def test_an_application_that_outlives_its_client_for_long_is_stopped():
    async def check():
        stuck = asyncio.Future()
        connections = {Protocol(): {"application_instance": stuck, "disconnected": time.time() - 11}}
        await check_connections(connections)
        assert stuck.cancelled()
        await check_connections(connections)
        assert not connections

    asyncio.run(check())


def test_a_failed_application_is_logged_once_and_its_client_is_told(caplog):
    async def check():
        protocol, failed, error = Protocol(), asyncio.Future(), ValueError("broken")
        failed.set_exception(error)
        connections = {protocol: {"application_instance": failed}}
        for _ in range(2):
            await check_connections(connections)
        assert protocol.error is error
        assert [record.exc_info[1] for record in caplog.records] == [error]

    asyncio.run(check())
