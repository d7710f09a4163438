"""The one path for every change to a room: load, run the rules, store, publish."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import IntegrityError, transaction

from games.api.problems import unavailable
from games.runtime import clock
from games.runtime.bus import bus
from mastermind.instants import SECOND
from mastermind.refusal import Refusal
from mastermind.room import machine
from mastermind.room.bots import due_bot_commands
from mastermind.room.codes import draw_code
from mastermind.room.commands import PLAYER_COMMANDS, Command
from mastermind.room.draft import World
from mastermind.room.machine import Outcome
from mastermind.room.state import Occupant, Seating, Settings, State
from rooms import metrics, store
from rooms.access import Caller, find_room
from rooms.actions.records import CodeInUse, needs_records, write_records
from rooms.lateness import once_certain, require_certain
from rooms.models import Room
from rooms.outages import outages_missed
from rooms.queries import with_names
from rooms.updates import make_update

_TRIES = 50
_COMMAND_NAMES = {kind: name for name, kind in PLAYER_COMMANDS.items()}


@dataclass(frozen=True)
class Result:
    code: str
    state: State


def create_room(
    host_id: str, settings: Settings, idempotency_key: UUID | None = None, world: World | None = None
) -> Result:
    world = world or World(clock.now(), clock.CHANCE)
    outcome = machine.open_room(str(clock.new_id()), settings, Seating(host=Occupant(host_id)), world)
    for _ in range(_TRIES):
        if idempotency_key and (earlier := Room.objects.filter(idempotency_key=idempotency_key).first()):
            return Result(earlier.code, earlier.load())
        code = draw_code(world.chance)
        try:
            store.insert(code, outcome, idempotency_key)
        except IntegrityError:
            continue  # The code is in use, or a retry with the same key has just got in first.
        return Result(code, outcome.state)
    raise unavailable("No free room code was found.")


def perform(
    code: str, caller: Caller, command: Command, arrived: int | None = None, world: World | None = None
) -> Result:
    """Runs a command as of when it arrived. A `world` stands in for the real clock, chance and lag."""
    arrived = arrived or clock.now()
    now = world.now if world else arrived
    outcome = "error"

    def rules(state: State, world: World) -> Outcome:
        return machine.apply(state, caller.player_id, command, world)

    try:
        result = once_certain(lambda: _change(code, caller, command, now, rules, world))
        outcome = "ok"
        return result
    except Refusal as refusal:
        outcome = refusal.code
        raise
    finally:
        name = _COMMAND_NAMES.get(type(command), "ruling")  # type: ignore[arg-type]
        metrics.COMMANDS.labels(name, outcome).observe((clock.now() - arrived) / SECOND)


def attend(code: str) -> Result:
    """Applies whatever is due in a room with nobody asking: an outage, a deadline, a bot's move."""
    return _change(code, Caller(), None, clock.now(), _advance_and_move_bot)


def _advance_and_move_bot(state: State, world: World) -> Outcome:
    outcome = machine.advance(state, world)
    present = World(world.now, world.chance)
    for command in due_bot_commands(outcome.state, present):
        assert state.players.guest
        move = machine.apply(outcome.state, state.players.guest.id, command, present)
        outcome = Outcome(move.state, outcome.events + move.events, move.refusal)
    return outcome


def _change(
    code: str,
    caller: Caller,
    command: Command | None,
    now: int,
    rules: Callable[[State, World], Outcome],
    world: World | None = None,
) -> Result:
    for _ in range(_TRIES):
        loaded = find_room(code, caller)
        outcome = rules(loaded.state, world or _real_world(loaded, now))
        if not _commit(loaded, outcome, command, now):
            continue
        if outcome.events:
            _publish(loaded.code, outcome)
        if outcome.refusal:
            raise outcome.refusal
        return Result(loaded.code, outcome.state)
    raise unavailable("The room is too busy. It is safe to send this again.")


def _real_world(loaded: store.Loaded, now: int) -> World:
    outages = outages_missed(loaded, now)
    if not outages:
        require_certain(loaded, now)
    return World(now, clock.CHANCE, loaded.round_trips, outages)


def _commit(loaded: store.Loaded, outcome: Outcome, command: Command | None, now: int) -> bool:
    wake_at = machine.next_deadline(outcome.state)
    # Waking early is harmless, and leaving the indexed column alone spares most writes every index.
    if wake_at is not None and loaded.wake_at is not None and now < loaded.wake_at:
        wake_at = min(wake_at, loaded.wake_at)
    if outcome.state is loaded.state and wake_at == loaded.wake_at:
        return True
    if not needs_records(outcome.state):
        return store.swap(loaded, outcome, wake_at)
    try:
        with transaction.atomic():
            if swapped := store.swap(loaded, outcome, wake_at):
                write_records(loaded.state, outcome.state, command, now)
    except CodeInUse:
        return False
    return swapped


def _publish(code: str, outcome: Outcome) -> None:
    def send() -> None:
        bus.publish(dict(make_update(code, outcome.state, with_names(outcome.events))))

    transaction.on_commit(send, robust=True)
