"""Simulates honest servers and boosters against the detector: `python -m tests.load.boosting`."""

from functools import partial
from statistics import median

from tests.mastermind.rating import society

HONEST_PLAYERS, TRIES = 10_000, 200
CHEATS = {
    "two give up by turns": society.pair_by_turns,
    "25 new players give up at once": partial(society.fed_by_new_players, quits=1, quits_after=(0,)),
    "25 new players give up after a guess": partial(society.fed_by_new_players, quits=1, quits_after=(1,)),
    "a ring of 6 gives up by turns, after a guess": society.ring,
    "a ring of 20 does": partial(society.ring, size=20, days=3),
    "a ring of 6 does, after three blind guesses": partial(society.ring, guesses=3, level="blind"),
    "a ring of 6 does, after two earnest guesses": partial(society.ring, guesses=2),
    "25 new players guess blindly to the end": partial(society.fed_by_new_players, level="blind"),
    "60 new players play like the easy bot": partial(society.fed_by_new_players, games=60, level="easy"),
    "6 who have played in earnest then give up": partial(society.fed_by_a_stable, quits=1, quits_after=(1,)),
    "6 who have played in earnest then guess blindly": partial(society.fed_by_a_stable, level="blind"),
}


def describe(people):
    flagged = [person.flagged_after for person in people if person.flagged_after]
    after = f", after {median(flagged):.0f} games at the median" if flagged else ""
    listed = sum(person.was_listed for person in people)
    return f"of {len(people):,}, {len(flagged):,} flagged{after}; {listed:,} ever listed"


def main(honest_players=HONEST_PLAYERS, tries=TRIES):
    for name, cheat in CHEATS.items():
        print(f"{name}: {describe([person for seed in range(tries) for person in cheat(seed)])}", flush=True)
    for size in (10, 1000):
        for visitors in (0, 0.25):
            seeds = range(honest_players // size)
            people = [
                person for seed in seeds for person in society.honest_server(size, seed, visitors=visitors)
            ]
            games = median(len(person.games) for person in people)
            print(
                f"honest, {size} a server, {visitors} visitors each, {games:.0f} games: {describe(people)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
