import pytest

from config import environment
from core import rate_limits
from games.contests.actions import entering, hosting
from mastermind.rule_sets import RULE_SETS
from tests.support.clients import ok, refusal
from tests.support.contests import Contest
from tests.support.games import CODE
from tests.support.rows import row


def test_a_new_contest_has_the_defaults_and_nobody_in_it(host):
    reply = host.request("POST", "/contests")
    contest = reply.json()
    assert reply.status_code == 201
    assert contest["settings"] == {
        "rules": "distinct",
        "boards": 5,
        "guess_limit": 10,
        "seconds": 1200,
        "host_codes": False,
    }
    assert (contest["status"], contest["entrants"], contest["host"]["id"]) == ("lobby", 0, host.id)
    assert {contest[field] for field in ("title", "starts_at", "ends_at", "boards", "you")} == {None}
    assert contest["invite_url"] == f"http://testserver/contest/{contest['code']}"
    assert "invited" in host.http.get(contest["invite_url"]).text


def test_a_code_is_typed_as_loosely_as_a_rooms(host, ann):
    code = Contest(host).code
    assert len(code) == 8
    assert ann.post(f"/contests/{code[:4].lower()} - {code[4:]}/join")["code"] == code
    assert refusal(ann.request("GET", f"/contests/{code[:6]}")) == (404, "not_found")


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        ({"boards": 0}, "/boards", "too_small"),
        ({"boards": 11}, "/boards", "too_large"),
        ({"seconds": 59}, "/seconds", "too_small"),
        ({"seconds": 604_801}, "/seconds", "too_large"),
        ({"guess_limit": 9}, "/guess_limit", "not_allowed"),
        ({"codes": []}, "/codes", "too_short"),
        ({"codes": [CODE] * 11}, "/codes", "too_long"),
        ({"codes": CODE}, "/codes/0", "wrong_type"),
        ({"title": "x" * 61}, "/title", "too_long"),
        ({"title": " \u200b"}, "/title", "too_short"),
        ({"title": "two\nlines"}, "/title", "bad_character"),
        ({"title": "Class of the t0ad"}, "/title", "not_allowed"),
        ({"follows": "BCDFGHJK"}, "/follows", "not_allowed"),
        ({"follows": "\0"}, "/follows", "not_allowed"),
    ],
)
def test_a_bad_setting_is_named(host, settings, body, pointer, code):
    settings.BLOCKED_WORDS = ("toad",)
    error = host.request("POST", "/contests", json=body).json()["errors"][0]
    assert (error["pointer"], error["code"]) == (pointer, code)
    assert host.get("/contests")["results"] == []


def test_a_title_is_counted_as_a_reader_sees_it(host):
    assert host.post("/contests", title=" " + "👩‍🏫" * 60)["title"] == "👩‍🏫" * 60


def test_the_hosts_codes_must_be_legal_and_set_the_boards(host):
    assert refusal(host.request("POST", "/contests", json={"codes": [row("RRRR")]})) == (400, "invalid_pegs")
    contest = host.post("/contests", codes=[row("RRRR"), CODE], rules="classic", boards=7, start=True)
    assert (contest["settings"]["boards"], contest["status"]) == (2, "playing")
    assert refusal(host.request("POST", f"/contests/{contest['code']}/join")) == (409, "conflict")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_rule_set_can_be_played(host, ann, rules):
    assert Contest(host, ann, rules=rules, boards=1, guess_limit=12).play_on(ann)["boards"][0]["cracked"]


def test_a_retry_with_the_same_key_opens_no_second_contest(host, ann):
    def send(player):
        return ok(player.request("POST", "/contests", {"Idempotency-Key": "one"}))["code"]

    assert send(host) == send(host) != send(ann)


def test_only_the_host_starts_ends_kicks_and_downloads(host, ann):
    contest = Contest(host, ann, start=False)
    for command, body in (("start", {}), ("end", {}), ("kick", {"player": ann.id})):
        assert refusal(contest.attempt(ann, command, **body)) == (403, "not_host")
    assert refusal(contest.ask(ann, "/standings.csv")) == (403, "not_host")


def test_every_write_is_safe_to_send_again(time, host, ann, bob, new_player):
    contest, cy = Contest(host, start=False), new_player()
    steps = [(ann, "join", {}), (bob, "join", {}), (cy, "join", {}), (host, "start", {}), (bob, "leave", {})]
    steps += [(host, "kick", {"player": cy.id}), (host, "end", {})]
    for actor, command, body in steps:
        first = contest.do(actor, command, **body)
        time.advance(1)
        assert contest.do(actor, command, **body) | {"server_time": first["server_time"]} == first
    assert [
        contest.do(actor, command, **body)["entrants"] for actor, command, body in (steps[0], *steps[3:])
    ] == [1] * 5
    assert [each["type"] for each in ann.get("/me/notifications")["notifications"]] == [
        "contest.started",
        "contest.finished",
    ]


def test_a_lobby_can_be_ended_and_then_never_starts(host, ann, bob):
    contest = Contest(host, ann, start=False)
    ended = contest.end()
    assert (ended["status"], ended["starts_at"], ended["reviewed"]) == ("finished", None, True)
    for actor, command in ((host, "start"), (bob, "join"), (ann, "leave")):
        assert refusal(contest.attempt(actor, command)) == (409, "wrong_status")
    assert contest.table() == [("Ann",)]


