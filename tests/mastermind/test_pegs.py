from collections import Counter

import pytest

from mastermind.fingerprint import fingerprint
from mastermind.pegs import Answer, score
from tests.support.rows import SALT, all_codes, row

ANSWERS = [(black, white) for black in range(5) for white in range(5 - black) if (black, white) != (3, 1)]


@pytest.mark.parametrize(
    ("secret", "guess", "black", "white"),
    [
        ("ROYG", "RROO", 1, 1),
        ("ROYG", "RRRR", 1, 0),
        ("GGRB", "GRGG", 1, 2),
        ("ROYG", "GYOR", 0, 4),
        ("RRRO", "OOOR", 0, 2),
        ("R_YG", "__RG", 2, 1),
        ("RRO", "ORR", 1, 2),
        ("UUNRO", "NUUUO", 2, 2),
    ],
)
def test_known_answers(secret, guess, black, white):
    assert score(row(secret), row(guess)) == Answer(black, white)


@pytest.mark.parametrize(
    ("rules", "guess", "counts"),
    [
        ("distinct", "ROYG", [0, 0, 84, 88, 9, 0, 48, 72, 8, 12, 24, 6, 8, 1]),
        ("classic", "RROO", [256, 256, 96, 16, 1, 256, 208, 36, 0, 114, 32, 4, 20, 1]),
        ("classic", "RROY", [81, 276, 222, 44, 2, 182, 230, 84, 4, 105, 40, 5, 20, 1]),
        ("advanced", "RR__", [625, 500, 150, 20, 1, 500, 320, 44, 0, 172, 40, 4, 24, 1]),
    ],
)
def test_how_a_first_guess_splits_the_codes(rules, guess, counts):
    split = Counter(score(code, row(guess)) for code in all_codes(rules))
    assert [split[Answer(*answer)] for answer in ANSWERS] == counts
    assert sum(counts) == len(all_codes(rules))


@pytest.mark.parametrize(
    ("board", "pegs", "expected"),
    [
        (1, "ROYG", "09c15b7dd63de9a69bf17ccf34720cd2ec2ca06529e3b31e48e8d551e45eb3fb"),
        (2, "P_PB", "8c07d4bd3ac4059b0d12d320eb7fe3860791eda353104bf8c767c1efed51a128"),
    ],
)
def test_known_fingerprints(board, pegs, expected):
    assert fingerprint("3f2504e0-4f89-41d3-9a0c-0305e82c3301", board, row(pegs), SALT) == expected
