import numpy as np
import pytest

from mastermind.solver import forecast
from mastermind.solver.book import book_for
from mastermind.solver.planner import Planner
from mastermind.solver.position import Position
from tests.mastermind.solver.boards import board
from tests.support.rows import row


def after(rules, opening):
    return [
        position for position in Position.start(rules).outcomes(row(opening)).values() if position.count > 40
    ]


@pytest.mark.parametrize(("rules", "opening"), [("classic", "RROY"), ("eight", "ROYG"), ("bulls", "ROYG")])
def test_plans_are_close_and_never_too_low_and_forecasts_are_close(rules, opening):
    for position in after(rules, opening):
        planner, best = Planner(position.table), book_for(rules).look_up(position.clues).total
        assert (
            best <= planner.plan(position.codes, position.rows, effort=0).total <= best + 0.1 * position.count
        )
        assert abs(planner.forecast(position.codes, position.rows).total - best) <= 0.15 * position.count


def test_more_effort_finds_a_better_plan():
    (clue,) = board("OYBP", "ROYG")
    position = Position.start("bulls").outcomes(clue.pegs)[clue]
    planner = Planner(position.table)
    quick, careful = (planner.plan(position.codes, position.rows, effort).total for effort in (0, 1))
    assert book_for("bulls").look_up([clue]).total <= careful < quick


def test_replies_are_forecast_alike_all_at_once_and_part_by_part(monkeypatch):
    position, guesses = after("classic", "RROY")[1], np.arange(0, 1296, 50)
    at_once = forecast.by_replies(position.table, position.codes, guesses)
    monkeypatch.setattr(forecast, "_SLICE", 1000)
    assert forecast.by_replies(position.table, position.codes, guesses).tolist() == at_once.tolist()
    assert len(set(at_once.tolist())) > 10
