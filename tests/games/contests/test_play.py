from statistics import fmean

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.contests.actions import skill
from games.reviews.actions import find_or_compute
from tests.support.clients import refusal
from tests.support.contests import Contest
from tests.support.games import CODE
from tests.support.rows import row

MISS, SECOND_CODE = row("ROYG"), row("BRYP")


def review_next():
    if claim := skill.claim_next():
        skill.record(claim, [find_or_compute(claim.rules, clues) for clues in claim.boards])
    return claim


def test_a_guess_is_answered_and_is_safe_to_send_again_even_after_the_end(time, host, ann):
    contest = Contest(host, ann, codes=[CODE, SECOND_CODE])
    reply = contest.guess_all(ann, 1, [MISS])
    assert (reply["black"], reply["white"], reply["cracked"]) == (0, 2, False)
    assert contest.guess_all(ann, 1, [MISS]) == reply
    assert contest.guess_all(ann, 1, [CODE], first=2)["cracked"]
    time.advance(1)
    contest.end()
    assert contest.guess_all(ann, 1, [MISS, CODE])["cracked"]
    assert refusal(contest.attempt(ann, "guess", board=2, number=1, pegs=MISS)) == (409, "wrong_status")


@pytest.mark.parametrize(
    ("board", "number", "pegs", "expected"),
    [
        (1, 1, CODE, (409, "conflict")),
        (1, 3, CODE, (409, "conflict")),
        (2, 1, SECOND_CODE, (409, "conflict")),
        (3, 1, CODE, (409, "conflict")),
        (1, 2, row("RRRR"), (400, "invalid_pegs")),
        (1, 2, row("ROY"), (400, "invalid_pegs")),
    ],
)
def test_a_guess_out_of_place_costs_nothing(host, ann, board, number, pegs, expected):
    contest = Contest(host, ann, codes=[CODE, SECOND_CODE])
    boards = contest.guess_all(ann, 1, [MISS])["contest"]["boards"]
    assert refusal(contest.attempt(ann, "guess", board=board, number=number, pegs=pegs)) == expected
    assert contest.see(ann)["boards"] == boards


def test_nobody_guesses_in_the_lobby_or_without_joining(host, ann):
    contest, guess = Contest(host, ann, start=False), {"board": 1, "number": 1, "pegs": CODE}
    assert refusal(contest.attempt(ann, "guess", **guess)) == (409, "wrong_status")
    contest.do(host, "start")
    assert refusal(contest.attempt(host, "guess", **guess)) == (403, "not_seated")


def test_ranks_go_by_boards_then_guesses_on_them_then_time(time, host, new_player):
    contest = Contest(host, codes=[CODE, SECOND_CODE], guess_limit=8)
    scripts = {
        "Idle": [],
        "Failed first": [([MISS] * 8, 1), ([SECOND_CODE], 1)],
        "Stuck on second": [([CODE], 1), ([MISS] * 3, 1)],
        "Slow": [([MISS, CODE], 9), ([MISS, SECOND_CODE], 9)],
        "Quick": [([MISS, CODE], 2), ([MISS, SECOND_CODE], 3)],
        "Frugal": [([CODE], 1), ([MISS, SECOND_CODE], 60)],
    }
    for name, script in scripts.items():
        contest.do(player := new_player(name), "join")
        for board, (rows, pace) in enumerate(script, start=1):
            for number, pegs in enumerate(rows, start=1):
                time.advance(pace)
                contest.do(player, "guess", board=board, number=number, pegs=pegs)
    assert contest.table("rank", "cracked", "guesses", "time_ms", "board") == [
        ("Frugal", 1, 2, 3, 60_000, None),
        ("Quick", 2, 2, 4, 5000, None),
        ("Slow", 3, 2, 4, 18_000, None),
        ("Failed first", 4, 1, 1, 0, None),
        ("Stuck on second", 4, 1, 1, 0, 2),
        ("Idle", 6, 0, 0, 0, 1),
    ]


