"""Times the pairing of a wave of tickets, in processor time: `python -m tests.load.pairing`."""

import random
from statistics import median
from time import process_time

from mastermind.rating.pairing import ANYONE_AFTER, Seeker, pair_up

TICKETS, ROUNDS = 1000, 20


def waves(rng):
    """Each kind of wave: its name, its ratings, the longest wait in it, and its blocks."""
    spread = [rng.gauss(1500, 300) for _ in range(TICKETS)]
    neighbours = {frozenset((str(n), str(n + step))) for n in range(TICKETS) for step in range(1, 21)}
    yield "all newcomers", [1500] * TICKETS, 0, set()
    yield "spread ratings, just arrived", spread, 0, set()
    yield "spread ratings, waiting up to 20 s", spread, 2 * ANYONE_AFTER, set()
    yield "each blocks the 40 nearest", sorted(spread), 2 * ANYONE_AFTER, neighbours


def main():
    rng = random.Random(1)
    for name, ratings, longest, blocked in waves(rng):
        seekers = [Seeker(str(n), "distinct", r, -rng.randint(0, longest)) for n, r in enumerate(ratings)]
        times = []
        for _ in range(ROUNDS):
            start = process_time()
            pairs = pair_up(seekers, blocked, 0)
            times.append(1000 * (process_time() - start))
        print(f"{name}: {len(pairs)} pairs, median {median(times):.1f} ms, worst {max(times):.1f} ms")


if __name__ == "__main__":
    main()
