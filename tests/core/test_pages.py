"""Link previews, the files for app links, and the version."""

import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from mastermind import __version__
from tests.support.server import ROOT, mastermind


def preview(page):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page.text))


def test_an_invitation_has_a_preview_that_tells_nothing_of_its_room(http, new_player, settings):
    settings.PUBLIC_URL = "http://play.example.com"
    room = new_player("Ada Lovelace").post("/rooms")
    page = http.get(f"/join/{room['code']}")
    tags = preview(page)
    assert "invited" in tags["title"]
    assert tags["url"] == room["invite_url"]
    assert (ROOT / "core" / tags["image"].removeprefix("http://play.example.com/")).is_file()
    assert page.text.replace(room["code"], "AAAAAA") == http.get("/join/AAAAAA").text
    assert "Ada" not in page.text
    assert preview(http.get("/"))["title"] == "Mastermind"


@pytest.mark.parametrize("tail", ["/", ".", ")", "/.", "?fbclid=abc"])
def test_an_invitation_opens_with_what_a_chat_adds_to_it(http, tail):
    assert "invited" in preview(http.get(f"/join/BCDFGH{tail}"))["title"]


def test_a_typed_path_stays_text_in_the_preview(http):
    assert preview(http.get('/join/"><b>'))["url"] == "http://testserver/join/%22%3E%3Cb%3E"


@pytest.fixture
def folder(tmp_path, settings):
    settings.WELL_KNOWN_DIR = tmp_path / "well-known"
    settings.WELL_KNOWN_DIR.mkdir()
    return settings.WELL_KNOWN_DIR


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("apple-app-site-association", "application/json"),
        ("assetlinks.json", "application/json"),
        ("proofs/a1", "text/plain"),
    ],
)
def test_a_well_known_file_is_served_as_it_is(http, folder, name, media_type):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(b'{"applinks": {}}')
    reply = http.get(f"/.well-known/{name}")
    assert (reply.status_code, reply.headers["Content-Type"]) == (200, media_type)
    assert reply.content == b'{"applinks": {}}'


def test_nothing_else_is_served(http, folder, settings):
    private = folder.parent / "private"
    for file in (private, folder / ".env", folder / "public"):
        file.write_text("text")
    (folder / "inner").mkdir()
    (folder / "link").symlink_to(private)
    (folder / "loop").symlink_to(folder / "loop")
    for name in ("", "inner", "gone", ".env", "link", "loop", "%2e%2e/private", private, "a%00", "a" * 300):
        assert http.get(f"/.well-known/{name}").status_code == 404, name
    assert http.get("/.well-known/public").status_code == 200
    settings.WELL_KNOWN_DIR = None
    assert http.get("/.well-known/public").status_code == 404


def test_a_missing_folder_stops_the_start(monkeypatch, tmp_path):
    monkeypatch.setenv("MASTERMIND_WELL_KNOWN_DIR", str(tmp_path / "gone"))
    with pytest.raises(ImproperlyConfigured, match="Set MASTERMIND_WELL_KNOWN_DIR"):
        environment.folder("MASTERMIND_WELL_KNOWN_DIR")


def test_the_version_is_ours_and_needs_no_settings():
    assert mastermind("--version", DATABASE_URL="nonsense").stdout == f"mastermind {__version__}\n"
