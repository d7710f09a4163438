"""Looks at a screen in every shape. WEB_SCREENSHOTS names a folder for pictures of each."""

import os
from functools import cache
from pathlib import Path

from playwright.sync_api import expect

_FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
_WHOLE_HEIGHT = """() => Math.max(
    innerHeight, (document.querySelector("dialog[open]") ?? document.documentElement).scrollHeight
)"""

# Width, height, the browser's font size, and the theme. A test goes on in the last.
SHAPES = {
    "320": (320, 568, 16, "light"),
    "320-large": (320, 568, 32, "dark"),
    "360-large": (360, 740, 32, "light"),
    "desktop": (1280, 800, 16, "light"),
    "desktop-large": (1280, 800, 32, "dark"),
    "360": (360, 640, 16, "dark"),
}
SIDEWAYS = {
    "568-sideways": (568, 260, 16, "dark"),
    "667-sideways-large": (667, 330, 24, "light"),
    "592-sideways": (592, 300, 16, "light"),
    "740-sideways-large": (740, 340, 24, "dark"),
}


def reshape(page, shape):
    width, height, font, theme = (SHAPES | SIDEWAYS)[shape]
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=theme)
    _session_of(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    page.wait_for_function(f"() => getComputedStyle(document.documentElement).fontSize === '{font}px'")


@cache
def _session_of(page):
    return page.context.new_cdp_session(page)


def take_picture(page, name):
    if folder := os.environ.get("WEB_SCREENSHOTS"):
        # Not `full_page`, which puts the font size back.
        page.set_viewport_size(page.viewport_size | {"height": page.evaluate(_WHOLE_HEIGHT)})
        page.screenshot(path=Path(folder) / f"{name}.png")


class Inspector:
    """Gathers the faults of many screens, so that one run reports them all."""

    def __init__(self):
        self.faults = []

    def look(self, visitor, name, shapes=SHAPES):
        for shape in shapes:
            reshape(visitor.page, shape)
            self.faults += [f"{name} at {shape}: {fault}" for fault in visitor.page.evaluate(_FIND_FAULTS)]
            take_picture(visitor.page, f"{name}@{shape}")

    def look_at_dialog(self, visitor, name):
        expect(dialog := visitor.page.get_by_role("dialog")).to_be_visible()
        self.look(visitor, name)
        visitor.page.keyboard.press("Escape")
        expect(dialog).to_be_hidden()
