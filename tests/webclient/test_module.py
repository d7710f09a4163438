"""The JavaScript module's own tests, which are written for Node's test runner."""

import re
from pathlib import Path

import pytest

from tests.webclient.node import run_node

SUITES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("suite", SUITES, ids=lambda path: path.name)
def test_suite_passes(suite, server):
    report = run_node("--test-reporter=tap", suite, server=server)
    assert re.search(r"^# pass [1-9]", report, re.MULTILINE), report
