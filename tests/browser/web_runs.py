"""Solo runs with chosen scores on a real server. Only a process with its database knows their codes."""

import json
from uuid import UUID

from games.solo.actions import runs
from tests.support.rows import all_codes


def staged_runs(server, *plans):
    """Plays a run for each (player, rules, stages), and gives the address and present code of each.

    A stage is a string of steps: h takes the hint, x misses and ! cracks.
    """
    listed = [(player.id, rules, stages) for player, rules, stages in plans]
    script = f"from tests.browser.web_runs import play_all; play_all({listed!r})"
    played = json.loads(server.manage("shell", "-v", "0", "-c", script))
    return [(f"{server.url}/#/run/{run_id}", secret) for run_id, secret in played]


def play_all(plans):
    print(json.dumps([_play(*plan) for plan in plans]))


def _play(player_id, rules, stages):
    row = runs.start_run(UUID(player_id), rules)
    for step in "".join(stages):
        stage = row.load().current
        if step == "h":
            row = runs.take_hint(UUID(player_id), row.id, stage.stage)
        else:
            pegs = stage.secret if step == "!" else _miss(rules, stage)
            row = runs.guess(UUID(player_id), row.id, stage.stage, len(stage.clues) + 1, pegs)
    return str(row.id), row.load().current.secret


def _miss(rules, stage):
    hint = stage.hint
    allowed = (code for code in all_codes(rules) if not hint or code[hint.hole - 1] == hint.color)
    return next(code for code in allowed if code != stage.secret)
