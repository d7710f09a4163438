"""A phone that a test can put away, in a game against a player who uses the API."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.web_relay import HOME_URL, NETWORK_ERRORS, Relay
from tests.browser.web_visitor import Visitor, visiting
from tests.support.games import CODE, owed_command
from tests.support.rows import SALT, other_than
from tests.support.services import wait_until

PHONES_CODE = ("red", "yellow", "blue", "pink")

# Playwright holds each page visible and unfrozen, so these send the browser's events by hand.
_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The debugger then stops the page for real, before any timer or reply can run.
_FREEZE = f"""setTimeout(() => {{
    ({_SET_HIDDEN})(true);
    document.dispatchEvent(new Event("freeze"));
    debugger;
    document.dispatchEvent(new Event("resume"));
    ({_SET_HIDDEN})(false);
}})"""


class Phone(Visitor):
    """Each way of putting it away returns the function that brings it back."""

    def __init__(self, page, relay):
        super().__init__(page)
        self.relay = relay

    def hide(self):
        self.page.evaluate(_SET_HIDDEN, True)
        return lambda: self.page.evaluate(_SET_HIDDEN, False)

    def freeze(self):
        session, pauses = self.page.context.new_cdp_session(self.page), []
        session.on("Debugger.paused", pauses.append)
        session.send("Debugger.enable")
        session.send("Runtime.evaluate", {"expression": _FREEZE})
        wait_until(lambda: session.send("Runtime.getIsolateId") and pauses)
        return lambda: session.send("Debugger.resume")

    def close(self):
        url, context = self.page.url, self.page.context
        self.page.close()

        def reopen():
            Visitor.__init__(self, context.new_page())
            self.page.goto(url)

        return reopen

    def disconnect(self):
        self.relay.cut()
        return self.relay.mend

    def leave(self):
        self.follow("Home")
        self.sees_heading("Solo")
        return self.page.go_back

    def has_posted_its_code(self):
        self.page.wait_for_function(
            "() => performance.getEntriesByType('resource').some(({ name }) => /(lock|reveal)$/.test(name))"
        )


class Game:
    """A device-kept game. The rival is its host, and the phone's owner its guest."""

    def __init__(self, rival, owner, room, phone):
        self.rival, self.owner, self.created, self.phone = rival, owner, room, phone
        self.is_race = room["settings"]["mode"] == "race"

    @property
    def room(self):
        return self.rival.see(self.created)

    def until(self, test):
        return wait_until(lambda: test(room := self.room) and room)

    def owed(self, seat, step, room=None):
        return next((o for o in (room or self.room)["owed"] if (o["seat"], o["step"]) == (seat, step)), None)

    def rival_does(self, step):
        room = self.until(lambda room: self.owed("host", step, room))
        return self.rival.do(room, step, **owed_command(room, self.owed("host", step, room)))

    def rivals_board(self, room=None):
        return next(board for board in (room or self.room)["boards"] if board["breaker"] == "host")

    def start(self):
        self.rival.do(self.created, "start")

    def phone_locks(self):
        if not self.is_race:
            self.phone.sees_heading("Make a code")
            self.phone.place(PHONES_CODE)
            self.phone.press("Lock it in")
        self.until(lambda room: self.rivals_board(room)["fingerprint"])
        expect(self.phone.page.get_by_role("group", name="Boards")).to_be_visible()
        self.phones_code = self.phone.kept_code()

    def open_play(self):
        self.start()
        self.phone_locks()
        if self.is_race:
            self.rival_does("lock")

    def rival_misses(self):
        """Returns whether the server answered at once, as it does only when it holds the code."""
        owed = self.owed("host", "guess", self.until(lambda room: self.owed("host", "guess", room)))
        pegs = other_than(self.phones_code)
        room = self.rival.do(self.created, "guess", board=owed["board"], number=owed["number"], pegs=pegs)
        return self.rivals_board(room)["guesses"][-1]["black"] is not None

    def rival_is_answered(self):
        self.until(lambda room: self.rivals_board(room)["guesses"][-1]["black"] is not None)

    def phone_guesses(self, pegs):
        self.phone.guess(pegs)
        self.rival_does("answer")

    def rival_resigns(self):
        self.rival.do(self.created, "resign")

    def rival_reveals(self):
        for board in self.room["boards"]:
            if board["breaker"] == "guest" and board["fingerprint"] and not board["secret"]:
                self.rival.attempt(self.created, "reveal", board=board["board"], pegs=CODE, salt=SALT)

    def verdict(self):
        verdict = self.until(lambda room: room["verdict"])["verdict"]
        return verdict["winner"], [(fault["seat"], fault["kind"]) for fault in verdict["faults"]]


@contextmanager
def in_lobby(browser, server, live_player, **settings):
    rival, owner = live_player("Rival"), live_player("Owner")
    defaults = {"keeper": "device", "countdown_seconds": 0, "first_breaker": "host"}
    room = rival.post("/rooms", **defaults | settings)
    owner.do(room, "join")
    url = f"{HOME_URL}/join/{room['code']}"
    # A step that the game has overtaken is refused with 409, which the browser logs.
    expected = f"{NETWORK_ERRORS}|status of 409"
    with Relay(server.url) as relay, visiting(browser, url, expected, relay.proxy, owner.token) as visitor:
        visitor.sees("to start…")
        yield Game(rival, owner, room, Phone(visitor.page, relay))
