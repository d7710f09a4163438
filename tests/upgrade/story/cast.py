"""The players, the server's calendar, and the notes that the tests are given."""

import subprocess
from datetime import UTC, datetime

from tests.support.clients import Player
from tests.support.server import environment

# So long ago that no machine's clock is earlier, whenever the sample is made.
BEGINNING = datetime(2001, 1, 3, 12, tzinfo=UTC)
RETRY_KEY = {"Idempotency-Key": "sent twice"}
_NAMES = {
    "ada": "Ada",
    "bo": "Bo 李 O'Neil 🎲",
    "banned": "Mallory",
    "deleted": "Vanishing",
    "bystander": None,
}


class Story:
    """`lasting` and `changing` list what to read at the end, by whether an upgrade must leave it as it is."""

    def __init__(self, site, http):
        self.site, self.http = site, http
        self.players = {role: Player(http, name) for role, name in _NAMES.items()}
        self.ada, self.bo = self.players["ada"], self.players["bo"]
        self.rooms, self.notes = {}, {"retry_key": RETRY_KEY}
        self.lasting, self.changing = [("ada", "/me"), ("bo", "/me"), ("bystander", "/me")], []

    def enter(self, role):
        self.players[role] = Player(self.http, role.capitalize())
        return self.players[role]

    def next_day(self):
        self.site.stop()
        self.site.clock += 86_400
        self.site.start()

    def manage(self, *words, **settings):
        variables = environment(**self.site.settings | settings)
        subprocess.run([*self.site.manage_py, *words], env=variables, check=True)

    def lines(self):
        """The notes, and then each lasting reply."""
        for room in self.rooms.values():
            self.lasting += [("ada", f"/rooms/{room['code']}{part}") for part in ("", "/events?after=0")]
        changing, lasting = (
            [[role, path, self.players[role].get(path)] for role, path in readings]
            for readings in (self.changing, self.lasting)
        )
        now = self.ada.see(self.rooms["lobby"])["server_time"]
        notes = self.notes | {
            "players": {role: [each.id, each.name, each.token] for role, each in self.players.items()},
            "rooms": {name: [room["code"], room["id"]] for name, room in self.rooms.items()},
            "ended_at": datetime.fromisoformat(now).timestamp(),
            "changing": changing,
        }
        return [notes, *lasting]
