"""How many sound skills of the public libraries the gate admits, and how many faults it refuses.

PSN_CORPUS=path/to/corpus python -m benchmarks.gate_corpus
"""

import json
import os
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import psn_tools as psn
from analyzer.program import Program
from benchmarks.planting import plant, slips, sound_entries

SLIP_STEP = 7
"""Every seventh slip is tried. lint_faults.py tries them all."""
HARMLESS = ("extra-argument",)
"""The rules whose planted faults change nothing, so that the gate only warns of them."""


def reply_with(skill: psn.Skill) -> str:
    return f"Plan:\n1) Do the task.\n\nCode:\n```javascript\n{skill.code}\n```\nThat should do it."


def offer_as_new(gate: psn.Gate, whole: Program, name: str) -> psn.Verdict:
    """To the library as it was before the skill, and all that builds on it, had been learned."""
    later = set(whole.dependents([name])) - set(whole.dependencies([name]))
    gate.program = whole.updated(psn.ChangeSet(remove=(name, *later)))
    return gate.check(reply_with(whole.library[name]))


def admissions(corpus: Path) -> Iterator[tuple[str, psn.Verdict]]:
    """A skill counts as sound if it has no label, whatever the linter says of it."""
    labels = json.loads((corpus / "defects.json").read_bytes())
    labelled = {(row["library"], row["skill"]) for row in labels}
    for title, whole in programs(corpus):
        with psn.Gate(whole.library) as gate:
            for name in whole.entries:
                if (title, name) not in labelled:
                    yield f"{title}/{name}", offer_as_new(gate, whole, name)


def refusals(corpus: Path) -> Iterator[tuple[str, psn.Verdict]]:
    for seed, (_, program) in enumerate(programs(corpus)):
        if not sound_entries(program):
            continue
        with psn.Gate(program.library) as gate:
            for fault in chain(plant(program, seed), islice(slips(program), 0, None, SLIP_STEP)):
                if fault.rule in HARMLESS:
                    continue
                verdict = gate.check(reply_with(fault.skill), skills=[fault.skill.name])
                yield f"{fault.kind} ({fault.disguise}) in {fault.skill.name}", verdict


def programs(corpus: Path) -> Iterator[tuple[str, Program]]:
    paths = (path for path in sorted(corpus.glob("*.json")) if path.stem != "defects")
    return ((path.stem, Program(psn.load(path))) for path in paths)


def main() -> None:
    if not (folder := os.environ.get("PSN_CORPUS")):
        print("Skipped: PSN_CORPUS names no folder of real libraries.")
        return
    offered = dict(admissions(Path(folder)))
    admitted = [verdict for verdict in offered.values() if verdict.accepted]
    share, unchecked = len(admitted) / len(offered), sum(bool(v.unchecked) for v in admitted)
    print(f"Unlabelled skills admitted as new: {len(admitted)} of {len(offered)}  {share:.1%}")
    print(f"  with a part unchecked: {unchecked}")
    for title, verdict in offered.items():
        if not verdict.accepted:
            print(f"  refused: {title}", verdict.feedback.split("\n")[1])
    stages: Counter[str] = Counter()
    for title, verdict in refusals(Path(folder)):
        stages["none" if verdict.accepted else verdict.stage] += 1
        if verdict.accepted:
            print(f"  admitted: {title}")
    print(f"Planted faults refused: {stages.total() - stages['none']} of {stages.total()}")
    print("  by stage:", ", ".join(f"{stage} {count}" for stage, count in stages.most_common()))


if __name__ == "__main__":
    main()
