"""Plays one scripted game in the recent past."""

from dataclasses import dataclass
from random import Random
from uuid import UUID

from core.clock import CHANCE
from core.code_guessing import Caller
from mastermind.fingerprint import draw_salt, fingerprint
from mastermind.inputs import Body
from mastermind.instants import SECOND
from mastermind.pegs import Answer, Pegs, score
from mastermind.room import commands
from mastermind.room.draft import World
from mastermind.room.state import SEATS, Board, Occupant, Owed, Seat, Seating, other
from mastermind.rule_sets import RULE_SETS
from players.actions.moderation import report
from players.actions.players import create_player, rename
from rooms.actions.rooms import open_room, perform

# The thinking time for each guess in turn, as a percentage of the player's pace.
_THINKING_PERCENT = (43, 87, 121, 156, 109, 94)
_DEVICE_MS = 15


@dataclass(frozen=True)
class Role:
    """How one player behaves. `needs` is how many guesses they take on each board that they break."""

    name: str
    needs: tuple[int, ...]
    pace_ms: int = 9137
    lag_ms: int = 48
    lies_at: int | None = None
    leaves_at: int | None = None
    swaps_code: bool = False
    complaint: str | None = None
    report: str | None = None  # Why they report their opponent afterwards.
    plays_as: str | None = None  # A name that they drop once the game is over.


@dataclass(frozen=True)
class Script:
    title: str
    settings: commands.Configure
    host: Role
    guest: Role


class ScriptedGame:
    def __init__(self, script: Script, key: UUID, start: int) -> None:
        self._roles: dict[Seat, Role] = {"host": script.host, "guest": script.guest}
        self._ids = {
            seat: str(create_player(role.plays_as or role.name)[0].id) for seat, role in self._roles.items()
        }
        self._chance = Random(script.title)
        self._now = start
        self._codes = RULE_SETS[script.settings.rules].codes
        self._made: dict[int, tuple[Pegs, str]] = {}
        settings, players = script.settings.with_defaults(), Seating(host=Occupant(self._ids["host"]))
        # Not the script's seeded generator, or anyone could work out the room's code.
        room = open_room(settings, players, "player", idempotency_key=key, world=World(start, CHANCE))
        self.code, self._state = room.code, room.state

    def play(self) -> None:
        self._send("guest", commands.Join(), self._now + 21_480)
        self._send("host", commands.Start(), self._now + 4_305)
        while self._state.owed:
            owed = min(self._state.owed, key=self._due)
            if self._has_left(owed):
                # Leaving a room in which one has no seat does nothing but apply the deadline.
                self._perform(Caller(), commands.Leave(), World(owed.deadline, self._chance))
            else:
                self._send(owed.seat, self._step(owed), self._due(owed))
        for seat in SEATS:
            if reason := self._roles[seat].complaint:
                self._send(seat, commands.Complain(reason=reason), self._now + 50 * SECOND)
            if reason := self._roles[seat].report:
                report(UUID(self._ids[seat]), UUID(self._ids[other(seat)]), reason)
        for seat, role in self._roles.items():
            if role.plays_as:
                rename(UUID(self._ids[seat]), role.name)

    def _send(self, seat: Seat, command: Body, at: int) -> None:
        self._perform(Caller(self._ids[seat]), command, World(at, self._chance, (self._roles[seat].lag_ms,)))

    def _perform(self, caller: Caller, command: Body, world: World) -> None:
        self._now = world.now
        self._state = perform(self.code, caller, command, world=world).state

    def _has_left(self, owed: Owed) -> bool:
        return owed.step == "guess" and owed.number == self._roles[owed.seat].leaves_at

    def _due(self, owed: Owed) -> int:
        role = self._roles[owed.seat]
        if self._has_left(owed):
            return owed.deadline
        if owed.step == "guess" and owed.number:
            percent = _THINKING_PERCENT[owed.number % len(_THINKING_PERCENT) - 1]
            return owed.since + role.lag_ms + role.pace_ms * percent // 100
        chosen_by_hand = owed.step == "lock" and self._state.settings.mode == "match"
        return owed.since + role.lag_ms + (role.pace_ms if chosen_by_hand else _DEVICE_MS)

    def _step(self, owed: Owed) -> Body:
        board = self._state.boards[owed.board - 1]
        if owed.step == "lock":
            return self._lock(board)
        if owed.step == "guess":
            return commands.MakeGuess(board=board.board, number=board.answered + 1, pegs=self._guess(board))
        if owed.step == "answer":
            given = self._answer(board)
            number = board.answered + 1
            return commands.GiveAnswer(board=board.board, number=number, black=given.black, white=given.white)
        pegs, salt = self._made[board.board]
        return commands.Reveal(board=board.board, pegs=pegs, salt=salt)

    def _lock(self, board: Board) -> commands.Lock:
        pegs, another = self._chance.sample(list(self._codes), 2)
        if self._state.settings.keeper == "server":
            return commands.Lock(board=board.board, pegs=pegs)
        salt = draw_salt(self._chance)
        self._made[board.board] = pegs, salt
        locked = another if self._roles[board.maker].swaps_code else pegs
        return commands.Lock(
            board=board.board, fingerprint=fingerprint(self._state.id, board.board, locked, salt)
        )

    def _secret(self, board: Board) -> Pegs:
        kept = self._state.kept_code(board.board)
        return kept.pegs if kept else self._made[board.board][0]

    def _guess(self, board: Board) -> Pegs:
        """A guess that fits the clues where one can, and the code itself when the script says so."""
        secret, fitting = self._secret(board), self._codes.fitting(board.clues)
        needs = self._roles[board.breaker].needs[(board.board - 1) // 2]
        if board.answered + 1 >= needs and secret in fitting:
            return secret
        wrong = [code for code in fitting if code != secret]
        return self._chance.choice(wrong or [code for code in self._codes if code != secret])

    def _answer(self, board: Board) -> Answer:
        guess = board.guesses[-1]
        truth = score(self._secret(board), guess.pegs)
        if guess.number != self._roles[board.maker].lies_at:
            return truth
        # A lie that some other code would make true, so that it is not caught at once.
        answers = (score(code, guess.pegs) for code in self._codes.fitting(board.clues) if code != guess.pegs)
        return self._chance.choice([answer for answer in answers if answer != truth])
