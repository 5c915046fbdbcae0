"""Tries bodies on the Mindcraft checkout in PSN_PROJECTS.

With files, each a list of `{name, sound, body}`, it puts every body to the gate as a fenced reply,
without its task. With none, it runs the bodies that PSN_RECORDED holds in `mindcraft.json`.
"""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

import psn_tools as psn
from analyzer.library import ChangeSet, Library, Skill
from analyzer.program import Program
from sandbox.minecraft import MINECRAFT
from sandbox.sandbox import Sandbox
from sandbox.search.explore import explore

WORLDS = 12


def put_to_the_gate(library: Library, file: Path) -> None:
    right, total = Counter(), Counter()
    with psn.Gate(library) as gate:
        for case in json.loads(file.read_text("utf-8")):
            started = time.monotonic()
            verdict = gate.check(f"```javascript\n{case['body']}\n```")
            is_right = verdict.accepted == case["sound"]
            total[case["sound"]] += 1
            right[case["sound"]] += is_right
            errors = [f"{f.rule}: {f.message}" for f in verdict.findings if f.severity == "error"]
            print(
                f"{'     ' if is_right else 'WRONG'} {case['name']}"
                f" ({time.monotonic() - started:.1f} s): {next(iter(errors), 'accepted')}",
                flush=True,
            )
    print(
        f"{file.name}: admitted {right[True]} of {total[True]} sound bodies,"
        f" refused {right[False]} of {total[False]} flawed ones."
    )


def run_recorded(library: Library, file: Path) -> None:
    """A body counts if none of the worlds that a search tries meets anything unsupported."""
    bodies = [each["body"] for each in json.loads(file.read_text("utf-8"))]
    checkout, supported, ending = Program(library), 0, 0
    with Sandbox(MINECRAFT) as sandbox:
        for number, body in enumerate(bodies):
            program = checkout.updated(ChangeSet((Skill("body", body, form="body"),)))
            outcomes = explore(sandbox, program, "body", 0, WORLDS).kept
            lacking = sorted({api for outcome in outcomes for api in outcome.unsupported})
            ends = any(outcome.status == "ok" for outcome in outcomes)
            supported, ending = supported + (not lacking), ending + ends
            if lacking or not ends:
                print(f"  body {number}: {', '.join(lacking) or outcomes[0].error.message}")
    print(f"Of {len(bodies)} bodies, {supported} meet nothing unsupported, and {ending} end well.")


def main() -> None:
    projects, recorded = os.environ.get("PSN_PROJECTS"), os.environ.get("PSN_RECORDED")
    if not projects or not (recorded or sys.argv[1:]):
        print("Skipped: PSN_PROJECTS or PSN_RECORDED names no folder.")
        return
    library = psn.load(Path(projects, "mindcraft"))
    for file in sys.argv[1:]:
        put_to_the_gate(library, Path(file))
    if not sys.argv[1:]:
        run_recorded(library, Path(recorded, "mindcraft.json"))


if __name__ == "__main__":
    main()
