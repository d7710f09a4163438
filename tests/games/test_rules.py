import pytest

from tests.support.clients import ok, refusal

TEN = ["red", "orange", "yellow", "green", "blue", "pink", "purple", "brown", "cyan", "grey"]


def test_the_rules_are_public_and_each_colour_has_its_own_symbol(http):
    rules = ok(http.get("/api/v1/rules"))
    assert [color["name"] for color in rules["colors"]] == [*TEN[:6], "blank", *TEN[6:]]
    assert len({color["symbol"] for color in rules["colors"]}) == 11
    assert rules["stage_limits"] == [12, 11, 10, 10, 9, 9, 8, 7, 7, 6]
    assert rules["guess_limits"] == [8, 10, 12]
    assert rules["rules"] == [rule_set["name"] for rule_set in rules["rule_sets"]]


def test_a_client_can_learn_each_rule_set(http):
    fields = ("name", "holes", "colors", "repeats", "digits", "codes", "extra_guesses", "rated", "proven")
    assert [tuple(map(one.get, fields)) for one in ok(http.get("/api/v1/rules"))["rule_sets"]] == [
        ("distinct", 4, TEN[:6], False, False, 360, 0, True, True),
        ("classic", 4, TEN[:6], True, False, 1296, 0, True, True),
        ("advanced", 4, [*TEN[:6], "blank"], True, False, 2401, 0, True, True),
        ("kids", 3, TEN[:6], True, False, 216, 0, False, True),
        ("eight", 4, TEN[:8], True, False, 4096, 1, False, True),
        ("bulls", 4, TEN, False, True, 5040, 1, False, True),
        ("super", 5, TEN[:8], True, False, 32768, 2, False, False),
    ]


@pytest.mark.parametrize("rules", ["kids", "eight", "bulls", "super"])
def test_only_rated_rule_sets_have_quick_match_and_ratings(host, rules):
    assert (
        f"{rules} has no quick match"
        in host.request("POST", "/queue", json={"rules": rules}).json()["detail"]
    )
    assert refusal(host.request("GET", "/queue")) == (404, "not_found")
    for path in (f"/ratings/{rules}", f"/players/{host.id}/ratings/{rules}"):
        assert refusal(host.request("GET", path)) == (404, "not_found")
    assert list(host.get("/queue/counts")["waiting"]) == ["distinct", "classic", "advanced"]