def test_leaving_and_joining_again_gives_back_the_same_boards(host, ann):
    contest = Contest(host, ann, boards=2)
    boards = contest.play_on(ann, boards=1)["boards"]
    left = contest.do(ann, "leave")
    assert (left["you"], left["boards"], left["entrants"], contest.table()) == ("left", None, 0, [])
    assert refusal(contest.attempt(ann, "guess", board=2, number=1, pegs=CODE)) == (403, "not_seated")
    assert contest.do(ann, "join")["boards"] == boards
    assert contest.table("cracked") == [("Ann", 1)]


def test_a_kicked_player_leaves_the_standings_and_cannot_return(host, ann, bob):
    contest = Contest(host, ann, host)
    assert contest.do(host, "kick", player=ann.id)["entrants"] == 1
    assert (contest.do(ann, "leave")["you"], contest.table()) == ("kicked", [("Host",)])
    assert refusal(contest.attempt(ann, "join")) == (403, "blocked")
    assert refusal(contest.attempt(ann, "guess", board=1, number=1, pegs=CODE)) == (403, "not_seated")
    assert refusal(contest.attempt(host, "kick", player=bob.id)) == (404, "not_found")
    assert refusal(contest.attempt(host, "kick", player=host.id)) == (409, "conflict")


def test_an_old_link_leads_to_the_groups_newest_contest(host, ann, bob):
    first = Contest(host, ann, bob)
    first.do(host, "kick", player=bob.id)
    assert refusal(host.request("POST", "/contests", json={"follows": first.code})) == (409, "wrong_status")
    assert first.end()["latest"] is None
    assert refusal(ann.request("POST", "/contests", json={"follows": first.code})) == (400, "invalid_request")
    second = Contest(host, follows=first.code.lower())
    assert refusal(host.request("POST", "/contests", json={"follows": first.code})) == (409, "wrong_status")
    second.end()
    third = Contest(host, follows=second.code)
    assert [each.see(ann)["latest"] for each in (first, second, third)] == [third.code, third.code, None]
    assert first.see(bob)["latest"] is None


def test_the_list_has_what_one_hosts_or_has_entered_newest_first(host, ann):
    own, both, entered, left = Contest(ann), Contest(ann, ann), Contest(host, ann), Contest(host, ann)
    Contest(host)
    left.do(ann, "leave")
    both.end()
    page = ann.get("/contests?limit=2")
    rest = ann.get(page["next"])
    assert [each["code"] for each in page["results"] + rest["results"]] == [entered.code, both.code, own.code]
    assert rest["next"] is None
    assert [each["code"] for each in ann.get("/contests?status=lobby,Finished")["results"]] == [both.code]


def test_hosting_is_bounded(host):
    contests = [Contest(host, start=False) for _ in range(hosting.MAX_HOSTED)]
    assert refusal(host.request("POST", "/contests")) == (409, "conflict")
    contests[0].end()
    assert host.post("/contests")["status"] == "lobby"


def test_entering_is_bounded(host, ann, bob, new_player, monkeypatch):
    for name, most in (("MAX_ENTRANTS", 1), ("MAX_ENTRIES", 2), ("MAX_ENTERED", 1)):
        monkeypatch.setattr(entering, name, most)
    contest = Contest(host, ann)
    assert refusal(contest.attempt(bob, "join")) == (409, "contest_full")
    assert refusal(Contest(host).attempt(ann, "join")) == (409, "conflict")
    for actor, command in ((ann, "leave"), (bob, "join"), (bob, "leave")):
        contest.do(actor, command)
    assert refusal(contest.attempt(new_player(), "join")) == (409, "contest_full")
    assert contest.do(ann, "join")["entrants"] == 1


@pytest.fixture
def _default_limits(settings, monkeypatch):
    monkeypatch.setattr(rate_limits, "_made", {})
    settings.RATE_LIMITS, settings.REDIS_URL = environment.rates(), None


@pytest.mark.usefixtures("_default_limits")
def test_three_classes_behind_one_address_meet_no_limit_though_all_mistype(new_player):
    for _ in range(3):
        contest = Contest(new_player(), boards=1)
        for pupil in [new_player() for _ in range(30)]:
            assert {pupil.request("GET", "/contests/BBBBBBBB").status_code for _ in range(3)} == {404}
            contest.do(pupil, "join")
            contest.do(pupil, "guess", board=1, number=1, pegs=CODE)
        assert contest.end()["entrants"] == 30


@pytest.mark.usefixtures("_default_limits")
def test_a_player_who_guesses_codes_reaches_only_their_own_contests(host, ann, bob):
    own, other = Contest(host, ann), Contest(host)
    assert [ann.request("GET", "/contests/BBBBBBBB").status_code for _ in range(21)] == [404] * 20 + [429]
    assert refusal(other.ask(ann)) == (429, "rate_limited")
    assert (own.see(ann)["you"], other.do(bob, "join")["you"]) == ("entered", "entered")
