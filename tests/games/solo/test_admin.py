from dataclasses import replace

import pytest

from games.solo.models import Run
from mastermind.solo import RUN_FORMAT
from tests.support.rows import other_than, row

RUNS = "/admin/games/run/"


def stored(run):
    return Run.objects.get(id=run["id"])


def test_ended_stages_show_their_codes_and_the_live_one_does_not(superuser, host):
    run = host.post("/runs")
    first = stored(run).load().current.secret
    host.post(f"/runs/{run['id']}/guess", stage=1, number=1, pegs=other_than(first))
    host.post(f"/runs/{run['id']}/guess", stage=1, number=2, pegs=first)
    page = superuser.read(f"{RUNS}{run['id']}/change/")
    assert f"2 [{', '.join(first)}] [4 black, 0 white] Code [{', '.join(first)}] 10,000 points" in page
    assert "Stage 2 0 of 11 guesses Code [hidden] In play" in page

    second = stored(run).load().current.secret
    host.post("/runs")
    assert f"Code [{', '.join(second)}] Not cracked" in superuser.read(f"{RUNS}{run['id']}/change/")


def test_a_live_stage_looks_the_same_whatever_its_code_and_hint(superuser, host):
    run = host.post("/runs")
    host.post(f"/runs/{run['id']}/hint", stage=1)
    pages = set()
    for secret in (row("ROYG"), row("PBGY")):
        state = stored(run).load()
        hint = replace(state.current.hint, color=secret[state.current.hint.hole - 1])
        state = replace(state, stages=(replace(state.current, secret=secret, hint=hint),))
        Run.objects.update(state=RUN_FORMAT.dump(state))
        pages.add(superuser.html(f"{RUNS}{run['id']}/change/").partition("<main")[2])
    assert len(pages) == 1
    assert "A hint was taken." in pages.pop()


def test_runs_are_found_by_player_id_status_and_rules(superuser, host, guest):
    runs = host.post("/runs"), host.post("/runs", rules="classic"), guest.post("/runs")
    abandoned, classic, others = (str(stored(run)) for run in runs)
    assert superuser.listed(RUNS) == [others, classic, abandoned]
    assert superuser.listed(RUNS, q="hos") == superuser.listed(RUNS, q=host.id) == [classic, abandoned]
    assert superuser.listed(RUNS, q=runs[2]["id"]) == [others]
    assert superuser.listed(RUNS, q="nobody") == []
    assert superuser.listed(RUNS, status__exact="abandoned") == [abandoned]
    assert superuser.listed(RUNS, rules__exact="classic") == [classic]


@pytest.mark.parametrize(
    ("rules", "letters", "shown", "holes"),
    [
        ("kids", "RRB", "red, red, blue", 3),
        ("bulls", "ERCO", "9, 0, 8, 1", 4),
        ("super", "UNRRO", "purple, brown, red, red, orange", 5),
    ],
)
def test_a_run_is_drawn_on_its_own_board(superuser, host, rules, letters, shown, holes):
    run = host.post("/runs", rules=rules)
    host.post(f"/runs/{run['id']}/guess", stage=1, number=1, pegs=row(letters))
    assert f"1 [{shown}]" in superuser.read(f"{RUNS}{run['id']}/change/")
    html = superuser.html(f"{RUNS}{run['id']}/change/")
    assert html.count('class="key ') == html.count('class="peg covered"') == holes
