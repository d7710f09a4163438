"""A contest across two processes."""

import csv
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
from playwright.sync_api import expect
from websockets.exceptions import WebSocketException

from tests.browser.chromium import chromium
from tests.browser.web_contests import crack_board, enter, host_contest, places
from tests.browser.web_visitor import visiting
from tests.cluster.cluster import milliseconds, require
from tests.cluster.fronts import compose
from tests.support.clients import Player, Socket, ok
from tests.support.contests import Contest, frame_where, next_guess

PUPILS, BOARDS = 30, 3
LOST_CONNECTIONS = r"WebSocket|50[234]|net::ERR"


class Pupil:
    """Plays by REST and follows by socket, and tries again after any failure, as a client should."""

    def __init__(self, site, http, name, code):
        self._site, self.path, self.player = site, f"/contests/{code}", Player(http, name)
        self.contest = self.player.post(f"{self.path}/join")
        self.acknowledged, self.connections = [], 0

    def play(self, halfway, killed):
        while step := next_guess(self.contest):
            if (step["board"], step["number"]) == (2, 1):
                halfway.release()
            if step["board"] == BOARDS:
                assert killed.wait(120)
            reply = self._guess(step)
            self.contest = reply["contest"]
            self.acknowledged.append((step["board"], list(step["pegs"]), reply["black"], reply["white"]))
            time.sleep(0.5)

    def follow(self):
        """Gives the frame that has everyone's skill."""
        give_up_at = time.monotonic() + 240
        while time.monotonic() < give_up_at:
            with (
                suppress(WebSocketException, OSError),
                Socket(self._site.url, f"/ws/v1{self.path}") as socket,
            ):
                self.connections += 1
                socket.send({"type": "hello", "token": self.player.token})
                while time.monotonic() < give_up_at:
                    if (frame := socket.receive()).get("contest", {}).get("reviewed"):
                        return frame
            time.sleep(0.5)
        raise AssertionError("The contest was never reviewed.")

    def _guess(self, step):
        for _ in range(60):
            with suppress(
                httpx.TransportError, KeyError
            ):  # The schema has no 502, so its check raises KeyError.
                reply = self.player.request("POST", f"{self.path}/guess", json=step)
                if reply.status_code != 503:
                    return ok(reply)
            time.sleep(0.5)
        raise AssertionError(f"{step} was never answered.")


def test_standings_cross_processes_even_while_redis_is_down(cluster):
    host, pupil = cluster.players()
    contest = Contest(host, pupil, boards=2)
    with contest.watch(host) as projector:
        contest.play_on(pupil, boards=1)
        frame_where(projector, lambda _, standings: standings["results"][0]["board"] == 2)
        cluster.redis.stop()
        contest.play_on(pupil)
        frame_where(projector, lambda _, standings: standings["results"][0]["board"] is None)


def test_thirty_scripts_and_three_browsers_play_through_the_death_of_a_replica():
    require("caddy")
    halfway, killed = threading.Semaphore(0), threading.Event()
    with compose() as site, site.http() as http, chromium() as browser, ExitStack() as stack:
        teacher = stack.enter_context(visiting(browser, site.url, LOST_CONNECTIONS))
        link = host_contest(teacher, "Class 7B", BOARDS)
        phones = [stack.enter_context(visiting(browser, link, LOST_CONNECTIONS)) for _ in range(2)]
        for number, phone in enumerate(phones):
            enter(phone, f"Phone {number}")
        pupils = [Pupil(site, http, f"Pupil {number}", link.rpartition("/")[2]) for number in range(PUPILS)]
        pool = stack.enter_context(ThreadPoolExecutor(2 * PUPILS))
        following = [pool.submit(pupil.follow) for pupil in pupils]
        expect(places(teacher)).to_have_count(PUPILS + 2)
        teacher.press("Start the contest")
        for phone in phones:
            crack_board(phone)
            phone.press("Next board")

        playing = []
        for pupil in pupils:
            pupil.contest = pupil.player.get(pupil.path)
            playing.append(pool.submit(pupil.play, halfway, killed))
        ends_at = milliseconds(pupils[0].contest["ends_at"])
        for _ in range(PUPILS // 2):
            assert halfway.acquire(timeout=60)
        site.servers[0].kill()
        killed.set()
        for phone in phones:
            for button in ("Next board", "See how you did"):
                crack_board(phone)
                phone.press(button)
        for played in playing:
            played.result()
        teacher.sees("Everyone has finished.")
        assert milliseconds(pupils[0].player.get(pupils[0].path)["ends_at"]) >= ends_at + 2000

        teacher.press("End now")
        teacher.confirm("End now")
        frames = [followed.result() for followed in following]
        table = frames[0]["standings"]["results"]
        for visitor in (teacher, *phones):
            visitor.sees("It leaves luck out")
            expect(places(visitor).locator("bdi")).to_have_text([row["player"]["name"] for row in table])
        with teacher.page.expect_download() as saved:
            teacher.press("Download the table")
        rows = list(csv.DictReader(Path(saved.value.path()).read_text("utf-8-sig").splitlines()))
        assert "Traceback" not in site.logs()

    assert 0 < sum(pupil.connections > 1 for pupil in pupils) < PUPILS
    assert [(row["name"], int(row["guesses"])) for row in rows] == [
        (r["player"]["name"], r["guesses"]) for r in table
    ]
    assert {(row["cracked"], row["skill"] is None) for row in table} == {(BOARDS, False)}
    for pupil, frame in zip(pupils, frames, strict=True):
        boards = frame["contest"]["boards"]
        stored = [(b["board"], g["pegs"], g["black"], g["white"]) for b in boards for g in b["guesses"]]
        assert (stored, frame["standings"]["me"]["guesses"]) == (pupil.acknowledged, len(stored))
        assert frame["standings"]["results"] == table
