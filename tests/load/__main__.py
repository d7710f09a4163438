"""`make bench`, or `make bench BENCH="latency sockets"`. All load stays on loopback, on throwaway servers."""

import argparse
import asyncio
import subprocess
import sys
from pathlib import Path

from tests.load import latency, scale, sockets, solver, throughput
from tests.load.stack import Stack
from tests.support.services import missing_programs


def on_a_new_stack(benchmark):
    def run():
        with Stack() as stack:
            asyncio.run(benchmark(stack))

    return run


def peer():
    subprocess.run(
        [Path(__file__).parent / "peer" / "run", Path(sys.executable).with_name("mastermind")], check=True
    )


BENCHMARKS = {
    "latency": on_a_new_stack(latency.at_light_load),
    "reviews": on_a_new_stack(latency.beside_reviews),
    "throughput": on_a_new_stack(throughput.measure),
    "sockets": on_a_new_stack(sockets.measure),
    "peer": peer,
    "solver": solver.main,
    "scale": on_a_new_stack(scale.measure),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is called {', '.join(unknown)}")
    if missing := missing_programs():
        parser.error(f"install {' and '.join(missing)} first")
    for name in names:
        print(f"\n== {name}", flush=True)
        BENCHMARKS[name]()


if __name__ == "__main__":
    main()
