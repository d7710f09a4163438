"""Two players at one room of the pure rules, with a clock that moves only when told."""

import json
from dataclasses import replace
from random import Random
from unittest.mock import patch

from mastermind.fingerprint import fingerprint
from mastermind.inputs import read_body
from mastermind.outages import Outage
from mastermind.pegs import score
from mastermind.room import machine
from mastermind.room.commands import PLAYER_COMMANDS, Configure
from mastermind.room.draft import World
from mastermind.room.events import EVENT_SHAPE
from mastermind.room.state import LATEST_EDITION, Occupant, Seating, Stake, Stakes
from mastermind.verify.checking import check
from mastermind.verify.reading import read_transcript
from tests.support.rows import SALT, row

ROOM_ID = "3f2504e0-4f89-41d3-9a0c-0305e82c3301"


class Table:
    """Players are named after the seats that they first take: "host" and "guest"."""

    def __init__(self, seed=0, **settings):
        self.now = 1_000_000
        self.chance = Random(seed)
        self.lag = {}
        self.events = []
        self.codes = {}
        settings = Configure(**{"countdown_seconds": 0} | settings).with_defaults()
        self.take(machine.open_room(ROOM_ID, settings, Seating(Occupant("host")), self.world()))

    @classmethod
    def started(cls, edition=LATEST_EDITION, rated=False, **settings):
        table = cls(**settings)
        if rated:
            table.state = replace(table.state, stakes=Stakes(*[Stake(1500, 1662, 1500, 1338)] * 2))
        table.do("guest", "join")
        with patch("mastermind.room.lobby.LATEST_EDITION", edition):
            table.do("host", "start")
        return table

    @classmethod
    def device_race(cls, host_breaks="ROYG", guest_breaks="PBGY", **settings):
        table = cls.started(keeper="device", **settings)
        table.lock(1, host_breaks)
        table.lock(2, guest_breaks)
        return table

    def world(self, player=None, outages=()):
        return World(self.now, self.chance, self.lag.get(player, ()), outages)

    def take(self, outcome):
        self.state = outcome.state
        self.events += outcome.events
        return outcome

    def apply(self, player, command):
        return self.take(machine.apply(self.state, player, command, self.world(player)))

    def attempt(self, player, name, **body):
        """The refusal's code, or None."""
        refusal = self.apply(player, read_body(PLAYER_COMMANDS[name], body)).refusal
        return refusal and refusal.code

    def do(self, player, name, **body):
        """The types of the command's events."""
        seq = self.state.seq
        assert self.attempt(player, name, **body) is None
        return [event.type for event in self.events[seq:]]

    def wait(self, seconds, outages=()):
        self.now += round(seconds * 1000)
        return [e.type for e in self.take(machine.advance(self.state, self.world(outages=outages))).events]

    def outage(self, seconds):
        """The server is away from now for this long."""
        return self.wait(seconds, (Outage(self.now, self.now + round(seconds * 1000)),))

    def board(self, number):
        return self.state.boards[number - 1]

    def secret(self, number):
        return self.codes.get(number) or self.state.kept_code(number).pegs

    def lock(self, number, letters):
        pegs = self.codes[number] = row(letters)
        device = self.state.settings.keeper == "device"
        lock = {"fingerprint": fingerprint(ROOM_ID, number, pegs, SALT)} if device else {"pegs": pegs}
        return self.do(self.board(number).maker, "lock", board=number, **lock)

    def ask(self, number, pegs):
        board = self.board(number)
        pegs = row(pegs) if isinstance(pegs, str) else pegs
        return self.do(board.breaker, "guess", board=number, number=len(board.guesses) + 1, pegs=pegs)

    def answer(self, number, claim=None):
        board = self.board(number)
        truth = score(self.secret(number), board.guesses[-1].pegs)
        black, white = claim or (truth.black, truth.white)
        return self.do(
            board.maker, "answer", board=number, number=len(board.guesses), black=black, white=white
        )

    def guess(self, number, pegs):
        """A guess and its true answer."""
        types = self.ask(number, pegs)
        return types + self.answer(number) if self.board(number).waiting_guess else types

    def miss(self, number, times=1):
        for _ in range(times):
            self.guess(number, "ORBP" if self.secret(number) != row("ORBP") else "ROBP")

    def crack(self, number, on_guess=1):
        self.miss(number, on_guess - 1 - len(self.board(number).guesses))
        return self.guess(number, self.secret(number))

    def reveal(self, number, letters=None, salt=SALT):
        pegs = row(letters) if letters else self.secret(number)
        return self.do(self.board(number).maker, "reveal", board=number, pegs=pegs, salt=salt)

    @property
    def owed(self):
        return [(owed.seat, owed.board, owed.step, owed.number) for owed in self.state.owed]

    @property
    def seconds_left(self):
        return [(owed.deadline - self.now) / 1000 for owed in self.state.owed]

    @property
    def faults(self):
        return [(fault.seat, fault.kind) for fault in self.state.faults]

    @property
    def result(self):
        """The winner and the reason, from a transcript that the verifier accepts."""
        assert discrepancy(self.transcript()) is None
        return self.state.verdict.winner, self.state.verdict.reason

    def transcript(self):
        return {
            "events": [EVENT_SHAPE.dump_python(e, mode="json") for e in self.events],
            "seq": self.state.seq,
        }


def discrepancy(transcript):
    return check(read_transcript(json.dumps(transcript).encode())).discrepancy
