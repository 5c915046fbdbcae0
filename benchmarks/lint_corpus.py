"""How many labelled defects of the public libraries are reported, and what else is.

PSN_CORPUS=path/to/corpus python -m benchmarks.lint_corpus
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import psn_tools as psn
from analyzer.findings import Finding
from analyzer.lint import lint
from analyzer.program import Program

Place = tuple[str, str, int]
"""A library, a skill and a line."""


@dataclass(frozen=True)
class Recall:
    certain: list[Place]
    uncertain: list[Place]
    findings: list[tuple[Place, Finding]]

    @property
    def missed(self) -> list[Place]:
        reported = {place for place, _ in self.findings}
        return [place for place in self.certain if place not in reported]

    @property
    def as_errors(self) -> list[Place]:
        errors = {place for place, finding in self.findings if finding.severity == "error"}
        return [place for place in self.certain if place in errors]

    @property
    def unlabelled(self) -> list[tuple[Place, Finding]]:
        labelled = {*self.certain, *self.uncertain}
        return [pair for pair in self.findings if pair[0] not in labelled]


def measure(corpus: Path) -> Recall:
    labels = json.loads((corpus / "defects.json").read_bytes())
    places = [((row["library"], row["skill"], row["line"]), row["certain"]) for row in labels]
    findings = [
        ((path.stem, finding.skill, finding.line), finding)
        for path in sorted(corpus.glob("*.json"))
        if path.name != "defects.json"
        for finding in lint(Program(psn.load(path)))
    ]
    certain = [place for place, is_certain in places if is_certain]
    return Recall(certain, [place for place, is_certain in places if not is_certain], findings)


def main() -> None:
    if not (folder := os.environ.get("PSN_CORPUS")):
        print("Skipped: PSN_CORPUS names no folder of real libraries.")
        return
    result = measure(Path(folder))
    total = len(result.certain)
    print(f"Certain labels reported on their line: {total - len(result.missed)} of {total}")
    print(f"  as errors: {len(result.as_errors)}")
    for place in result.missed:
        print("  missed: {}/{}:{}".format(*place))
    print(f"Findings on lines without a label: {len(result.unlabelled)}")
    for place, finding in result.unlabelled:
        print("  {}/{}:{}".format(*place), finding.severity, finding.rule, finding.message)


if __name__ == "__main__":
    main()
