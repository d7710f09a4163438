"""An honest player against one who lies, swaps, copies, withholds, stalls and resigns, in any order."""

from collections import Counter
from datetime import datetime, timedelta
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind.fingerprint import fingerprint
from mastermind.pegs import score
from mastermind.room.state import IN_PLAY, other
from tests.support.rows import SALT, all_codes, fitting_codes
from tests.support.table import ROOM_ID, Table, discrepancy

TRICKS = ("lie", "swap", "copy", "illegal", "withhold", "stall", "resign", "reveal_early")


class Game:
    def __init__(self, chance, tricks):
        self.chance, self.tricks = chance, tricks
        self.table = Table.started(
            keeper="device",
            mode=chance.choice(["race", "race", "match"]),
            rules=chance.choice(["distinct", "classic"]),
            rounds=chance.randint(1, 2),
            guess_limit=8,
            turn_seconds=90,
        )
        self.honest = chance.choice(["host", "guest"])
        self.rogue = other(self.honest)
        self.codes = all_codes(self.table.state.settings.rules)
        self.unopenable = set()
        self.wronged = False  # Known here, whatever the server makes of it.

    def tries(self, trick, seat, odds=0.25):
        return seat == self.rogue and trick in self.tricks and self.chance.random() < odds

    def play(self):
        table = self.table
        for _ in range(300):
            if table.state.status not in IN_PLAY:
                return self
            mine = [owed for owed in table.state.owed if owed.seat == self.honest]
            pressing = [owed for owed in mine if owed.deadline - table.now < 20_000]
            owed = self.chance.choice(pressing or table.state.owed)
            if self.tries("resign", owed.seat, 0.05):
                table.do(owed.seat, "resign")
            elif self.tries("stall", owed.seat, 0.1) or (
                owed.step == "reveal" and self.tries("withhold", owed.seat, 1)
            ):
                self.stall(owed, mine)
            else:
                table.wait(
                    min(
                        self.chance.randint(0, 2000),
                        min(o.deadline for o in table.state.owed) - table.now - 1,
                    )
                    / 1000
                )
                getattr(self, owed.step)(owed)
        raise AssertionError("The game never ended")

    def stall(self, owed, mine):
        until = min([owed.deadline, *(step.deadline - 10_000 for step in mine)])
        self.wronged |= owed.step in ("answer", "reveal") and until == owed.deadline == min(
            o.deadline for o in self.table.state.owed
        )
        self.table.wait(max(0, until - self.table.now) / 1000)

    def lock(self, owed):
        table = self.table
        code = table.codes[owed.board] = self.chance.choice(self.codes)
        if self.tries("illegal", owed.seat):
            code = table.codes[owed.board] = ("blank", *code[1:])
            self.unopenable.add(owed.board)
        locked = fingerprint(ROOM_ID, owed.board, code, SALT)
        if (seen := [b.fingerprint for b in table.state.boards if b.fingerprint]) and self.tries(
            "copy", owed.seat
        ):
            locked = seen[-1]
            self.unopenable.add(owed.board)
        table.do(owed.seat, "lock", board=owed.board, fingerprint=locked)

    def guess(self, owed):
        table = self.table
        table.lag[owed.seat] = (self.chance.randint(0, 1500),)
        table.ask(owed.board, self.chance.choice(self.fitting(owed.board)))

    def answer(self, owed):
        table, board = self.table, owed.board
        if self.tries("reveal_early", owed.seat) or (
            owed.seat == self.honest and self.chance.random() < 0.05
        ):
            return self.reveal(owed)
        asked = table.board(board).waiting_guess.pegs
        claim = truth = score(table.codes[board], asked)
        if self.tries("lie", owed.seat):
            claim = score(self.chance.choice(self.chance.choice([self.codes, self.fitting(board)])), asked)
        self.wronged |= claim != truth or board in self.unopenable
        return table.answer(board, (claim.black, claim.white))

    def reveal(self, owed):
        code = self.table.codes[owed.board]
        if self.tries("swap", owed.seat, 0.7):
            code = self.chance.choice(self.fitting(owed.board) or self.codes)
        self.wronged |= code != self.table.codes[owed.board] or owed.board in self.unopenable
        self.table.do(owed.seat, "reveal", board=owed.board, pegs=code, salt=SALT)

    def fitting(self, board):
        return fitting_codes(self.table.state.settings.rules, self.table.board(board).clues)


def tamperings(transcript):
    """Copies that each differ in one fact that bears on the result."""
    mismatched = {
        e["fault"]["board"]
        for e in transcript["events"]
        if e.get("fault", {}).get("kind") == "fingerprint_mismatch"
    }
    for place, event in enumerate(transcript["events"]):
        edits = [{"seq": event["seq"] + 1}]
        if event["type"] == "guess.answered":
            edits += [{key: event[key] + 1} for key in ("elapsed_ms", "credit_ms", "clock_ms", "number")]
        if event["type"] == "guess.asked":
            later = datetime.fromisoformat(event["at"]) + timedelta(milliseconds=1)
            edits += [{"at": later.isoformat()}, {"elapsed_ms": event["elapsed_ms"] - 1}, {"owed": []}]
        if event["type"] == "board.revealed" and event["board"] not in mismatched:
            edits += [{"salt": "f" * 64}, {"secret": ["blank"] * 4}]
        if event["type"] == "board.ended":
            edits.append({"cracked": not event["cracked"]})
        if event["type"] == "fault.found":
            edits.append({"fault": event["fault"] | {"seat": other(event["fault"]["seat"])}})
        if event["type"] == "game.finished":
            winners = {"host", "guest", None} - {event["verdict"]["winner"]}
            edits += [
                {"verdict": event["verdict"] | {"winner": winner}} for winner in sorted(winners, key=str)
            ]
        for edit in edits:
            events = list(transcript["events"])
            events[place] = event | edit
            yield transcript | {"events": events}
        if event["type"] in ("guess.answered", "fault.found", "board.revealed", "game.finished"):
            rest = transcript["events"][:place] + transcript["events"][place + 1 :]
            yield {
                "events": [each | {"seq": seq} for seq, each in enumerate(rest, start=1)],
                "seq": len(rest),
            }


@settings(max_examples=300)
@given(st.randoms(use_true_random=True), st.sets(st.sampled_from(TRICKS)))
def test_the_honest_player_is_safe(chance, tricks):
    game = Game(chance, tricks).play()
    winner, _ = game.table.result
    assert all(seat == game.rogue for seat, _ in game.table.faults)
    assert winner == game.honest or not game.wronged


def test_the_rogue_commits_every_kind_of_fault():
    games = (Game(Random(seed), set(Random(seed).sample(TRICKS, 3))).play() for seed in range(120))
    kinds = Counter(kind for game in games for _, kind in game.table.faults)
    assert len(kinds) == 7


@settings(max_examples=15)
@given(st.randoms(use_true_random=True), st.sets(st.sampled_from(TRICKS)))
def test_the_verifier_rejects_every_tampering(chance, tricks):
    for tampered in tamperings(Game(chance, tricks).play().table.transcript()):
        assert discrepancy(tampered)
