import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from mastermind import solo
from mastermind.rule_sets import RULE_SETS
from tests.support.clients import ok, refusal
from tests.support.rows import all_codes, other_than, row
from tests.support.solo import crack, miss, next_guess, secret_of


@pytest.fixture
def run(host):
    return host.post("/runs")


def attempt(player, run, **body):
    return player.request("POST", f"/runs/{run['id']}/guess", json=next_guess(run, row("ROYG")) | body)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_all_ten_stages(host, rules):
    run, extra = host.post("/runs", rules=rules), {"eight": 1, "bulls": 1, "super": 2}.get(rules, 0)
    total = 69_000 + 10_000 * extra
    for _ in range(10):
        assert (run["stages"][-1]["secret"], host.get("/me")["active_run"]) == (None, run["id"])
        run = crack(host, run, on_guess=2)
    assert (run["status"], run["stage"], run["total"]) == ("won", 10, total)
    assert [stage["limit"] - extra for stage in run["stages"]] == [12, 11, 10, 10, 9, 9, 8, 7, 7, 6]
    assert all(stage["secret"] == stage["guesses"][-1]["pegs"] for stage in run["stages"])
    me = host.get("/me")
    assert (me["bests"], me["active_run"]) == ({rules: {"stage": 10, "score": total, "won": True}}, None)
    assert host.get(f"/leaderboards/{rules}")["me"]["score"] == total


def test_running_out_shows_the_secret_and_ends_the_run(host, run):
    secret = secret_of(run)
    run = miss(host, run, times=11)
    assert refusal(attempt(host, run, pegs=[])) == (400, "invalid_pegs")
    run = miss(host, run)
    assert (run["status"], run["stages"][0]["secret"]) == ("lost", list(secret))
    assert refusal(attempt(host, run, pegs=secret)) == (409, "wrong_status")
    assert host.get(f"/runs/{run['id']}") == run


def test_a_double_tap_makes_one_row_even_after_the_stage_has_moved_on(host, run):
    pegs = secret_of(run)
    first, second = (ok(attempt(host, run, pegs=pegs)) for _ in range(2))
    assert first == second
    assert (first["black"], first["cracked"], first["run"]["total"]) == (4, True, 11_000)
    assert refusal(attempt(host, run, pegs=other_than(pegs))) == (409, "conflict")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"number": 2}, (409, "conflict")),
        ({"stage": 2}, (409, "conflict")),
        ({"stage": 11}, (400, "invalid_request")),
        ({"pegs": row("RRYG")}, (400, "invalid_pegs")),
        ({"pegs": row("ROY_")}, (400, "invalid_pegs")),
        ({"pegs": ["red", "orange", "yellow", "mauve"]}, (400, "invalid_pegs")),
    ],
)
def test_a_refused_guess_changes_nothing(host, run, body, expected):
    assert refusal(attempt(host, run, **body)) == expected
    assert host.get(f"/runs/{run['id']}") == run


@pytest.mark.parametrize(
    ("rival", "expected"), [("guess", (409, "conflict")), ("new run", (409, "wrong_status"))]
)
def test_a_guess_does_not_overwrite_a_change_made_since_its_run_was_loaded(
    host, run, monkeypatch, rival, expected
):
    mine, theirs = [code for code in all_codes("distinct") if code != secret_of(run)][:2]
    left_by_rival = {}

    def guess_after_the_rival(*args):
        monkeypatch.undo()
        if rival == "guess":
            ok(attempt(host, run, pegs=theirs))
        else:
            host.post("/runs")
        left_by_rival.update(host.get(f"/runs/{run['id']}"))
        return solo.guess(*args)

    monkeypatch.setattr(solo, "guess", guess_after_the_rival)
    assert refusal(attempt(host, run, pegs=mine)) == expected
    assert host.get(f"/runs/{run['id']}") == left_by_rival


def test_of_guesses_sent_at_once_with_one_number_exactly_one_is_kept(live_player):
    player, rows = live_player(), all_codes("distinct")[:4]
    with ThreadPoolExecutor(len(rows)) as threads:
        for _ in range(10):
            run = player.post("/runs")
            sent = {pegs: threads.submit(attempt, player, run, pegs=pegs) for pegs in rows}
            statuses = {pegs: reply.result().status_code for pegs, reply in sent.items()}
            (kept,) = player.get(f"/runs/{run['id']}")["stages"][0]["guesses"]
            assert statuses == dict.fromkeys(rows, 409) | {tuple(kept["pegs"]): 200}


def test_a_hint_is_true_binding_and_paid_for_once(host, run):
    hint, again = (host.post(f"/runs/{run['id']}/hint", stage=1) for _ in range(2))
    assert hint == again
    assert secret_of(run)[hint["hole"] - 1] == hint["color"]
    ignoring = next(code for code in all_codes("distinct") if code[hint["hole"] - 1] != hint["color"])
    assert refusal(attempt(host, run, pegs=ignoring)) == (400, "hint_locked")
    run = crack(host, hint["run"], on_guess=5)
    assert (run["total"], run["stages"][0]["points"], run["stages"][1]["hint"]) == (5000, 7000, None)
    assert host.post(f"/runs/{run['id']}/hint", stage=1) == hint | {"run": run}


def test_bests_keep_the_highest_total_ever_held(host, run):
    run = crack(host, run, on_guess=5)
    run = crack(host, host.post(f"/runs/{run['id']}/hint", stage=2)["run"], on_guess=11)
    assert run["total"] == 5500
    host.post("/runs")
    assert host.get("/me")["bests"] == {"distinct": {"stage": 3, "score": 7000, "won": False}}


def test_history_is_newest_first_and_a_new_run_abandons_the_old(host):
    ids = [host.post("/runs")["id"] for _ in range(5)]
    pages = [host.get("/runs?limit=2")]
    while pages[-1]["next"]:
        pages.append(host.get(pages[-1]["next"]))
    runs = [run for page in pages for run in page["results"]]
    assert [(run["id"], run["status"]) for run in runs] == list(
        zip(ids[::-1], ["playing", *["abandoned"] * 4], strict=True)
    )
    assert "red" not in json.dumps(runs[0])


def test_an_idempotency_key_is_the_players_own(host, guest):
    first, again, theirs = (
        ok(player.request("POST", "/runs", headers={"Idempotency-Key": "k"}))
        for player in (host, host, guest)
    )
    assert first == again
    assert theirs["id"] != first["id"]


def test_another_players_run_is_not_found(guest, run):
    for run_id in (run["id"], uuid4(), "nonsense"):
        assert refusal(guest.request("GET", f"/runs/{run_id}")) == (404, "not_found")
    assert refusal(attempt(guest, run)) == (404, "not_found")
