from functools import partial

import pytest

from tests.browser.chromium import chromium
from tests.browser.web_phone import in_lobby


@pytest.fixture(scope="module")
def browser():
    """Module-scoped: while Playwright runs, its event loop makes Django refuse queries in this thread."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def lobby(browser, server, live_player):
    """Opens a game with the given settings, in which a phone waits for the start."""
    return partial(in_lobby, browser, server, live_player)
