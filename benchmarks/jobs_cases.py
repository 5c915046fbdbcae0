"""How many broken skills the gate stops, and how many sound ones.

    python -m benchmarks.jobs_cases FILE.json...

A file lists cases with `code`, and perhaps `description`, `why` and `sound` (false if left out).
Each is offered to an empty library as a new skill.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import psn_tools as psn
from analyzer.program import Program
from sandbox.jobs.judging import judge


def report(path: Path) -> None:
    cases = json.loads(path.read_bytes())
    stopped: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
    verdicts: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
    with psn.Gate(psn.Library()) as gate:
        for case in cases:
            answer = gate.check(case["code"], description=case.get("description", ""))
            name, is_sound = answer.changes.put[0].name, case.get("sound", False)
            job = judge(gate.sandbox, Program(answer.library), name)
            verdicts[is_sound][job.verdict] += 1
            if not answer.accepted:
                stopped[is_sound][answer.stage] += 1
            if is_sound and job.verdict == "unknown" and job.promise:
                print(f"  unknown: {name}: {job.reason}")
            if is_sound and not answer.accepted:
                print(f"  stopped: {name}", answer.feedback.split("\n")[1])
            elif answer.accepted and not is_sound:
                print(f"  admitted: {case.get('id', name)} ({case.get('why')})")
                print(f"    {job.verdict}: {job.promise} {job.reason}")
    for is_sound, label in ((False, "Broken"), (True, "Sound")):
        if total := verdicts[is_sound].total():
            print(f"{path.name}: {label} stopped: {stopped[is_sound].total()} of {total}")
            print(f"  by stage {dict(stopped[is_sound])}, verdicts {dict(verdicts[is_sound])}")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        report(Path(argument))
