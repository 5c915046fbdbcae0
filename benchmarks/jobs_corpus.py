"""The verdicts on the public libraries, each failure with its cause, and the time of `psn test`.

PSN_CORPUS=DIR [PSN_RECORDED=DIR] [PSN_PROJECTS=DIR] python -m benchmarks.jobs_corpus
"""

import json
import os
import time
from collections import Counter
from pathlib import Path

import psn_tools as psn
from benchmarks.corpus import corpus_libraries

FURTHER = {
    "questllama": ("PSN_RECORDED", "questllama/skills.json"),
    "voyager-trial3": ("PSN_PROJECTS", "Voyager/skill_library/trial3"),
}


def recorded_successes() -> set[tuple[str, str]]:
    """The library and the name of each skill that has succeeded on a real server."""
    folder = os.environ.get("PSN_RECORDED")
    rows = json.loads((Path(folder) / "runs.json").read_bytes()) if folder else []
    return {(row["library"], row["skill"]) for row in rows}


def main() -> None:
    libraries = corpus_libraries()
    for title, (variable, path) in FURTHER.items():
        if folder := os.environ.get(variable):
            libraries[title] = psn.load(Path(folder) / path)
    of_voyager: Counter[str] = Counter()
    recorded = recorded_successes()
    for title, library in libraries.items():
        started, before = time.perf_counter(), sum(os.times()[:4])
        results = psn.test(library)
        seconds, cpu = time.perf_counter() - started, sum(os.times()[:4]) - before
        verdicts = dict(Counter(result.verdict for result in results))
        print(f"{title}: {len(results)} skills, {verdicts}, {seconds:.0f} s, {cpu:.0f} s of CPU")
        for result in results:
            if result.job.cause:
                print(f"  {result.name}, {result.job.cause.kind}: {result.job.reason}")
                if result.job.cause.kind == "delivers-nowhere" and (title, result.name) in recorded:
                    raise SystemExit(f"{result.name} has succeeded on a real server.")
        if library.host.name == "voyager":
            of_voyager.update(verdicts)
    print(f"Voyager-style: {of_voyager.total()} skills, {dict(of_voyager)}")
    print(f"None of {len(recorded)} with a recorded success is said to deliver nowhere.")


if __name__ == "__main__":
    main()
