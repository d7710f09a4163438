"""Records what a release stores and replies: `python -m tests.upgrade.make_sample REVISION`.

It runs that revision's own server on SQLite and on PostgreSQL, and uses it through its API and admin.
The tests take up every folder in `samples/`. Never edit one, nor make it again once it is committed.
"""

import json
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.admin import AdminVisitor
from tests.support.clients import PATIENCE, Player, ok, started_game
from tests.support.games import CODE, owed_command
from tests.support.release import checked_out
from tests.support.rows import other_than
from tests.support.server import environment
from tests.support.services import Postgres, Redis, wait_until
from tests.upgrade.deployment import SAMPLES, Deployment

# So long ago that no machine's clock is earlier, whenever the sample is made.
BEGINNING = datetime(2001, 1, 3, 12, tzinfo=UTC)
PASSWORD = "only for this sample"
NAMES = {
    "ada": "Ada",
    "bo": "Bo 李 O'Neil 🎲",
    "banned": "Mallory",
    "deleted": "Vanishing",
    "bystander": None,
}
# Each one's own permissions, and those of a group that they are in.
STAFF = {
    "moderator": (["ban_player", "view_run"], ["rule_dispute", "view_room"]),
    "deputy": (["view_dispute"], ["ban_player"]),
    "onlooker": (["view_player"], ["view_run"]),
}
COMPLAINT, NOTE = "Every guess was perfect; it's 100% a solver.", "The host's line dropped."
RETRY_KEY = {"Idempotency-Key": "sent twice"}


