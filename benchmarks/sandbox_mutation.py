"""How many one-token changes to real skills `psn compare` tells from the original.

PSN_CORPUS=path/to/corpus python -m benchmarks.sandbox_mutation [--skills N] [--seed N]

Whether a mutant can behave differently cannot be decided, so the survivors are listed. A second,
longer search with another seed shows some to be misses. The rest have to be read.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from random import Random

from analyzer.library import ChangeSet
from analyzer.program import Program
from benchmarks.corpus import corpus_libraries
from benchmarks.mutants import Mutant, mutants_of
from sandbox.differential.compare import compare
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox

MUTANTS_OF_A_SKILL = 6
VERDICTS = ("different", "inconclusive", "equivalent")


@dataclass(frozen=True)
class Result:
    library: str
    mutant: Mutant
    verdict: str
    reason: str
    can_differ: bool


def sample(programs: dict[str, Program], skills: int, seed: int) -> list[tuple[str, list[Mutant]]]:
    """Skills by chance, and then mutants of each, so that long skills do not crowd out others."""
    random = Random(seed)
    entries = [(name, e) for name, program in programs.items() for e in program.entries.values()]
    chosen = []
    for name, entry in random.sample(entries, min(skills, len(entries))):
        mutants = list(mutants_of(entry, programs[name].host.game))
        chosen.append((name, random.sample(mutants, min(MUTANTS_OF_A_SKILL, len(mutants)))))
    return sorted(chosen, key=lambda pair: pair[0])


def judge(sandbox: Sandbox, library: str, old: Program, mutant: Mutant, longer: bool) -> Result:
    new, skills = old.updated(ChangeSet((mutant.mutated(),))), [mutant.skill.name]
    (first,) = compare(sandbox, old, new, skills)
    can_differ = first.verdict == "different"
    if longer and not can_differ:
        (second,) = compare(sandbox, old, new, skills, seed=1)
        can_differ = second.verdict == "different"
    return Result(library, mutant, first.verdict, first.reason, can_differ)


def report(results: list[Result]) -> None:
    print(f"{'':12}{'mutants':>8}", *(f"{verdict:>13}" for verdict in VERDICTS), sep="")
    for kind in (*sorted({result.mutant.kind for result in results}), "all"):
        group = [result for result in results if kind in (result.mutant.kind, "all")]
        verdicts = Counter(result.verdict for result in group)
        print(f"{kind:12}{len(group):8}", *(f"{verdicts[v]:13}" for v in VERDICTS), sep="")
    survivors = [result for result in results if result.verdict != "different"]
    for title, can_differ in (("Parted by the second search", True), ("To be read", False)):
        group = [result for result in survivors if result.can_differ == can_differ]
        print(f"\n{title}: {len(group)}")
        for result in group:
            print(f"  {result.verdict:13}{result.library}/{result.mutant}")
            if result.reason:
                print(f"  {'':13}{result.reason[:120]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--skills", type=int, default=60, help="how many skills to change")
    parser.add_argument("--seed", type=int, default=0, help="chooses the skills and the changes")
    parser.add_argument("--cores", type=int, help="default: all")
    parser.add_argument("--once", action="store_true", help="leave out the second search")
    options = parser.parse_args()
    programs = {name: Program(library) for name, library in corpus_libraries().items()}

    def judge_all(sandbox: Sandbox, job: tuple[str, list[Mutant]]) -> list[Result]:
        name, mutants = job
        return [judge(sandbox, name, programs[name], each, not options.once) for each in mutants]

    with SandboxPool(Sandbox(), options.cores) as pool:
        groups = pool.map(judge_all, sample(programs, options.skills, options.seed))
        report([result for group in groups for result in group])


if __name__ == "__main__":
    main()
