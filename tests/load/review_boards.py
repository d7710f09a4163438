"""The boards whose reviews are timed. Each is its clues and its hint."""

import random

from mastermind.pegs import Clue, Hint, score
from mastermind.rule_sets import RULE_SETS
from mastermind.solo import STAGE_LIMITS
from mastermind.solver.bots import strategy
from tests.mastermind.solver.boards import board, play
from tests.support.rows import row

EACH = 100
# The slowest boards that a hill climb has found: the code, the guesses, and how many came before a hint.
_HARD = {
    "distinct": [("ROPY", "YGBO YGBP YGBR GRBY YBGR GYBP OYBR GOYB BYGP BYRP BYOG BPOG", None)],
    "classic": [("YBYR", "GGGG RGOG ROGO GGBP RPOB GGPB OGPB OPOG OYBO RPBB OBPY PPRG", None)],
    "advanced": [
        ("_P_O", "RRRR GRRG RGYR RRYR OGRG YORY YOYY BOYY GBGG G_GG YOYB OPRB", None),
        ("YY_O", "GGGG R_GG RGG_ POPP ___R G_PP ORPP _GPG _GPO RO_G YOPR GRYO", None),
        ("BRY_", "OYGG OYGO OYGY YRYG YOOG YR_G YROG GROP YROP O_YY RGYR RRYP", None),
        ("O_GY", "PPPP PPP_ PPPP PPPP PPBP PPBB PBBB PBBB PYBB PYBB PYBB PYBB", None),
    ],
    "kids": [("YBP", "RRR ROO OOR GOO GGO YGG GYG BGG GBG GGB BYG YBG", None)],
    "eight": [("NNNP", "GGGG GGGY GGGY GGGB NGBG NRBG NRBB NRYB NRYB NRYN NRRN NRRN NRRN", 4)],
    "bulls": [("PERO", "RGUC RGCU RCGU RYCP RYPC RYPC GCPB GCPB RNYU NPOU RUOG UORN BNPU", None)],
    "super": [
        ("PPUUP", "PRRRR PRRRR PORRR PBRRR PBRRR PBRRR PRRRB POROR POUOR POUOR POUOR POUOR POUOR PONOR", 0),
        ("YYBPR", "YUUUU YUUUU YUUUO YUUUO YUBUO YUOUB YUOUB YUOUB YUOGB YYBUO YUBUO YUBUO YUBUO YUBUO", 0),
        (
            "UNRRO",
            "GGGGG RRRRR GGGGB GGGBB BBBBB YYYYY PPPPP RGGGG GRGGG NNNNN UUUUU OOOOO GGRGG GGGRG",
            None,
        ),
    ],
}


def usual_boards(rules):
    """Boards of the easy bot, and as many of random guesses to the first stage's limit."""
    rng, rule_set = random.Random(1), RULE_SETS[rules]
    limit, beginner = STAGE_LIMITS[0] + rule_set.extra_guesses, strategy("easy", rules, rng)
    played = [(play(beginner, rule_set.codes.draw(rng))[:limit], None) for _ in range(EACH)]
    return played + [_wandering(rule_set, limit, rng) for _ in range(EACH)]


def hard_boards(rules):
    return [
        (board(code, guesses), None if after is None else Hint(1, row(code)[0], after))
        for code, guesses, after in _HARD[rules]
    ]


def _wandering(rule_set, limit, rng):
    """Half of these boards have a hint."""
    secret, hole, after = rule_set.codes.draw(rng), rng.randrange(rule_set.holes), rng.randrange(4)
    hint = rng.choice([None, Hint(hole + 1, secret[hole], after)])
    free = rule_set.codes.without([secret])
    bound = free.having(hole, secret[hole]) if hint else free
    guesses = [(free if made < after else bound).draw(rng) for made in range(limit)]
    return [Clue(guess, score(secret, guess)) for guess in guesses], hint