class Story:
    """Leaves one of each thing that the server stores."""

    def __init__(self, site, http):
        self.site, self.rooms, self.runs = site, {}, {}
        self.players = {role: Player(http, name) for role, name in NAMES.items()}
        self.ada, self.bo = self.players["ada"], self.players["bo"]

    def tell(self):
        self.play_solo()
        self.finish_games()
        self.appoint_staff()
        self.moderate()
        self.leave_games_under_way()
        return {
            "password": PASSWORD,
            "staff": STAFF,
            "complaint": COMPLAINT,
            "note": NOTE,
            "retry_key": RETRY_KEY,
            "players": {role: [each.id, each.name, each.token] for role, each in self.players.items()},
            "runs": {name: run["id"] for name, (_, run) in self.runs.items()},
            "rooms": {name: [room["code"], room["id"]] for name, room in self.rooms.items()},
            "secrets": {name: self.secret_of(run) for name, (_, run) in self.runs.items()},
            "ended_at": datetime.fromisoformat(self.ada.see(self.rooms["lobby"])["server_time"]).timestamp(),
            "replies": [[role, path, self.players[role].get(path)] for role, path in self.readings()],
        }

    def readings(self):
        yield from (("ada", "/me"), ("bo", "/me"), ("bystander", "/me"), ("bo", "/runs"))
        yield from (("ada", f"/leaderboards/classic?period={period}") for period in ("all", "week", "day"))
        yield from ((role, f"/runs/{run['id']}") for role, run in self.runs.values())
        yield "ada", f"/runs/{self.runs['live'][1]['id']}/stages/1/review"
        yield "ada", f"/rooms/{self.rooms['server race']['code']}/boards/1/review"
        for room in self.rooms.values():
            yield "ada", f"/rooms/{room['code']}"
            yield "ada", f"/rooms/{room['code']}/events?after=0"

    def play_solo(self):
        self.runs["won"] = "ada", self.crack(self.ada, self.ada.post("/runs", rules="classic"), stages=10)
        self.runs["abandoned"] = "bo", self.crack(self.bo, self.bo.post("/runs", rules="classic"), stages=1)
        lost = self.bo.post("/runs", rules="advanced")
        while lost["status"] == "playing":
            lost = self.guess(self.bo, lost, other_than(self.secret_of(lost)))
        self.runs["lost"] = "bo", lost
        for role in ("banned", "deleted"):
            self.crack(self.players[role], self.players[role].post("/runs", rules="classic"), stages=2)
        live = ok(self.ada.request("POST", "/runs", headers=RETRY_KEY))
        live = self.crack(self.ada, self.guess(self.ada, live, other_than(self.secret_of(live))), stages=1)
        self.guess(self.ada, live, other_than(self.secret_of(live)))
        self.ada.post(f"/runs/{live['id']}/hint", stage=2)
        self.runs["live"] = "ada", live

    def finish_games(self):
        ada, bo, rooms = self.ada, self.bo, self.rooms
        rooms["server race"] = ada.do(self.play(started_game(ada, bo)), "rematch")
        rooms["device match"] = self.play(started_game(ada, bo, mode="match", keeper="device"))
        rooms["timed out"] = started_game(ada, bo, mode="match", turn_seconds=5)
        for name in ("disputed", "ruled"):
            rooms[name] = ada.do(ada.do(started_game(ada, bo), "resign"), "dispute", reason=COMPLAINT)

        lie = self.play(started_game(ada, bo, keeper="device"), until="answer")
        bo.do(lie, "answer", board=1, number=1, black=0, white=0)
        rooms["lie"] = self.play(ada.see(lie))
        assert rooms["lie"]["verdict"]["reason"] == "cheating"

        rooms["deserted"] = started_game(ada, self.players["deleted"])
        self.players["deleted"].request("DELETE", "/me").raise_for_status()
        wait_until(lambda: ada.see(rooms["timed out"])["verdict"])

    def appoint_staff(self):
        variables = environment(DJANGO_SUPERUSER_PASSWORD=PASSWORD, **self.site.settings)
        words = ["createsuperuser", "--noinput", "--username", "owner", "--email", "owner@example.com"]
        subprocess.run([*self.site.manage_py, *words], env=variables, check=True)
        ids = dict(self.site.rows("SELECT codename, id FROM auth_permission"))
        with closing(AdminVisitor(self.site.url).log_in("owner", PASSWORD)) as owner:
            for name, (own, shared) in STAFF.items():
                owner.submit("/admin/auth/group/add/", name=f"{name}'s", permissions=[ids[p] for p in shared])
                ((group,),) = self.site.rows("SELECT max(id) FROM auth_group")
                made = owner.submit(
                    "/admin/auth/user/add/", username=name, password1=PASSWORD, password2=PASSWORD
                )
                saved = owner.submit(
                    made.url.path,
                    username=name,
                    is_active="on",
                    is_staff="on",
                    groups=[group],
                    user_permissions=[ids[p] for p in own],
                    date_joined_0=f"{BEGINNING:%F}",
                    date_joined_1=f"{BEGINNING:%T}",
                )
                assert saved.url.path == "/admin/auth/user/", saved.text

    def moderate(self):
        with closing(AdminVisitor(self.site.url).log_in("moderator", PASSWORD)) as moderator:
            moderator.submit(f"/admin/games/player/{self.players['banned'].id}/change/", "/ban/")
            dispute = f"/admin/rooms/dispute/{self.rooms['ruled']['id']}/change/"
            moderator.submit(dispute, "/rule/", status="upheld", outcome="host", note=NOTE)
        assert self.players["banned"].request("GET", "/me").status_code == 403
        assert self.ada.see(self.rooms["ruled"])["dispute"]["status"] == "upheld"

    def leave_games_under_way(self):
        ada, bo, rooms = self.ada, self.bo, self.rooms
        rooms["lobby"] = ok(ada.request("POST", "/rooms", headers=RETRY_KEY, json={"countdown_seconds": 0}))
        rooms["live server race"] = self.play(started_game(ada, bo), until="guess", number=2)
        rooms["live server match"] = self.play(started_game(ada, bo, mode="match"), until="guess", number=2)
        match = started_game(ada, bo, mode="match", keeper="device", rules="advanced")
        rooms["live device match"] = self.play(match, until="answer", board=2)

        # A code that was handed over early is stored with no event.
        race = self.play(started_game(ada, bo, keeper="device"), until="guess")
        rooms["live device race"] = bo.do(
            race, "reveal", **owed_command(race, {"step": "reveal", "board": 1})
        )

        # Ada cracks the bot's code with her second guess, and leaves its first guess unanswered.
        bot = ada.do(ada.post("/rooms", keeper="device", countdown_seconds=0), "bot", level="medium")
        bot = ada.do(bot, "start")
        ada.do(bot, "lock", **owed_command(bot, {"step": "lock", "board": 2}))
        for _ in range(2):
            room = wait_until(lambda: self.if_owed(ada.see(bot), "guess"))
            room = self.step(room, room["owed"][0])
        assert room["boards"][0]["cracked"]
        rooms["live bot race"] = wait_until(lambda: self.if_owed(ada.see(bot), "answer"))

        with ada.open_socket(rooms["live server race"]) as socket:
            socket.send({"type": "pong", "nonce": socket.until("ping")["nonce"]})
            wait_until(lambda: self.site.rows("SELECT 1 FROM rooms_roundtrips"))
        rooms["live reveal"] = self.play(started_game(ada, bo, keeper="device"), until="reveal")

    @staticmethod
    def if_owed(room, step):
        return any((owed["seat"], owed["step"]) == ("host", step) for owed in room["owed"]) and room

    def play(self, room, until=None, **place):
        """Ada and Bo play on, to the end or until such a step is next."""
        while room["owed"] and not ({"step": until} | place).items() <= room["owed"][0].items():
            room = self.step(room, room["owed"][0])
        return room

    def step(self, room, owed):
        """A breaker misses once and then cracks the code, which keeps the sample small."""
        body = owed_command(room, owed)
        if owed["step"] == "guess":
            kept = self.stored("rooms_room", room["id"])["kept"]
            secret = next((code["pegs"] for code in kept if code["board"] == owed["board"]), CODE)
            body["pegs"] = other_than(secret) if owed["number"] == 1 else secret
        return (self.ada if owed["seat"] == "host" else self.bo).do(room, owed["step"], **body)

    def guess(self, player, run, pegs):
        number = len(run["stages"][-1]["guesses"]) + 1
        return player.post(f"/runs/{run['id']}/guess", stage=run["stage"], number=number, pegs=pegs)["run"]

    def crack(self, player, run, stages):
        for _ in range(stages):
            run = self.guess(player, run, self.secret_of(run))
        return run

    def secret_of(self, run):
        return self.stored("games_run", run["id"])["stages"][-1]["secret"]

    def stored(self, table, row_id):
        ((state,),) = self.site.rows(f"SELECT state FROM {table} WHERE id = '{row_id.replace('-', '')}'")
        return json.loads(state)["data"]


def make_sample(source, destination, **storage):
    with TemporaryDirectory() as folder:
        site = Deployment(folder, source, BEGINNING.timestamp(), **storage).start()
        try:
            with httpx.Client(base_url=site.url, timeout=PATIENCE, trust_env=False) as http:
                story = Story(site, http).tell()
        finally:
            site.stop()
        replies = story.pop("replies")
        lines = (json.dumps(line, separators=(",", ":")) + "\n" for line in (story, *replies))
        (destination / f"{site.backend}.jsonl").write_text("".join(lines))
        (destination / f"{site.backend}.sql").write_text(site.dump(), encoding="utf-8")


def main(revision):
    (destination := Path(SAMPLES, revision)).mkdir(parents=True)
    with checked_out(revision) as source, closing(Postgres()) as postgres, closing(Redis()) as redis:
        make_sample(source, destination)
        make_sample(source, destination, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)


if __name__ == "__main__":
    main(*sys.argv[1:])
