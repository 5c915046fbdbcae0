"""How many labelled defects of a public library `psn repair` mended, and whether it broke anything.

    psn repair $PSN_CORPUS/NAME.json --model M --out repaired.json
    PSN_CORPUS=DIR python -m benchmarks.repair_corpus NAME repaired.json

A label counts as mended if lint reported its line, and no longer reports that rule in the skill.
Both versions are then tested with a seed that the repair did not use.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path

import psn_tools as psn
from benchmarks.corpus import corpus_libraries

SEED, WORLDS = 7, 200
CYCLE = "call-cycle"
"""Its label sits on an ordinary call, so a finding of another rule there says nothing of it."""


def print_labels(name: str, old: psn.Library, new: psn.Library) -> None:
    labels = json.loads((Path(os.environ["PSN_CORPUS"]) / "defects.json").read_bytes())
    before, left = psn.lint(old), psn.lint(new)
    total, mended = Counter(), Counter()
    for label in (each for each in labels if each["library"] == name):
        skill, kind = label["skill"], "certain" if label["certain"] else "uncertain"
        rules = {f.rule for f in before if (f.skill, f.line) == (skill, label["line"])}
        if label["kind"] == CYCLE:
            rules &= {CYCLE}
        total[kind] += 1
        if rules and not any(f.skill == skill and f.rule in rules for f in left):
            mended[kind] += 1
        else:
            why = "left" if rules else "never reported"
            print(f"  {why}: {skill}:{label['line']} {label['kind']} ({kind})")
    for kind, count in total.items():
        print(f"Labels mended, {kind}: {mended[kind]} of {count}")
    print(f"Lint findings: {len(before)} before, {len(left)} after")


def print_tests(old: psn.Library, new: psn.Library) -> None:
    before, after = (psn.test(each, seed=SEED, worlds=WORLDS) for each in (old, new))
    for title, results in (("before", before), ("after", after)):
        verdicts = dict(Counter(each.verdict for each in results))
        print(f"Test {title}: {verdicts}, {sum(not each.passed for each in results)} do not pass")
    broken = [
        was.name
        for was, now in zip(before, after, strict=True)
        if (was.passed and not now.passed)
        or (was.verdict == "works" != now.verdict)
        or len(now.crashes) > len(was.crashes)
    ]
    print(f"Broken: {', '.join(broken) or 'none'}")


if __name__ == "__main__":
    name, repaired = sys.argv[1:]
    old, new = corpus_libraries()[name], psn.load(repaired)
    print_labels(name, old, new)
    print_tests(old, new)
