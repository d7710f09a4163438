"""The admin on small phones and with large text, holding the widest names."""

from tests.browser.web_layout import SHAPES, reshape, take_picture
from tests.browser.web_visitor import visiting
from tests.rooms.admin.games import disputed_game
from tests.support.clients import Player, http_client

PASSWORD = "a long enough password"
LISTS = ("rooms/dispute", "rooms/room", "players/report", "players/player", "games/run")

_SPILLS = """() => [document.documentElement, ...document.querySelectorAll(".results")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `${box.className || "the page"} scrolls sideways`)"""


def test_every_list_and_its_first_page_fit(browser, new_server):
    server = new_server().start()
    server.add_superuser("referee", PASSWORD)
    with http_client(server.url) as http:
        wide, other = Player(http, "W" * 24), Player(http, "M" * 24)
        disputed_game(wide, other, "The answers stopped making sense.")
        wide.post("/runs")
        wide.request("POST", f"/players/{other.id}/report", json={"reason": "A name as wide as a barn."})
    faults = []

    def look(name):
        for shape in SHAPES:
            reshape(page, shape)
            faults.extend(f"{name} at {shape}: {fault}" for fault in page.evaluate(_SPILLS))
            take_picture(page, f"admin-{name}@{shape}")

    with visiting(browser, f"{server.url}/admin/", "status of 404") as staff:
        page = staff.page
        page.get_by_label("Username").fill("referee")
        page.get_by_label("Password").fill(PASSWORD)
        with page.expect_navigation():
            staff.press("Log in")
        look("home")
        for path in LISTS:
            name = path.partition("/")[2]
            page.goto(f"{server.url}/admin/{path}/")
            look(f"{name}s")
            page.goto(page.locator("#result_list tbody a").first.evaluate("link => link.href"))
            look(name)
    assert not faults, "\n".join(faults)
