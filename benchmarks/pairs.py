"""The verdicts of `psn compare` on files of labelled pairs, and its time for each.

python -m benchmarks.pairs [FILE ...] [--seed N] [--only NAME ...] [--replay] [--verbose]

A FILE is a JSON list of {"name", "old", "new", "same"}. The default is each of benchmarks/cases/.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.sandbox_speed import clocks
from psn_tools.libraries.world_files import brief_world
from psn_tools.text.wording import describe_case
from sandbox.differential.compare import Comparison, compare
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox
from sandbox.world import Case
from tests.libraries import program_of

CASES = Path(__file__).with_name("cases")
SIDES = ("old", "new")
VERDICTS = ("different", "inconclusive", "equivalent")


def replayed(name: str, code: str, case: Case) -> str:
    """What `psn run` prints in a new process."""
    with TemporaryDirectory() as folder:
        library = Path(folder, "skills.json")
        library.write_text(json.dumps({name: {"code": code}}), encoding="utf-8")
        flags = ["--args", json.dumps(case.args), "--world", json.dumps(brief_world(case.world))]
        command = [sys.executable, "-m", "psn_tools", "run", library, name, "--format=json", *flags]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    # The lines of errors differ between versions that behave alike.
    return re.sub(r'"line": \d+', "", output)


def show(pair: dict, result: Comparison) -> None:
    label = "harmless" if pair["same"] else "changed"
    print(f"{result.name}: {label}, {result.verdict} in {result.worlds} worlds {result.reason}")
    if found := result.counterexample:
        print(f"  {describe_case(found.case)}\n  old: {found.old}\n  new: {found.new}")


def report(
    sandbox: Sandbox, pool: SandboxPool, pairs: list[dict], options: argparse.Namespace
) -> None:
    verdicts, times, proved, replays = Counter(), [], 0, Counter()
    for pair in pairs:
        name, start = pair["name"], clocks()
        old, new = (program_of(**{name: pair[side]}) for side in SIDES)
        (result,) = compare(sandbox, old, new, [name], seed=options.seed, pool=pool)
        verdicts[pair["same"], result.verdict] += 1
        proved += result.basis == "proof"
        if result.verdict == "equivalent" and result.basis == "runs":
            times.append([after - before for before, after in zip(start, clocks(), strict=True)])
        if options.verbose or result.verdict != ("equivalent" if pair["same"] else "different"):
            show(pair, result)
        if options.replay and (found := result.counterexample):
            before, now = (replayed(name, pair[side], found.case) for side in SIDES)
            replays[shows := bool(before and now and before != now)] += 1
            if not shows:
                print(f"{name}: `psn run` does not show the difference")
    print(f"{'':10}", *(f"{verdict:>13}" for verdict in VERDICTS))
    for label, same in (("changed", False), ("harmless", True)):
        print(f"{label:10}", *(f"{verdicts[same, verdict]:13}" for verdict in VERDICTS))
    print(f"{proved} were proved.")
    if replays:
        print(f"`psn run` shows {replays[True]} of {replays.total()} differences.")
    if times:
        wall, cpu = map(statistics.median, zip(*times, strict=True))
        print(f"The median `equivalent` by runs took {wall:.2f} s, and {cpu:.2f} s of CPU.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", type=Path, nargs="*", default=sorted(CASES.glob("pairs*.json")))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="only these pairs")
    parser.add_argument("--replay", action="store_true", help="replay each counterexample")
    parser.add_argument("--verbose", action="store_true", help="show the right verdicts too")
    options = parser.parse_args()
    with Sandbox() as sandbox, SandboxPool(sandbox, 2) as pool:
        for file in options.files:
            pairs = json.loads(file.read_text(encoding="utf-8-sig"))
            print(f"\n{file.name}", flush=True)
            chosen = [pair for pair in pairs if pair["name"] in (options.only or [pair["name"]])]
            report(sandbox, pool, chosen, options)


if __name__ == "__main__":
    main()
