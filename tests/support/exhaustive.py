"""Every game that two players can play through the real rules, with choices cut down to their kinds.

One seat is truthful and keeps the terms of the promise. The other is a rogue, who may do anything.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from mastermind.fingerprint import fingerprint
from mastermind.outages import Outage
from mastermind.pegs import score
from mastermind.room import commands, machine
from mastermind.room.draft import World
from mastermind.room.state import IN_PLAY, LATEST_EDITION, SEATS, State
from mastermind.room.verdict import certain_winner
from tests.support.rows import SALT, row
from tests.support.table import ROOM_ID, Table

MINUTE = 60_000
CODE, WRONG_CODE = row("ROYG"), row("GYOR")
MISSES = (row("ORBP"), row("BPRY"), row("YBOP"))
IMPOSSIBLE = (3, 1)
OUTAGES = (1, 2 * MINUTE + 600_000)  # One 503, and longer than any turn here.


@dataclass(frozen=True)
class Node:
    """A room at a moment, with what only the players know.

    `back_by` is the last moment at which the truthful player takes each step that they owe. It is worked
    out here from the promise, and never from the room's deadlines.
    """

    state: State
    now: int
    outages_left: int
    back_by: tuple = ()
    reconnected_by: int = 0
    lied: frozenset = frozenset()
    story: tuple = ()


@dataclass
class Findings:
    """`broken` has the shortest story that breaks each property."""

    states: int = 0
    certain: int = 0
    reasons: set = field(default_factory=set)
    broken: dict = field(default_factory=dict)


class Search:
    def __init__(self, truthful="host", guess_limit=1, outages=1, edition=LATEST_EDITION, **settings):
        """With `truthful=None` both are rogues."""
        table = Table.started(edition=edition, **settings)
        state = replace(table.state, settings=replace(table.state.settings, guess_limit=guess_limit))
        self.truthful = truthful
        self.rated = settings.get("rated", False)
        self.turn = state.settings.turn_seconds * 1000
        self.chance = Random(0)
        self.findings = Findings()
        start = Node(state, table.now, outages)
        self.start = self._after(start, "start", state, table.now)

    def run(self):
        numbers, queue = {_likeness(self.start): 0}, deque([(0, self.start)])
        parents, endings, nodes = defaultdict(list), defaultdict(list), []
        while queue:
            number, node = queue.popleft()
            nodes.append(node)
            self._check(node)
            if verdict := node.state.verdict:
                endings[verdict.winner].append(number)
                continue
            for child in (*self._commands(node), *self._waits(node)):
                unseen = len(numbers)
                parents[found := numbers.setdefault(_likeness(child), unseen)].append(number)
                if found == unseen:
                    queue.append((found, child))
        leads_to = {winner: _ancestors(ends, parents) for winner, ends in endings.items()}
        for number, node in enumerate(nodes):
            self._check_future(node, {winner for winner, among in leads_to.items() if number in among})
        self.findings.states = len(nodes)
        return self.findings

    def _require(self, holds, name, node):
        if not holds:
            self.findings.broken.setdefault(name, node.story)

    def _check(self, node):
        state = node.state
        faulted = any(fault.seat == self.truthful and fault.kind != "resigned" for fault in state.faults)
        # Missing a rated race's first guess is a fault, but it costs no game.
        excused = state.verdict and (state.verdict.winner, state.verdict.reason) == (None, "aborted")
        self._require(not faulted or excused, "the truthful player is never faulted", node)
        self._require(bool(state.owed) == (state.status in IN_PLAY), "a game in play owes a step", node)
        if state.verdict:
            self.findings.reasons.add(state.verdict.reason)
            on_absence = state.verdict.reason == "faster" and self.turn > 5 * MINUTE
            self._require(not on_absence, "with long turns the clock decides nothing", node)
            if self.truthful and node.lied:
                self._require(state.verdict.winner == self.truthful, "a liar loses", node)
            idle = {board.breaker for board in state.boards if self.rated and not board.guesses}
            unplayed = any(fault.seat in idle for fault in state.faults)
            self._require(bool(excused) == unplayed, "only giving up before a guess aborts", node)
            quitters = {fault.seat for fault in state.faults if fault.kind == "resigned"} - idle
            if self.truthful and quitters and self.truthful not in quitters:
                self._require(state.verdict.winner == self.truthful, "a quitter loses", node)

    def _check_future(self, node, winners):
        self._require(winners, "the game can end", node)
        if certain := certain_winner(node.state):
            self.findings.certain += 1
            self._require(winners == {certain}, "the certain winner wins", node)
        elif node.state.status == "revealing" and not (self.truthful or node.lied):
            # Only with two rogues and no hidden lie can all happen that the public must allow for.
            self._require(len(winners) > 1 or winners == {None}, "a certain winner is named", node)

    def _commands(self, node):
        for seat in SEATS:
            for name, command, is_lie in self._choices(node.state, seat):
                if is_lie and seat == self.truthful:
                    continue
                outcome = machine.apply(node.state, seat, command, World(node.now, self.chance))
                if outcome.refusal:
                    self._require(outcome.refusal.code == "too_early", f"{name} is accepted", node)
                    continue
                told = replace(node, lied=node.lied | {seat}) if is_lie else node
                yield self._after(told, f"{seat}: {name}", outcome.state, node.now)

    def _choices(self, state, seat):
        """Each is a name, a command, and whether it is a lie."""
        for owed in state.owed:
            if owed.seat == seat and owed.step != "reveal":
                yield from _ways_to_take(state, owed)
        for board in state.boards:
            sealed = board.fingerprint and not board.secret and not state.kept_code(board.board)
            missed = any((f.kind, f.board) == ("no_reveal", board.board) for f in state.faults)
            if board.maker == seat and sealed and not missed:
                yield "sound reveal", _command(commands.Reveal, board.board, pegs=CODE, salt=SALT), False
                yield "wrong reveal", _command(commands.Reveal, board.board, pegs=WRONG_CODE, salt=SALT), True
        if state.status == "playing":
            yield "resign", _command(commands.Resign), False

    def _waits(self, node):
        """To the next moment that matters; and an outage that begins now, or then."""
        owed = node.state.owed
        moments = [*(step.deadline for step in owed), *(by for _, by in node.back_by)]
        then = min(moments + [step.since for step in owed if step.since > node.now])
        if then > node.now:
            yield self._after(node, "wait", machine.advance(node.state, World(then, self.chance)).state, then)
        for start in sorted({node.now, then}) if node.outages_left else ():
            for length in OUTAGES:
                yield self._outage(node, Outage(start, start + length))

    def _outage(self, node, outage):
        """Time without a server is not time away, and a player may need a minute to reconnect."""
        state = machine.advance(node.state, World(outage.end, self.chance, outages=(outage,))).state
        reconnected_by = outage.end + MINUTE - 1
        back_by = tuple(
            (step, max(reconnected_by, by + max(0, outage.end - max(outage.start, _opens_at(state, step)))))
            for step, by in node.back_by
        )
        back = replace(
            node, back_by=back_by, reconnected_by=reconnected_by, outages_left=node.outages_left - 1
        )
        name = f"{'wait, then ' * (outage.start > node.now)}an outage of {outage.end - outage.start} ms"
        child = self._after(back, name, state, outage.end)
        if any(owed.deadline <= outage.start for owed in node.state.owed):
            self._require(len(state.faults) > len(node.state.faults), "an outage excuses no one late", child)
        return child

    def _after(self, node, name, state, now):
        """The truthful player left just before each step became theirs, and may stay away just under a turn.

        One who resigns is there to do it, so they reveal within the minute.
        """
        resigned = any((fault.seat, fault.kind) == (self.truthful, "resigned") for fault in state.faults)
        known, back_by = dict(node.back_by), []
        for owed in state.owed:
            if owed.seat == self.truthful:
                step = (owed.board, owed.step, owed.number)
                away = min(self.turn, MINUTE) if resigned else self.turn
                latest = max(max(now, _opens_at(state, step)) + away - 1, node.reconnected_by)
                back_by.append(
                    (step, min(known.get(step, latest), latest) if resigned else known.get(step, latest))
                )
        return replace(node, state=state, now=now, back_by=tuple(back_by), story=(*node.story, name))


def _opens_at(state, step):
    board, name, _ = step
    return state.boards[board - 1].opens_at if name == "guess" else 0


def _ways_to_take(state, owed):
    board, number = owed.board, owed.number
    if owed.step == "lock":
        device = state.settings.keeper == "device"
        lock = {"fingerprint": fingerprint(ROOM_ID, board, CODE, SALT)} if device else {"pegs": CODE}
        yield "lock", _command(commands.Lock, board, **lock), False
    elif owed.step == "guess":
        code = kept.pegs if (kept := state.kept_code(board)) else CODE
        assert code not in MISSES
        for name, pegs in (("crack", code), ("miss", MISSES[number - 1])):
            yield name, _command(commands.MakeGuess, board, number=number, pegs=pegs), False
    else:
        truth = score(CODE, state.boards[board - 1].waiting_guess.pegs)
        claims = {
            "true answer": (truth.black, truth.white),
            "false answer": (1, 2) if truth.black == len(CODE) else (4, 0),
            "impossible answer": IMPOSSIBLE,
        }
        if truth.black < len(CODE):
            claims["misleading answer"] = (1, 2)
        for name, (black, white) in claims.items():
            answer = _command(commands.GiveAnswer, board, number=number, black=black, white=white)
            yield name, answer, name != "true answer"


@cache
def _command(kind, board=None, **body):
    return kind(board=board, **body) if board else kind()


def _likeness(node):
    """The same for nodes that differ only in the time of day, or in the size of a lead on the clock."""
    state, now = node.state, node.now
    boards = tuple(
        (board.status, board.secret, tuple((guess.pegs, guess.black, guess.white) for guess in board.guesses))
        for board in state.boards
    )
    if state.verdict:
        return boards, state.faults, state.verdict.winner, state.verdict.reason, node.lied
    clocks = [board.clock_ms for board in state.boards] if state.settings.mode == "race" else [0, 0]
    return (
        boards,
        state.status,
        state.faults,
        frozenset(code.board for code in state.kept),
        (clocks[0] > clocks[1], clocks[0] < clocks[1]),
        tuple((o.board, o.step, max(0, o.since - now), o.deadline - now) for o in state.owed),
        tuple(by - now for _, by in node.back_by),
        max(0, node.reconnected_by - now),
        node.outages_left,
        node.lied,
    )


def _ancestors(numbers, parents):
    found, pending = set(numbers), list(numbers)
    while pending:
        new = set(parents[pending.pop()]) - found
        found |= new
        pending += new
    return found
