"""Plays contests through the public API."""

from mastermind.rule_sets import RULE_SETS
from tests.support.clients import Socket, ok
from tests.support.rows import fitting_guess


class Contest:
    """Opened by `host`, joined by each of `entrants`, and started unless `start` is false."""

    def __init__(self, host, *entrants, start=True, **settings):
        self.host, self.opened = host, host.post("/contests", **settings)
        self.code = self.opened["code"]
        self.path = f"/contests/{self.code}"
        for entrant in entrants:
            self.do(entrant, "join")
        if start:
            self.do(host, "start")

    def attempt(self, actor, command, **body):
        return actor.request("POST", f"{self.path}/{command}", json=body)

    def do(self, actor, command, **body):
        return ok(self.attempt(actor, command, **body))

    def ask(self, reader, part=""):
        return reader.request("GET", self.path + part)

    def see(self, reader, part=""):
        return ok(self.ask(reader, part))

    def end(self):
        return self.do(self.host, "end")

    def table(self, *columns):
        """The first places, each as its name and these columns."""
        rows = self.see(self.host, "/standings")["results"]
        return [(row["player"]["name"], *(row[column] for column in columns)) for row in rows]

    def guess_all(self, player, board, rows, first=1):
        """The reply to the last."""
        guesses = enumerate(rows, start=first)
        return [self.do(player, "guess", board=board, number=n, pegs=pegs) for n, pegs in guesses][-1]

    def play_on(self, player, boards=None):
        """Plays sensibly until this many boards are over, or all. Gives the contest as it then is."""
        shown = self.see(player)
        while (step := next_guess(shown)) and step["board"] <= (boards or step["board"]):
            shown = self.do(player, "guess", **step)["contest"]
        return shown

    def watch(self, reader, base_url=None, **hello):
        """A socket that has had its welcome."""
        socket = Socket(base_url or reader.http.base_url, f"/ws/v1{self.path}")
        socket.send({"type": "hello", "token": reader.token, **hello})
        socket.welcome = socket.until("welcome")
        return socket


def next_guess(contest):
    """A guess that fits the board in play, or None if every board is over."""
    settings = contest["settings"]
    for board in contest["boards"]:
        if not board["cracked"] and len(board["guesses"]) < settings["guess_limit"]:
            pegs = fitting_guess(settings["rules"], board["guesses"])
            return {"board": board["board"], "number": len(board["guesses"]) + 1, "pegs": pegs}
    return None


def frame_where(socket, test):
    """The next `contest` frame that passes `test(contest, standings)`."""
    while not test((frame := socket.until("contest"))["contest"], frame["standings"]):
        pass
    return frame


def other_code(rules, secret):
    codes = RULE_SETS[rules].codes
    return codes.nth(codes.nth(0) == tuple(secret))
