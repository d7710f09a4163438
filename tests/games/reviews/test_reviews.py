import limits
import pytest

from games.reviews import solver_process
from tests.support.clients import refusal
from tests.support.solo import crack, miss


@pytest.fixture
def run(host):
    return host.post("/runs")


def review(player, run, stage):
    return player.request("GET", f"/runs/{run['id']}/stages/{stage}/review")


def test_only_an_ended_stage_of_ones_own(host, guest, run):
    run = miss(host, crack(host, run))
    assert review(host, run, 1).json()["guesses"][0]["codes_before"] == 360
    assert refusal(review(host, run, 2)) == refusal(review(host, run, 3)) == (409, "wrong_status")
    assert refusal(review(host, run, 11)) == refusal(review(guest, run, 1)) == (404, "not_found")


def test_a_hint_narrows_the_codes_and_binds_the_best_guess(host, run):
    hint = host.post(f"/runs/{run['id']}/hint", stage=1)
    crack(host, hint["run"], on_guess=3)
    first, repeat, last = review(host, run, 1).json()["guesses"]
    assert (first["codes_before"], last["codes_after"]) == (60, 1)
    assert first["best_pegs"][hint["hole"] - 1] == hint["color"]
    assert (repeat["contradicts"], repeat["grade"]) == ([1], "mistake")


def test_a_review_is_computed_once(host, run, monkeypatch):
    crack(host, run, on_guess=2)
    first = review(host, run, 1).json()
    monkeypatch.delattr(solver_process, "review")
    assert review(host, run, 1).json() == first


def test_reviews_are_rate_limited(host, run, settings):
    crack(host, run)
    settings.RATE_LIMITS = {"reviews": limits.parse("2/hour")}
    assert [review(host, run, 1).status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(("rules", "codes"), [("kids", 36), ("eight", 512), ("bulls", 504), ("super", 4096)])
def test_a_hinted_stage_of_any_rule_set_is_reviewed(host, rules, codes):
    run = host.post("/runs", rules=rules)
    hint = host.post(f"/runs/{run['id']}/hint", stage=1)
    secret = crack(host, hint["run"], on_guess=2)["stages"][0]["secret"]
    first, last = review(host, run, 1).json()["guesses"]
    assert secret[hint["hole"] - 1] == first["best_pegs"][hint["hole"] - 1] == hint["color"]
    assert (first["codes_before"], last["codes_after"], last["pegs"]) == (codes, 1, secret)
