"""The admin in Chromium, on a real server. ADMIN_SCREENSHOTS names a folder for pictures of its pages."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import storage_settings
from tests.rooms.admin.games import disputed_game
from tests.support.clients import started_game
from tests.support.rows import fitting_guess
from tests.support.server import serving

PASSWORD = "a long enough password"
TIMEOUT_MS = 30_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the shared one: these tests read the whole queue."""
    with serving(tmp_path_factory.mktemp("admin"), **storage_settings()) as running:
        running.manage("demo")
        running.add_superuser("referee", PASSWORD)
        yield running


@pytest.fixture
def login_page(browser, server):
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(TIMEOUT_MS)
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on(
        "response", lambda got: "/static/" in got.url and got.status >= 400 and problems.append(got.url)
    )
    page = context.new_page()
    page.goto(f"{server.url}/admin/")
    yield page
    context.close()
    assert not problems


@pytest.fixture
def page(login_page):
    log_in(login_page, "referee", PASSWORD)
    return login_page


def log_in(page, name, password):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    with page.expect_navigation():
        page.get_by_role("button", name="Log in").click()


def follow(page, link):
    with page.expect_navigation():
        link.click()


def go_to(page, section):
    follow(page, page.get_by_role("navigation", name="Sections").get_by_role("link", name=section))


def open_row(page, section, text):
    go_to(page, section)
    follow(page, page.get_by_role("row").filter(has_text=text).get_by_role("link"))


def look(page, name):
    """Nothing may spill sideways, on a laptop or a phone."""
    for label, scheme, width in (("phone", "light", 390), ("dark", "dark", 1280), ("light", "light", 1280)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        if folder := os.environ.get("ADMIN_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{label}.png", full_page=True, animations="disabled")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, label)


def test_from_the_home_page_to_a_proven_lie(page):
    look(page, "home")
    follow(page, page.get_by_role("link", name="3 open disputes"))
    look(page, "queue")
    follow(page, page.locator("#result_list").get_by_role("link").first)

    expect(page.get_by_role("heading", name="Demo Badger wins: Demo Fox lied.")).to_be_visible()
    expect(page.get_by_role("region", name="Dispute")).to_contain_text("The answers stopped making sense.")
    board = page.get_by_role("region", name="Board 1")
    lie = board.get_by_role("row").filter(has_text="false")
    expect(lie.get_by_role("img", name=re.compile(r"\d black, \d white"))).to_have_count(2)
    red = board.locator(".peg.red").first
    expect(red).to_have_text("●")
    expect(red).to_have_css("background-color", "rgb(217, 45, 58)")
    look(page, "false-answer")

    follow(page, page.get_by_role("link", name="Next open dispute"))
    expect(page.get_by_role("region", name="Tie-break")).to_contain_text("The credit decided it")
    look(page, "tie-break")


@pytest.mark.parametrize(
    ("section", "row", "words"),
    [
        ("Rooms", "Demo Magpie", "The revealed code does not match its fingerprint."),
        ("Rooms", "Demo Moth", "Demo Moth missed a deadline on board 2."),
        ("Rooms", "Demo Owl", "Scores: 6, 4"),
        ("Runs", "Demo Marten", "In play"),
    ],
)
def test_the_other_samples(page, section, row, words):
    open_row(page, section, row)
    expect(page.get_by_role("main")).to_contain_text(words)
    look(page, row.lower().replace(" ", "-"))


def test_finding_a_live_game(page, live_player):
    room = started_game(live_player("Lively Newt"), live_player("نیلوفر"))
    page.get_by_label("Find a game").fill("newt")
    follow(page, page.get_by_role("button", name="Search"))
    page.get_by_label("One day").fill(room["server_time"][:10])
    follow(page, page.get_by_role("button", name="Go", exact=True))
    expect(page.locator("#result_list").get_by_role("link")).to_have_text([room["code"]])
    follow(page, page.get_by_role("link", name=room["code"]))
    expect(page.get_by_role("img", name="hidden")).to_have_count(2)
    look(page, "live")
    go_to(page, "Rooms")
    look(page, "rooms")


def test_a_ruling_reaches_the_players_sockets(page, live_player):
    host, guest = live_player("Quick Stoat"), live_player("Sore Vole")
    room = disputed_game(host, guest, "My cat <b>pressed</b> resign.\nHonestly.")
    with host.open_socket(room) as hosts, guest.open_socket(room) as guests:
        open_row(page, "Disputes", room["code"])
        expect(page.get_by_role("region", name="Dispute")).to_contain_text("My cat <b>pressed</b> resign.")
        page.get_by_label("Uphold the dispute").check()
        page.get_by_label("Sore Vole (guest) wins").check()
        page.get_by_label("Note").fill(" ")
        follow(page, page.get_by_role("button", name="Record the ruling"))
        expect(page.get_by_text("A ruling needs a note.")).to_be_in_viewport()
        look(page, "ruling-refused")
        page.get_by_label("Note").fill("The host agrees that it was the cat.")
        follow(page, page.get_by_role("button", name="Record the ruling"))

        for socket in (hosts, guests):
            verdict = socket.until("verdict.amended")["verdict"]
            assert (verdict["winner"], verdict["reason"]) == ("guest", "ruling")
            assert socket.until("dispute.changed")["dispute"] == {"status": "upheld"}
    expect(page.get_by_role("heading", name="Sore Vole wins by a staff ruling.")).to_be_visible()
    expect(page.get_by_role("region", name="Dispute")).to_contain_text("Upheld by referee")
    look(page, "ruled")


