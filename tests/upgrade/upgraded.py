"""Today's server, started on a sample."""

import json
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.admin import AdminVisitor
from tests.support.clients import Player, http_client
from tests.support.games import owed_command
from tests.support.services import wait_until
from tests.upgrade.deployment import SAMPLES, Deployment

NO_OFFER = {"offered": [], "code": None}
# Longer than any short turn in the sample, and within its day.
_SHORT_OUTAGE_SECONDS = 600
# The first has short turns, and its maker was away for the outage. The second was followed by a block.
_OFFERS_THAT_END = ("server race", "long offer to a pest")


class Returning(Player):
    """A player who got their token from the release."""

    def __init__(self, http, player_id, name, token):
        self.http, self.id, self.name, self.token = http, player_id, name, token


class Upgraded:
    """The server, what the release replied (`before`), and what is replied first after the upgrade."""

    def __init__(self, deployment, http, story, replies):
        self.deployment, self.http, self.story = deployment, http, story
        self.players = {role: Returning(http, *known) for role, known in story["players"].items()}
        self.ada, self.bo = self.players["ada"], self.players["bo"]
        self.rooms = {name: {"code": code, "id": key} for name, (code, key) in story["rooms"].items()}
        self.ended_offers = [self.rooms[name] for name in _OFFERS_THAT_END if name in self.rooms]
        # A job ends them. Bo watches for that, since a read by Ada, who made them, would count as a return.
        wait_until(lambda: all(self.bo.see(room)["rematch"] == NO_OFFER for room in self.ended_offers))
        self.before = {(role, path): reply for role, path, reply in replies}
        self.after = {(role, path): self.players[role].get(path) for role, path in self.before}
        self.is_same_day = deployment.clock is not None

    def saved_transcript(self, name):
        return self.before["ada", f"/rooms/{self.rooms[name]['code']}/events?after=0"]

    def once_said(self, role, path):
        """A reply of the release that the upgrade is allowed to change."""
        (reply,) = [reply for *asked, reply in self.story["changing"] if asked == [role, path]]
        return reply

    def listed(self):
        """Each rating's rank and player. One page holds them, and `next` would lead to the public address."""
        rows = self.bo.get("/ratings/distinct")["results"]
        return [(row["rank"], row["player"]["id"]) for row in rows]

    def staff(self, name):
        return closing(AdminVisitor(self.deployment.url).log_in(name, self.story["password"]))

    def play_out(self, room):
        while (room := self.ada.see(room))["owed"]:
            seated = {"host": self.ada} | ({} if room["players"]["guest"]["bot"] else {"guest": self.bo})
            if owed := next((owed for owed in room["owed"] if owed["seat"] in seated), None):
                seated[owed["seat"]].do(room, owed["step"], **owed_command(room, owed))
            else:
                wait_until(lambda room=room: self.ada.see(room)["seq"] > room["seq"], pause=0.25)
        return room


@contextmanager
def upgrade(folder, release, outage="minutes", **settings):
    """The outage lasts `minutes`, or the `years` from the sample's date until today."""
    deployment = Deployment(folder, **settings)
    sample = Path(SAMPLES, release, deployment.backend)
    story, *replies = map(json.loads, sample.with_suffix(".jsonl").read_bytes().splitlines())
    deployment.load(sample.with_suffix(".sql").read_text(encoding="utf-8"))
    if outage == "minutes":
        deployment.clock = story["ended_at"] + _SHORT_OUTAGE_SECONDS
    try:
        with http_client(deployment.start().url) as http:
            yield Upgraded(deployment, http, story, replies)
    finally:
        deployment.kill()
    assert "Traceback" not in deployment.log, deployment.log[deployment.log.index("Traceback") :][:5000]


def cut_to(reply, model):
    """The reply without the fields that have been added since the model was given."""
    if isinstance(reply, dict) and isinstance(model, dict):
        return {key: cut_to(reply[key], model[key]) for key in model if key in reply}
    if isinstance(reply, list) and isinstance(model, list) and len(reply) == len(model):
        return list(map(cut_to, reply, model))
    return reply