def test_the_standings_come_in_pages_each_with_me(host, new_player):
    players = [new_player(f"P{n}") for n in range(5)]
    contest = Contest(host, *players)
    pages = [contest.see(players[4], "/standings?limit=2")]
    while pages[-1]["next"]:
        pages.append(players[4].get(pages[-1]["next"]))
    names = [[row["player"]["name"] for row in page["results"]] for page in pages]
    assert names == [["P0", "P1"], ["P2", "P3"], ["P4"]]
    assert {page["me"]["player"]["id"] for page in pages} == {players[4].id}
    assert contest.see(host, "/standings?limit=5") | {"results": []} == {
        "results": [],
        "next": None,
        "me": None,
    }


def test_each_entrant_has_drawn_codes_of_their_own(host, ann, bob):
    contest = Contest(host, ann, bob, boards=10)
    contest.end()
    codes = [[tuple(board["secret"]) for board in contest.see(player)["boards"]] for player in (ann, bob)]
    assert codes[0] != codes[1]
    assert len(set(codes[0])) > 1


def test_a_guess_takes_three_queries_and_writes_only_its_entry(host, ann):
    contest = Contest(host, ann, codes=[CODE])
    with CaptureQueriesContext(connection) as queries:
        contest.guess_all(ann, 1, [MISS])
    assert [query["sql"].split()[0] for query in queries] == ["SELECT", "SELECT", "UPDATE"]
    assert queries[2]["sql"].split()[1] == "games_entry"


def test_skill_comes_after_the_end_from_the_boards_that_were_played_out(host, ann, bob):
    contest = Contest(host, ann, bob, codes=[CODE, SECOND_CODE, CODE], guess_limit=8)
    for board, rows in enumerate(([MISS, MISS, CODE], [MISS] * 8, [MISS] * 3), start=1):
        contest.guess_all(ann, board, rows)
    contest.guess_all(bob, 1, [MISS])
    assert review_next() is None
    assert (contest.end()["reviewed"], contest.table("skill")) == (False, [("Ann", None), ("Bob", None)])
    while review_next():
        pass
    losses = [-contest.see(bob, f"/boards/{board}/review?player={ann.id}")["skill"] for board in (1, 2)]
    assert contest.table("skill") == [("Ann", pytest.approx(fmean(losses))), ("Bob", None)]
    assert (contest.see(ann)["reviewed"], min(losses) > 0) == (True, True)
    assert contest.see(bob, "/boards/2/review")["guesses"] == []


def test_contests_take_turns_to_be_reviewed_and_a_dead_claim_lapses(time, host, ann, bob):
    large, small = Contest(host, ann, bob, codes=[CODE]), Contest(host, ann, codes=[CODE])
    for contest, player in ((large, ann), (large, bob), (small, ann)):
        contest.guess_all(player, 1, [CODE])
    for contest in (large, small):
        contest.end()
        time.advance(1)
    assert (review_next().code, skill.claim_next().code, review_next().code) == (
        large.code,
        small.code,
        large.code,
    )
    assert review_next() is None
    time.advance(30)
    assert review_next().code == small.code


def test_an_entrant_whose_review_always_fails_holds_nobody_up_for_good(time, host, ann, bob):
    contest = Contest(host, ann, bob, codes=[CODE])
    contest.guess_all(ann, 1, [CODE])
    contest.guess_all(bob, 1, [MISS, CODE])
    contest.end()
    failing = skill.claim_next()
    time.advance(30)
    assert review_next().entry_id != failing.entry_id
    for _ in range(skill.MOST_TRIES - 1):
        assert skill.claim_next() == failing
        time.advance(30)
    assert (skill.claim_next(), contest.see(host)["reviewed"]) == (None, True)
    assert [loss is None for _, loss in contest.table("skill")] == [True, False]


@pytest.mark.parametrize(("seconds", "told"), [(3600, []), (3601, ["contest.played"])])
def test_the_host_of_a_long_contest_hears_once_of_each_who_finishes(host, ann, seconds, told):
    contest = Contest(host, ann, host, boards=2, seconds=seconds)
    contest.play_on(host)
    contest.play_on(ann, boards=1)
    assert host.get("/me/notifications")["notifications"] == []
    last = contest.play_on(ann)["boards"][1]["guesses"][-1]
    contest.do(ann, "guess", board=2, number=last["number"], pegs=last["pegs"])
    news = host.get("/me/notifications")["notifications"]
    assert [(each["type"], each["contest"], each["room"]) for each in news] == [
        (kind, contest.code, None) for kind in told
    ]
