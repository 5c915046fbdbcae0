"""Times a warm gate on 200 skills, and on ten times as many.

The libraries are those of lint_speed.py. Each edit is new code, so no result of it is remembered.
"""

import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psn_tools as psn
from analyzer.edits import Edit, apply_edits
from analyzer.program import Program
from benchmarks.gate_corpus import reply_with
from benchmarks.lint_speed import SKILLS, copies, source_libraries
from benchmarks.planting import sound_entries
from psn_tools.gate.gate import Gate

EDITS = 80


class TimedGate(Gate):
    """Notes when the static stages are over, which is when the first run is due."""

    static_end = 0.0

    def _stages(self, *arguments):
        for stage, findings in super()._stages(*arguments):
            if stage in ("parse", "lint"):
                self.static_end = time.perf_counter()
            yield stage, findings


def edits(library: psn.Library, mark: str) -> Iterator[psn.Skill]:
    """Sound skills from all over the library, each with one more statement."""
    entries = sound_entries(Program(library))
    for entry in entries[:: max(len(entries) // EDITS, 1)][:EDITS]:
        start = entry.main["body"].start + 1
        edit = Edit(start, start, f'\n  bot.chat("Starting on {mark}.");')
        yield replace(entry.skill, code=apply_edits(entry.skill.code, [edit]))


def cpu_seconds() -> float:
    """The CPU time of this process and, on Linux, of its workers."""
    lists = Path("/proc/self/task").glob("*/children")
    workers = [pid for path in lists for pid in path.read_text().split()]
    spent = (Path(f"/proc/{pid}/schedstat").read_text().split()[0] for pid in workers)
    return time.process_time() + sum(map(int, spent)) / 1e9


def milliseconds(gate: TimedGate, skill: psn.Skill) -> tuple[float, float, float]:
    """The time of the static stages, that of the whole gate, and its CPU time."""
    before, started = cpu_seconds(), time.perf_counter()
    verdict = gate.check(reply_with(skill), skills=[skill.name])
    ended, cpu = time.perf_counter(), cpu_seconds() - before
    if not verdict.accepted:
        raise SystemExit(verdict.feedback)
    return 1000 * (gate.static_end - started), 1000 * (ended - started), 1000 * cpu


def main() -> None:
    sources = source_libraries()
    libraries = [psn.Library.of(copies(sources, size)) for size in (SKILLS, 10 * SKILLS)]
    with ExitStack() as stack:
        gates = [stack.enter_context(TimedGate(library)) for library in libraries]
        for gate in gates:
            milliseconds(gate, next(edits(libraries[0], "a warm-up")))
        # The gates take turns, so that a busy moment hurts both alike.
        turns = zip(*(edits(libraries[0], f"job {n}") for n in range(len(gates))), strict=True)
        rounds = [list(map(milliseconds, gates, turn)) for turn in turns]
    print(f"{len(rounds)} admitted edits: the median, and the 90th percentile")
    for library, times in zip(libraries, zip(*rounds, strict=True), strict=True):
        static, whole, cpu = map(_summary, zip(*times, strict=True))
        print(f"{len(library):5} skills   static {static}   whole gate {whole}   of CPU {cpu}")


def _summary(times: tuple[float, ...]) -> str:
    return f"{statistics.median(times):5.1f} ms, {statistics.quantiles(times, n=10)[-1]:5.1f} ms"


if __name__ == "__main__":
    main()
