"""Simulated servers for the boosting detector: honest crowds, and the ways to feed a rating.

Boards are played by the bots, and pairing, ratings, effort and evidence are the server's own functions.
"""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from mastermind.instants import DAY
from mastermind.pegs import Clue, score
from mastermind.rating import boosting
from mastermind.rating.effort import QUIT, effort_of
from mastermind.rating.games import strength_after
from mastermind.rating.glicko import Strength
from mastermind.rating.pairing import ANYONE_AFTER, RATED_GAMES_A_DAY, Seeker, pair_up
from mastermind.solver.bots import strategy
from tests.mastermind.solver.boards import play
from tests.support.rows import all_codes

LIMIT, RULES = 10, "distinct"


@cache
def boards_of(level):
    """A `blind` player, such as a young child, pays no heed to the answers."""
    rng, codes = random.Random(level), all_codes(RULES)
    if level != "blind":
        return [tuple(play(strategy(level, RULES, rng), rng.choice(codes))[:LIMIT]) for _ in range(300)]
    boards = []
    for secret in rng.choices(codes, k=300):
        rows = rng.sample(codes, LIMIT)
        rows = rows[: rows.index(secret) + 1] if secret in rows else rows
        boards.append(tuple(Clue(row, score(secret, row)) for row in rows))
    return boards


@dataclass(eq=False)
class Person:
    """`quits` is the share of games that they give up, after one of `quits_after` guesses."""

    level: str = "medium"
    quits: float = 0.0
    quits_after: tuple = (0, 1, 1, 2, 3)
    strength: Strength = field(default_factory=Strength)
    games: list = field(default_factory=list)
    met: set = field(default_factory=set)
    contested: set = field(default_factory=set)
    flagged_after: int | None = None
    was_listed: bool = False


class Society:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.today = Counter()

    def next_day(self):
        self.today.clear()

    def race(self, one, other, quitter=None):
        """`quitter` gives this game up, whatever their habits."""
        if self.today[pair := frozenset((id(one), id(other)))] >= RATED_GAMES_A_DAY:
            return
        boards = {person: self.rng.choice(boards_of(person.level)) for person in (one, other)}
        length = min(map(len, boards.values()))
        stops = {
            person: self.rng.choice(person.quits_after)
            for person in boards
            if person is quitter or self.rng.random() < person.quits
        }
        leaver = min((person for person in stops if stops[person] < length), key=stops.get, default=None)
        boards = {person: board[:length] for person, board in boards.items()}
        if leaver:
            boards = {
                person: board[: stops[leaver] + (person is not leaver)] for person, board in boards.items()
            }
        results = self._results(boards, leaver)
        sides = ((one, other), (other, one))
        efforts = {own: effort_of(boards[own], boards[rival], own is leaver) for own, rival in sides}
        before = {person: person.strength for person in boards}
        self.today[pair] += results[one] != "void"
        for own, rival in sides:
            own.strength = strength_after(before[own], before[rival], results[own])
            own.games.append((rival, results[own], efforts[own], efforts[rival], before[rival].rating))
            if results[own] != "void":
                own.met.add(rival)
                if not set(efforts.values()) & set(QUIT):
                    own.contested.add(rival)
        for person in boards:
            _judge(person)

    def _results(self, boards, leaver):
        if leaver and not boards[leaver]:
            return dict.fromkeys(boards, "void")
        winners = [p for p, board in boards.items() if (p is not leaver if leaver else board[-1].cracks)]
        if not winners:
            return dict.fromkeys(boards, "drawn")
        winner = self.rng.choice(winners)
        return {person: "won" if person is winner else "lost" for person in boards}

    def queue(self, people):
        """Those who are there are paired as the queue pairs them."""
        there = {str(id(person)): person for person in people}
        seekers = [Seeker(key, RULES, there[key].strength.rating, place) for place, key in enumerate(there)]
        often = {frozenset(map(str, pair)) for pair, n in self.today.items() if n >= RATED_GAMES_A_DAY}
        for pair in pair_up(seekers, set(), ANYONE_AFTER + DAY, often):
            self.race(*(there[seeker.player] for seeker in pair))


def _judge(person):
    def weigh(rival, result, effort, rival_effort, rating):
        is_stranger = len(rival.met) <= (person in rival.met)
        return boosting.evidence_of(boosting.Game(result, effort, rival_effort, is_stranger, rating))

    if person.flagged_after is None and weigh(*person.games[-1]) > 0:
        weights = (weigh(*game) for game in person.games[-boosting.GAMES_WEIGHED :])
        person.flagged_after = len(person.games) if boosting.suspect_run(weights) else None
    eligible = not person.strength.provisional and len(person.contested) >= boosting.OPPONENTS_TO_BE_LISTED
    person.was_listed |= eligible and person.flagged_after is None


def honest_server(size, seed, days=30, visitors=0.25):
    """Gives its regulars. Each day has ten rounds, at which 60% of them are there.

    Each round also brings `visitors` for each regular who is there. They play once and never return.
    """
    society = Society(seed)
    rng = society.rng

    def draw(habits):
        level = rng.choices(("blind", "easy", "medium", "perfect"), (10, 35, 50, 5))[0]
        return Person(level, rng.choices(list(habits), list(habits.values()))[0])

    regulars = [draw({0.03: 60, 0.15: 25, 0.5: 10, 1.0: 5}) for _ in range(size)]
    for _ in range(days):
        society.next_day()
        for _ in range(10):
            there = [person for person in regulars if rng.random() < 0.6]
            there += [draw({0.4: 1}) for _ in there if rng.random() < visitors]
            rng.shuffle(there)
            # Few wait at the same moment, so the queue has little choice.
            for start in range(0, len(there), 6):
                society.queue(there[start : start + 6])
    return regulars


def pair_by_turns(seed, guesses=1):
    """Two players give up by turns, for a month."""
    return ring(seed, size=2, guesses=guesses)


def ring(seed, size=6, guesses=1, level="medium", days=30):
    """Each day every two members meet as often as is rated, and give up by turns."""
    society, members = Society(seed), [Person(level, quits_after=(guesses,)) for _ in range(size)]
    turns = defaultdict(int)
    for _ in range(days):
        society.next_day()
        for pair in list(combinations(members, 2)) * RATED_GAMES_A_DAY:
            turns[pair] += 1
            society.race(*pair, quitter=pair[turns[pair] % 2])
    return members


def fed_by_new_players(seed, games=25, **feeder):
    """One player meets new players of their own, each once."""
    society, booster = Society(seed), Person()
    for _ in range(games):
        society.race(booster, Person(**feeder))
    return [booster]


def fed_by_a_stable(seed, size=6, days=10, **feeder):
    """The feeders first play each other and the booster in earnest, and then lose to the booster each day."""
    society, booster, stable = Society(seed), Person(), [Person() for _ in range(size)]
    for pair in combinations([booster, *stable], 2):
        society.race(*pair)
    for member in stable:
        vars(member).update(feeder)
    for _ in range(days):
        society.next_day()
        for member in stable * RATED_GAMES_A_DAY:
            society.race(booster, member)
    return [booster]
