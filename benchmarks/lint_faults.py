"""How many planted faults are reported, by the right rule and on their line.

The sound skills are those of the libraries in PSN_CORPUS or, without it, of the example library.
"""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import psn_tools as psn
from analyzer.lint import lint
from analyzer.program import Program
from benchmarks.planting import Planted, plant, slips, sound_entries

ROUNDS = 4


def is_reported(program: Program, fault: Planted) -> bool:
    found = lint(program.updated(fault.changes), [fault.skill.name])
    return any(each.rule == fault.rule and each.line in fault.lines for each in found)


def programs() -> Iterator[Program]:
    if folder := os.environ.get("PSN_CORPUS"):
        paths = sorted(path for path in Path(folder).glob("*.json") if path.stem != "defects")
    else:
        print("PSN_CORPUS is not set, so the faults are planted in examples/library.")
        paths = [Path(__file__).parents[1] / "examples/library"]
    return filter(sound_entries, (Program(psn.load(path)) for path in paths))


def main() -> None:
    planted: Counter[str] = Counter()
    reported: Counter[str] = Counter()
    for seed, program in enumerate(programs()):
        for fault in chain(plant(program, seed, ROUNDS), slips(program)):
            planted[fault.disguise] += 1
            if is_reported(program, fault):
                reported[fault.disguise] += 1
            else:
                place = f"{fault.skill.name}:{max(fault.lines)}"
                print(f"missed: {fault.kind} ({fault.disguise}) in {place}")
    for disguise, count in planted.items():
        print(f"{disguise:10} {reported[disguise]:5} of {count:5}")
    share = reported.total() / planted.total()
    print(f"{'all':10} {reported.total():5} of {planted.total():5}  {share:.2%}")


if __name__ == "__main__":
    main()
