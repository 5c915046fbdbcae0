"""How much of real skills `psn test` reaches, and how many meet what is not modelled.

PSN_CORPUS=path/to/corpus python -m benchmarks.sandbox_coverage
"""

from statistics import fmean

import psn_tools as psn
from benchmarks.corpus import corpus_libraries
from psn_tools.tools.execution.testing import TestedSkill

LOW_COVERAGE = 0.75


def row(label: str, skills: list[TestedSkill]) -> str:
    modelled = fmean(not skill.unsupported for skill in skills)
    coverage = fmean(skill.coverage for skill in skills)
    crashing = sum(bool(skill.crashes) for skill in skills)
    hopeless = sum(bool(skill.never_succeeds) for skill in skills)
    return f"{label:18}{len(skills):7}{modelled:10.1%}{coverage:10.1%}{crashing:11}{hopeless:15}"


def remarks(skill: TestedSkill) -> list[str]:
    found = [f"meets {api}" for api in skill.unsupported]
    found += (f"line {crash.error.line}: {crash.error.message}" for crash in skill.crashes)
    if skill.never_succeeds:
        found.append(f"never succeeds: it {skill.never_succeeds}")
    if skill.coverage < LOW_COVERAGE:
        found.append(f"{skill.coverage:.0%} of branches")
    return found


def main() -> None:
    libraries = corpus_libraries()
    tested = {name: psn.test(library) for name, library in libraries.items()}
    print(f"{'':18}{'skills':>7}{'modelled':>10}{'coverage':>10}{'can crash':>11}  never succeed")
    for name, skills in tested.items():
        print(row(name, skills))
    of_voyager = (name for name, library in libraries.items() if library.host.name == "voyager")
    print(row("Voyager-style", [skill for name in of_voyager for skill in tested[name]]))
    print(row("all", [skill for skills in tested.values() for skill in skills]), end="\n\n")
    for name, skills in tested.items():
        for skill in skills:
            for remark in remarks(skill):
                print(f"{name}/{skill.name}  {remark}")


if __name__ == "__main__":
    main()
