import asyncio

import pytest

from core.callers import Callers, UnknownToken, bearer_token


class Database:
    """Every token that starts with a player's name and a hyphen is that player's."""

    def __init__(self):
        self.queries = []

    def find_players(self, tokens):
        self.queries.append(set(tokens))
        return {token: token.partition("-")[0] for token in tokens if "-" in token}


def ask(callers, *tokens):
    async def together():
        lookups = (callers.player_of(token, asyncio.to_thread) for token in tokens)
        return await asyncio.gather(*lookups, return_exceptions=True)

    return asyncio.run(together())


@pytest.mark.parametrize("header", ["Bearer abc", "bearer   abc ", "\xa0BEARER \xa0\x85abc\xa0\t"])
def test_a_token_has_one_spelling(header):
    assert bearer_token(header) == "abc"


@pytest.mark.parametrize("header", ["", "abc", "Bearer", "Bearer \xa0", "Basic abc"])
def test_other_headers_have_no_token(header):
    assert bearer_token(header) == ""


def test_devices_are_one_caller_and_a_known_token_costs_no_query():
    callers = Callers((database := Database()).find_players)
    for _ in range(2):
        assert ask(callers, "ann-1", "ann-2", "ann-1", "bob-1") == ["ann", "ann", "ann", "bob"]
    assert database.queries == [{"ann-1", "ann-2", "bob-1"}]


def test_made_up_tokens_share_their_queries_and_push_no_real_one_out():
    callers = Callers((database := Database()).find_players, most=2)
    *made_up, real = ask(callers, *map(str, range(999)), "ann-1")
    assert ({type(outcome) for outcome in made_up}, real) == ({UnknownToken}, "ann")
    assert len(database.queries) == 2
    ask(callers, *map(str, range(999)))
    assert callers.known("ann-1") == "ann"


def test_the_token_that_has_gone_longest_unused_is_forgotten():
    callers = Callers(Database().find_players, most=2)
    for token in ("ann-1", "bob-1", "ann-1", "cy-1"):
        ask(callers, token)
    assert [callers.known(token) for token in ("ann-1", "bob-1", "cy-1")] == ["ann", None, "cy"]


def test_a_failed_query_fails_all_who_wait_and_the_next_is_tried():
    outcomes = iter([TimeoutError(), {"ann-1": "ann"}])

    def find_players(_):
        if isinstance(outcome := next(outcomes), Exception):
            raise outcome
        return outcome

    callers = Callers(find_players)
    assert {type(outcome) for outcome in ask(callers, *map(str, range(600)))} == {TimeoutError}
    assert ask(callers, "ann-1") == ["ann"]
