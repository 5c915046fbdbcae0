"""Runs a second, and the time to compare one pair, on one warm worker.

PSN_CORPUS=path/to/corpus python -m benchmarks.sandbox_speed [--every N]

A skill's runs are those of the worlds that the search keeps for it. Each comparison starts with
nothing remembered. CPU time is that of both processes, which take turns.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from analyzer.entries import Entry
from analyzer.library import ChangeSet
from analyzer.program import Program
from benchmarks.corpus import corpus_libraries
from benchmarks.mutants import mutants_of
from benchmarks.rewrites import rewritten
from sandbox.differential.compare import BUDGET, compare
from sandbox.sandbox import Sandbox
from sandbox.search.explore import explore

RUNS = 100


def clocks() -> tuple[float, float]:
    """Wall time, and CPU time with that of the workers, as far as the system tells it."""
    children = Path("/proc/self/task").glob("*/children")
    pids = [pid for each in children for pid in each.read_text().split()]
    nanoseconds = sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) for pid in pids)
    return time.perf_counter(), time.process_time() + nanoseconds / 1e9


def seconds(job: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = clocks()
    job()
    wall_after, cpu_after = clocks()
    return wall_after - wall, cpu_after - cpu


def measure(sandbox: Sandbox, old: Program, entry: Entry) -> dict[str, tuple[float, float]]:
    mutant = Random(0).choice(list(mutants_of(entry, old.host.game))).mutated()
    times = {}
    for label, skill in (("a rewrite", rewritten(entry.skill)), ("a mutant", rewritten(mutant))):
        sandbox.forget()
        new = old.updated(ChangeSet((skill,)))
        times[label] = seconds(partial(compare, sandbox, old, new, [entry.name]))
    kept = explore(sandbox, old, entry.name, worlds=BUDGET).kept
    cases = [outcome.case for outcome in kept]

    def run_many() -> None:
        for done in range(0, RUNS, len(cases)):
            sandbox.probe(old, entry.name, cases[: RUNS - done])

    return times | {"runs": seconds(run_many)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--every", type=int, default=2, help="take every Nth skill")
    every = parser.parse_args().every
    times = defaultdict(list)
    with Sandbox() as sandbox:
        for library in corpus_libraries().values():
            program = Program(library)
            entries = [e for e in program.entries.values() if e.main and not e.source.problems]
            explore(sandbox, program, entries[0].name, seed=1)
            for entry in entries[::every]:
                for label, pair in measure(sandbox, program, entry).items():
                    times[library.host.name, label].append(pair)
    print(f"{'the median skill':46}{'wall':>8}{'CPU':>8}")
    for (host, label), pairs in times.items():
        medians = map(statistics.median, zip(*pairs, strict=True))
        what = "runs a second" if label == "runs" else f"ms to compare {label}"
        wall, cpu = (RUNS / m if label == "runs" else 1000 * m for m in medians)
        print(f"{host:9}{len(pairs):3} skills  {what:25}{wall:8.0f}{cpu:8.0f}")


if __name__ == "__main__":
    main()
