"""The log says why a request got a 503."""

import logging

import pytest
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections

from core import logs
from core.api import problems
from core.refusals import as_refusal, unavailable
from core.sockets.frames import error_frame
from tests.support.clients import refusal


@pytest.fixture
def lines(caplog, monkeypatch):
    """What has been logged, in a minute that no other test has used."""
    monkeypatch.setattr(problems.logger, "filters", [logs.OncePerMinute()])
    return lambda: [record.getMessage() for record in caplog.records]


@pytest.mark.parametrize("path", ["/api/v1/me/devices", "/readyz", "/admin/"])
def test_the_cause_is_logged_once_and_never_sent(http, host, lines, path):
    def fail(*_):
        raise OperationalError("disk I/O error")

    http.cookies["sessionid"] = "a" * 32  # So that the admin asks the database.
    with connections[DEFAULT_DB_ALIAS].execute_wrapper(fail):
        replies = [http.get(path, headers={"Authorization": f"Bearer {host.token}"}) for _ in range(3)]
    assert [refusal(reply) for reply in replies] == [(503, "unavailable")] * 3
    assert "disk I/O" not in replies[0].text
    (line,) = lines()
    assert line.endswith("Cause: OperationalError: disk I/O error")


def test_a_frames_cause_is_logged_without_the_row_that_postgres_quotes(lines):
    try:
        raise OperationalError("deadlock detected\nDETAIL: UPDATE rooms_room SET state = 'a secret'")
    except OperationalError as error:
        error_frame(1, as_refusal(error))
    (line,) = lines()
    assert line.endswith("Cause: OperationalError: deadlock detected")


def test_a_503_that_no_error_caused_is_logged_by_its_reason(lines):
    problems.problem_response(unavailable("No free room code was found."))
    assert lines() == ["Unavailable: No free room code was found."]


def test_a_minute_has_a_bounded_number_of_lines_and_the_next_starts_afresh(monkeypatch):
    once = logs.OncePerMinute()

    def passed_at(second):
        with monkeypatch.context() as patch:
            patch.setattr(logs.time, "monotonic", lambda: second)
            return sum(once.filter(logging.makeLogRecord({"msg": f"cause {n // 2}"})) for n in range(500))

    assert [passed_at(second) for second in (1000, 1059, 1060)] == [50, 0, 50]
