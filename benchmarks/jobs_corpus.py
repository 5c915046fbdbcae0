"""The verdicts on the public libraries, each failure with its cause, and how long they take.

PSN_CORPUS=DIR [PSN_RECORDED=DIR] [PSN_PROJECTS=DIR] python -m benchmarks.jobs_corpus
"""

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


def main() -> None:
    libraries = corpus_libraries()
    for title, (variable, path) in FURTHER.items():
        if folder := os.environ.get(variable):
            libraries[title] = psn.load(Path(folder) / path)
    for title, library in libraries.items():
        started, before = time.perf_counter(), sum(os.times()[:4])
        results = psn.test(library)
        seconds, cpu = time.perf_counter() - started, sum(os.times()[:4]) - before
        verdicts = dict(Counter(result.verdict for result in results))
        print(f"{title}: {len(results)} skills, {verdicts}, {seconds:.0f} s, {cpu:.0f} s of CPU")
        for result in results:
            if result.job.cause:
                print(f"  {result.name}, {result.job.cause.kind}: {result.job.reason}")


if __name__ == "__main__":
    main()
