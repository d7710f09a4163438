"""The samples. Each has a fixed idempotency key, so none is played twice into one database."""

from collections.abc import Iterator
from uuid import UUID

from django.db import transaction

from core import clock
from core.demo import Sample, more_samples
from core.digests import digest_id
from games.solo.actions import runs
from games.solo.models import Run
from mastermind.instants import SECOND
from mastermind.room.commands import Configure
from mastermind.rule_sets import RULE_SETS
from players.actions.players import create_player
from rooms.demo.scripted import Role, Script, ScriptedGame
from rooms.models import Room

SCRIPTS = (
    Script(
        "An honest race",
        Configure(keeper="device"),
        Role("Demo Otter", needs=(4,)),
        Role("Demo Heron", needs=(5,), pace_ms=7411, lag_ms=73),
    ),
    Script(
        "A false answer, caught by the audit",
        Configure(keeper="device"),
        Role("Demo Badger", needs=(5,), complaint="The answers stopped making sense. No code fitted them!"),
        Role("Demo Fox", needs=(5,), pace_ms=10_289, lag_ms=61, lies_at=2),
    ),
    Script(
        "A tie that the lag credit decides, with a complaint",
        Configure(),
        Role(
            "Demo Hare",
            needs=(4,),
            lag_ms=24,
            complaint="We both got it in four and I finished first. Why did I lose?",
        ),
        Role("Demo Tortoise", needs=(4,), pace_ms=8951, lag_ms=412),
    ),
    Script(
        "An abandoned race",
        Configure(turn_seconds=60),
        Role("Demo Lynx", needs=(5,), report="Their name is an insult, and they walked out."),
        Role("Demo Moth", needs=(5,), pace_ms=12_043, lag_ms=135, leaves_at=3, plays_as="Demo You All Stink"),
    ),
    Script(
        "A code swapped after its lock",
        Configure(keeper="device"),
        Role("Demo Magpie", needs=(4,), pace_ms=8219, swaps_code=True),
        Role("Demo Wren", needs=(5,), lag_ms=92),
    ),
    Script(
        "A match of two rounds",
        Configure(mode="match", rules="advanced", rounds=2, scoring="total"),
        Role("Demo Owl", needs=(5, 6), pace_ms=14_507),
        Role("Demo Seal", needs=(6, 4), pace_ms=11_873, lag_ms=66),
    ),
)
_GAME_GAP = 20 * 60 * SECOND  # Longer than any script takes.
_STAGES_CRACKED = 3
_HINTED_STAGE = 2


def play_samples() -> Iterator[Sample]:
    first_start = clock.now() - len(SCRIPTS) * _GAME_GAP
    for place, script in enumerate(SCRIPTS):
        yield _room(script, first_start + place * _GAME_GAP)
    for samples in more_samples.run():
        yield from samples
    yield _run("A solo run, still in play")


# One transaction, so that a running server's timer never sees the game while its deadlines lie in the past.
@transaction.atomic
def _room(script: Script, start: int) -> Sample:
    key = digest_id("demo", script.title)
    if earlier := Room.objects.filter(idempotency_key=key).first():
        return Sample(earlier.code, script.title, is_new=False)
    game = ScriptedGame(script, key, start)
    game.play()
    return Sample(game.code, script.title, is_new=True)


@transaction.atomic
def _run(title: str) -> Sample:
    key = digest_id("demo", title)
    if earlier := Run.objects.filter(idempotency_key=key).first():
        return Sample(str(earlier), title, is_new=False)
    player_id = create_player("Demo Marten")[0].id
    run = runs.start_run(player_id, "distinct", key)
    while run.stage <= _STAGES_CRACKED:
        run = _guess(player_id, run)
    return Sample(str(_guess(player_id, run)), title, is_new=True)


def _guess(player_id: UUID, run: Run) -> Run:
    if run.stage == _HINTED_STAGE:
        run = runs.take_hint(player_id, run.id, run.stage)
    stage = run.load().current
    codes = RULE_SETS["distinct"].codes.fitting(stage.clues)
    if hint := stage.hint:
        codes = codes.having(hint.hole - 1, hint.color)
    return runs.guess(player_id, run.id, stage.stage, len(stage.clues) + 1, codes.draw(clock.CHANCE))