def test_a_ban_closes_sockets_and_clears_the_leaderboard_until_it_is_lifted(page, live_player):
    player, onlooker = live_player("Rude Gull"), live_player()
    run = player.post("/runs")
    while run["stage"] == 1:
        guesses = run["stages"][0]["guesses"]
        pegs = fitting_guess("distinct", guesses)
        run = player.post(f"/runs/{run['id']}/guess", stage=1, number=len(guesses) + 1, pegs=pegs)["run"]

    def is_ranked():
        return player.id in [row["player"]["id"] for row in onlooker.get("/leaderboards/distinct")["results"]]

    assert is_ranked()
    room = player.post("/rooms")
    with player.open_socket(room) as first, player.open_socket(room) as second:
        open_row(page, "Players", "Rude Gull")
        follow(page, page.get_by_role("button", name="Ban this player"))
        assert first.dismissal() == second.dismissal() == ("banned", 4403)
    assert not is_ranked()
    expect(page.get_by_role("region", name="Bans")).to_contain_text("Banned. By referee")
    look(page, "banned")

    follow(page, page.get_by_role("button", name="Unban this player"))
    assert is_ranked()
    with player.open_socket(player.post("/rooms")) as socket:  # The ban closed the first lobby.
        assert socket.room["you"] == "host"


def test_from_the_home_page_to_a_reported_player_who_is_reset_and_erased(page, live_player):
    player = live_player("Foul Gannet")
    live_player("Prim Tern").request("POST", f"/players/{player.id}/report", json={"reason": "Just look."})
    page.reload()
    follow(page, page.get_by_role("link", name="2 reported players"))
    expect(page.get_by_role("row").filter(has_text="Demo Moth")).to_contain_text("Demo You All Stink")
    look(page, "reports")
    follow(page, page.get_by_role("link", name="Foul Gannet"))
    expect(page.get_by_role("region", name="Reports")).to_contain_text("Just look.")
    look(page, "reported")

    with page.expect_navigation():
        page.get_by_role("button", name="Reset their name").dblclick()
    expect(page.locator(".messagelist li")).to_have_text(["This player has a new name."])
    expect(page.get_by_role("heading", level=1)).to_contain_text(player.get("/me")["name"])
    follow(page, page.get_by_role("button", name="Erase this player"))
    look(page, "erase")
    follow(page, page.get_by_role("button", name="Yes, erase this player"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Deleted player")
    assert player.request("GET", "/me").status_code == 401


def test_a_ruling_outlasts_the_login_and_asks_before_it_contradicts_itself(page, live_player):
    room = disputed_game(live_player("Calm Stoat"), live_player("Cross Vole"))
    note = "\n".join(["a" * 99] * 20) + "."
    open_row(page, "Disputes", room["code"])
    page.get_by_label("Reject the dispute").check()
    page.get_by_label("Cross Vole (guest) wins").check()
    page.get_by_label("Note").fill(note)
    page.context.clear_cookies(name="sessionid")
    follow(page, page.get_by_role("button", name="Record the ruling"))
    log_in(page, "referee", PASSWORD)

    expect(page.get_by_label("Note")).to_have_value(note)
    expect(page.get_by_text("Your login had ended")).to_be_in_viewport()
    look(page, "ruling-asks")
    page.get_by_label("Yes, reject the dispute and change the result").check()
    follow(page, page.get_by_role("button", name="Record the ruling"))
    expect(page.get_by_role("heading", name="Cross Vole wins by a staff ruling.")).to_be_visible()


def test_stored_names_keep_to_their_rows(page, server, live_player):
    wide, tall = live_player("W" * 24), live_player("\ufdfd" * 24)
    room = disputed_game(wide, tall, "Z" + "\u030a" * 60)
    wide.post("/runs")
    tower = "'Z' + chr(0x30A) * 23"
    server.manage(
        "shell", "-c", f"Player.objects.create(name={tower}); Player.objects.create(name=chr(0x3164))"
    )
    for section in ("Rooms", "Disputes", "Runs", "Players"):
        go_to(page, section)
        look(page, f"wide-{section.lower()}")
        assert page.locator(".results").evaluate("list => list.scrollWidth <= list.clientWidth"), section
    expect(page.get_by_role("link", name="(blank name)")).to_be_visible()
    expect(page.locator("bdi", has_text="Z\u030a")).to_have_css("overflow-y", "clip")
    open_row(page, "Disputes", room["code"])
    look(page, "wide-dispute")
    follow(page, page.get_by_role("link", name=tall.name))
    look(page, "wide-player")


def test_the_lockout_page(login_page):
    for _ in range(5):
        log_in(login_page, "stranger", "wrong")
    expect(login_page.get_by_role("heading", name="Too many failed logins")).to_be_visible()
    look(login_page, "locked-out")
