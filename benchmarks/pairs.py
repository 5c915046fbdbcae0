"""The verdicts of `psn compare` on a file of labelled pairs, and its time for each.

python -m benchmarks.pairs [FILE] [--seed N] [--only NAME ...] [--verbose]

FILE is a JSON list of {"name", "old", "new", "same"}. It defaults to the pairs of the tests.
"""

import argparse
import json
import statistics
from collections import Counter
from pathlib import Path

from benchmarks.sandbox_speed import clocks
from psn_tools.text.wording import describe_case
from sandbox.differential.compare import compare
from sandbox.sandbox import Sandbox
from tests.libraries import program_of

PAIRS = Path(__file__).parent.parent / "tests" / "sandbox" / "pairs.json"
VERDICTS = ("different", "inconclusive", "equivalent")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("file", type=Path, nargs="?", default=PAIRS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="only these pairs")
    parser.add_argument("--verbose", action="store_true", help="show the right verdicts too")
    options = parser.parse_args()
    pairs = json.loads(options.file.read_text(encoding="utf-8-sig"))
    verdicts, times, proved = Counter(), [], 0
    with Sandbox() as sandbox:
        for pair in (pair for pair in pairs if pair["name"] in (options.only or [pair["name"]])):
            name, start = pair["name"], clocks()
            old, new = (program_of(**{name: pair[side]}) for side in ("old", "new"))
            (result,) = compare(sandbox, old, new, [name], seed=options.seed)
            verdicts[pair["same"], result.verdict] += 1
            proved += result.basis == "proof"
            if result.verdict == "equivalent" and result.basis == "runs":
                times.append(
                    [after - before for before, after in zip(start, clocks(), strict=True)]
                )
            if options.verbose or result.verdict != ("equivalent" if pair["same"] else "different"):
                label = "harmless" if pair["same"] else "changed"
                print(
                    f"{name}: {label}, {result.verdict} in {result.worlds} worlds {result.reason}"
                )
                if found := result.counterexample:
                    print(f"  {describe_case(found.case)}\n  old: {found.old}\n  new: {found.new}")
    print(f"\n{'':10}", *(f"{verdict:>13}" for verdict in VERDICTS))
    for label, same in (("changed", False), ("harmless", True)):
        print(f"{label:10}", *(f"{verdicts[same, verdict]:13}" for verdict in VERDICTS))
    print(f"\n{proved} were proved.")
    if times:
        wall, cpu = map(statistics.median, zip(*times, strict=True))
        print(f"The median `equivalent` by runs took {wall:.2f} s, and {cpu:.2f} s of CPU.")


if __name__ == "__main__":
    main()
