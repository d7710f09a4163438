import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.web_phone import in_lobby

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    """Module-scoped: while Playwright runs, its event loop makes Django refuse queries in this thread."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Install Chromium, or set CHROMIUM to its path."
        )
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield launched
        launched.close()


@pytest.fixture
def lobby(browser, server, live_player):
    """Opens a game with the given settings, in which a phone waits for the start."""
    return partial(in_lobby, browser, server, live_player)
