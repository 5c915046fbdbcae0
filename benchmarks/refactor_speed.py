"""Times `psn refactor`, checks included, on 50 skills, on ten times as many, and on 200 real ones.

The skills are those of voyager-trial1.json in PSN_CORPUS or, without it, of the example library.
Each copy has other names and other numbers, so that it is a sibling of the rest and no duplicate.
The real skills are those of all the libraries in PSN_CORPUS and Voyager's third, in PSN_PROJECTS.
"""

import os
import resource
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import psn_tools as psn
from analyzer.edits import Edit, apply_edits
from analyzer.syntax import parse
from benchmarks.corpus import corpus_libraries
from benchmarks.lint_speed import ROOT, renamed
from benchmarks.refactor_corpus import voyagers_third

SKILLS, REAL_SKILLS = 50, 200


def source_library() -> psn.Library:
    if folder := os.environ.get("PSN_CORPUS"):
        return psn.load(Path(folder, "voyager-trial1.json"))
    print("PSN_CORPUS is not set, so the skills are copies of examples/library.")
    return psn.load(ROOT / "examples/library")


def variations(library: psn.Library) -> Iterator[psn.Skill]:
    """0 and 1 stay, as they are mostly directions and no amounts."""
    yield from library
    for shift in count(1):
        for skill in renamed(library, f"V{shift}"):
            numbers = (n for n in parse(skill.code).of_type("number") if n.text.isdecimal())
            amounts = (number for number in numbers if int(number.text) > 1)
            edits = (Edit(n.start, n.end, str(int(n.text) + shift)) for n in amounts)
            yield replace(skill, code=apply_edits(skill.code, edits))


def real_skills() -> Iterator[psn.Skill]:
    """Each library's names get a suffix, as several have skills of one name."""
    libraries = [*voyagers_third().values(), *corpus_libraries().values()]
    for number, library in enumerate(libraries):
        yield from renamed(library, f"L{number}")


def measure(library: psn.Library) -> tuple[float, float]:
    """Wall and CPU seconds, the sandbox's process included."""
    started, used = time.perf_counter(), sum(os.times()[:4])
    plan = psn.refactor(library)
    wall, cpu = time.perf_counter() - started, sum(os.times()[:4]) - used
    verified = sum(each.status == "verified" for each in plan.refactors)
    print(
        f"{len(library):4} skills   {wall:6.1f} s, {cpu:6.1f} s of CPU   "
        f"{verified} of {len(plan.refactors)} refactors verified, "
        f"tokens {plan.after.tokens / plan.before.tokens - 1:+.0%}",
        flush=True,
    )
    return wall, cpu


def main() -> None:
    if sys.argv[1:] == ["real"]:
        measure(psn.Library.of(islice(real_skills(), REAL_SKILLS)))
        kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"At most {kilobytes // 1024} MB, apart from the sandbox's workers.")
        return
    factor = int(sys.argv[1]) if sys.argv[1:] else 10
    source = source_library()
    small, large = (
        measure(psn.Library.of(islice(variations(source), size)))
        for size in (SKILLS, factor * SKILLS)
    )
    print(
        f"{factor} times the skills take {large[0] / small[0]:.1f} times as long, "
        f"and {large[1] / small[1]:.1f} times the CPU."
    )


if __name__ == "__main__":
    main()
