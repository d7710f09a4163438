from uuid import UUID

from games.actions.players import acting
from games.actions.ranking import record_progress
from games.models import Run
from games.queries import own_run
from games.runtime import clock
from mastermind import solo
from mastermind.pegs import Pegs, Rules


def start_run(player_id: UUID, rules: Rules, idempotency_key: UUID | None = None) -> Run:
    with acting(player_id) as player:
        if idempotency_key and (earlier := Run.objects.filter(idempotency_key=idempotency_key).first()):
            return earlier
        for live in player.runs.filter(status="playing"):
            _save(live, solo.abandon(live.load()))
        player.bests.get_or_create(rules=rules)
        return _save(Run(player=player, idempotency_key=idempotency_key), solo.begin(rules, clock.CHANCE))


def guess(player_id: UUID, run_id: UUID | str, stage: int, number: int, pegs: Pegs) -> Run:
    with acting(player_id) as player:
        row = own_run(player, run_id)
        before = row.load()
        after = solo.guess(before, stage, number, pegs, clock.CHANCE)
        if after == before:
            return row
        if after.stages[stage - 1].cracked:
            record_progress(player, after, clock.now())
        return _save(row, after)


def take_hint(player_id: UUID, run_id: UUID | str, stage: int) -> Run:
    with acting(player_id) as player:
        row = own_run(player, run_id)
        return _save(row, solo.take_hint(row.load(), stage, clock.CHANCE))


def _save(row: Run, run: solo.Run) -> Run:
    row.rules, row.status, row.stage, row.total = run.rules, run.status, run.current.stage, run.total
    row.state = solo.RUN_FORMAT.dump(run)
    row.save()
    return row
