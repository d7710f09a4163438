"""A client as the contract asks for one: it does what its seat owes, retries, and resumes with `after`."""

import json
import time
from contextlib import suppress
from random import Random

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from mastermind.fingerprint import draw_salt, fingerprint
from mastermind.pegs import score
from tests.support.clients import TIMEOUT
from tests.support.rows import all_codes, fitting_guess

PAUSE = 0.2
RECONNECT = 4503
_GAME_MOVED_ON = ("wrong_status", "not_owed")


class Abandoned(Exception):
    pass


class Phone:
    """One player. It keeps to one address until that fails, and notes all that goes wrong."""

    def __init__(self, urls, abandoned):
        self.urls = list(urls)
        self.abandoned = abandoned
        self.setbacks = []
        self.closures = []
        self._http = httpx.Client(timeout=TIMEOUT, trust_env=False, verify=False)
        self.token = None

    def call(self, method, path, key="", **body):
        """The first reply that is not a 503."""
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key or "none"}
        while True:
            try:
                reply = self._http.request(method, f"{self.urls[0]}/api/v1{path}", json=body, headers=headers)
                if reply.status_code != 503:
                    return reply.json()
                self.wait(f"503 on {path}")
            except httpx.TransportError as error:
                self.move_on(error)

    def move_on(self, cause):
        self.urls.append(self.urls.pop(0))
        self.wait(cause)

    def wait(self, setback=None):
        if setback:
            self.setbacks.append(repr(setback))
        if self.abandoned.wait(PAUSE):
            raise Abandoned

    def close(self):
        self._http.close()


class Racer:
    """One seat of one game. A bot thinks for seconds, so against one it resigns once that has moved."""

    def __init__(self, phone, room, seat, by_socket, against_bot=False):
        self.phone, self.room, self.seat, self.against_bot = phone, room, seat, against_bot
        self.events, self.heard_at, self.acknowledged = [], [], []
        self._by_socket = by_socket
        chance = Random(room["id"] + seat)
        self._code, self._salt = chance.choice(all_codes("distinct")), draw_salt(chance)
        self._unanswered = None
        self._outrun = []

    def play(self):
        while not self._is_over():
            url = f"{self.phone.urls[0].replace('http', 'ws', 1)}/ws/v1/rooms/{self.room['code']}"
            self._socket = None
            try:
                with connect(url, proxy=None, open_timeout=TIMEOUT, max_queue=None) as self._socket:
                    self._follow()
            except (OSError, EOFError, WebSocketException) as error:
                code = self._socket and self._socket.close_code
                self.phone.closures.append(code)
                self.phone.move_on(None if code == RECONNECT else error)

    def _follow(self):
        self._send(type="hello", token=self.phone.token, after=len(self.events))
        while (frame := self._receive())["type"] != "welcome":
            pass
        while len(self.events) < frame["room"]["seq"]:
            self._receive()
        while not self._is_over():
            # A step whose reply was lost goes again, even if the events show that it was recorded.
            self._unanswered = self._unanswered or self._owed_step()
            if self._unanswered:
                self.phone.wait()
                self._take_step(*self._unanswered)
            else:
                self._receive()

    def _take_step(self, name, body):
        if self._by_socket:
            self._send(type=name, id=1, **body)
            while (reply := self._receive()).get("id") != 1:
                pass
        else:
            reply = self.phone.call("POST", f"/rooms/{self.room['code']}/{name}", **body)
        if "seq" in reply:
            self.acknowledged.append((name, body))
        elif reply["code"] == "unavailable":
            self.phone.wait(reply)
            return
        else:
            assert reply["code"] in _GAME_MOVED_ON, reply
            self._outrun.append((name, body))
        self._unanswered = None
        while len(self.events) < reply.get("seq", 0):
            self._receive()

    def _owed_step(self):
        done = [(name, b.get("board"), b.get("number")) for name, b in self.acknowledged + self._outrun]
        bots_board = 1 if self.room["settings"]["mode"] == "match" else 2
        if (
            self.against_bot
            and self._rows("guess.answered", bots_board)
            and ("resign", None, None) not in done
        ):
            return "resign", {}
        for owed in self.events[-1]["owed"]:
            step, board, number = owed["step"], owed["board"], owed["number"]
            if owed["seat"] == self.seat and (step, board, number) not in done:
                body = self._content(step, board, number)
                return body and (step, {"board": board} | body)
        return None

    def _content(self, step, board, number):
        if step == "lock" and self.room["settings"]["keeper"] == "server":
            return {"pegs": list(self._code)}
        if step == "lock":
            return {"fingerprint": fingerprint(self.room["id"], board, self._code, self._salt)}
        if step == "reveal":
            return {"pegs": list(self._code), "salt": self._salt}
        kind, needed = ("guess.asked", number) if step == "answer" else ("guess.answered", number - 1)
        rows = self._rows(kind, board)
        if len(rows) < needed:
            return None
        if step == "guess":
            return {"number": number, "pegs": list(fitting_guess("distinct", rows))}
        answer = score(self._code, tuple(rows[-1]["pegs"]))
        return {"number": number, "black": answer.black, "white": answer.white}

    def _rows(self, kind, board):
        return [event for event in self.events if event["type"] == kind and event["board"] == board]

    def _is_over(self):
        return bool(self.events) and self.events[-1]["type"] == "game.finished" and not self._unanswered

    def _send(self, **frame):
        self._socket.send(json.dumps(frame))

    def _receive(self):
        while not self.phone.abandoned.is_set():
            with suppress(TimeoutError):
                return self._note(json.loads(self._socket.recv(1)))
        raise Abandoned

    def _note(self, frame):
        if frame["type"] == "ping":
            self._send(type="pong", nonce=frame["nonce"])
        elif "at" in frame:
            assert frame["seq"] == len(self.events) + 1, "an event was skipped or sent twice"
            self.events.append(frame)
            self.heard_at.append(time.time())
        elif frame["type"] == "error" and frame["id"] is None:
            assert frame["code"] == "unavailable", frame
        return frame
