"""How many one-token changes to real skills `psn compare` finds inside a harmless rewrite.

PSN_CORPUS=path/to/corpus python -m benchmarks.sandbox_mutation [--skills N] [--seed N]

Each skill is also compared with the rewrite alone. Whether a mutant can behave differently cannot
be decided, so the survivors are listed, to be read.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from random import Random

from analyzer.library import ChangeSet
from analyzer.program import Program
from benchmarks.corpus import corpus_libraries
from benchmarks.mutants import mutants_of
from benchmarks.rewrites import rewritten
from sandbox.differential.compare import Comparison, compare
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox

MUTANTS_OF_A_SKILL = 4
VERDICTS = ("different", "inconclusive", "equivalent")
HARMLESS = "no mutant"


@dataclass(frozen=True)
class Result:
    kind: str
    label: str
    comparison: Comparison


def judge(sandbox: Sandbox, old: Program, name: str, random: Random) -> list[Result]:
    """Skills are drawn first and mutants second, so that long skills do not crowd out others."""
    mutants = list(mutants_of(old.entries[name], old.host.game))
    chosen = random.sample(mutants, min(MUTANTS_OF_A_SKILL, len(mutants)))
    versions = [
        (HARMLESS, name, old.library[name]),
        *((m.kind, str(m), m.mutated()) for m in chosen),
    ]
    return [
        Result(
            kind, label, *compare(sandbox, old, old.updated(ChangeSet((rewritten(skill),))), [name])
        )
        for kind, label, skill in versions
    ]


def report(results: list[Result]) -> None:
    mutated = [result for result in results if result.kind != HARMLESS]
    groups = {
        kind: [r for r in results if r.kind == kind] for kind in sorted({r.kind for r in results})
    }
    print(f"{'':12}{'pairs':>8}", *(f"{verdict:>13}" for verdict in VERDICTS), sep="")
    for kind, group in (groups | {"all mutants": mutated}).items():
        verdicts = Counter(result.comparison.verdict for result in group)
        print(f"{kind:12}{len(group):8}", *(f"{verdicts[v]:13}" for v in VERDICTS), sep="")
    print("\nTo be read:")
    for result in results:
        found = result.comparison
        if found.verdict != ("equivalent" if result.kind == HARMLESS else "different"):
            print(f"  {found.verdict:13}{found.basis:6}{result.label}")
            if detail := found.reason or found.counterexample:
                print(f"  {'':19}{str(detail)[:200]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--skills", type=int, default=40, help="how many skills to change")
    parser.add_argument("--seed", type=int, default=0, help="chooses the skills and the changes")
    parser.add_argument("--cores", type=int, help="default: all")
    options = parser.parse_args()
    programs = [Program(library) for library in corpus_libraries().values()]
    skills = [
        (p, e.name)
        for p in programs
        for e in p.entries.values()
        if e.main and not e.source.problems
    ]
    chosen = Random(options.seed).sample(skills, min(options.skills, len(skills)))
    chosen.sort(key=lambda pair: programs.index(pair[0]))

    def job(sandbox: Sandbox, pair: tuple[Program, str]) -> list[Result]:
        return judge(sandbox, *pair, Random(f"{options.seed} {pair[1]}"))

    with SandboxPool(Sandbox(), options.cores) as pool:
        report([result for group in pool.map(job, chosen) for result in group])


if __name__ == "__main__":
    main()
