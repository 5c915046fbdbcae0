"""How often the sandbox and real Mineflayer agree, on programs generated from the contracts.

python -m benchmarks.conformance [--programs N] [--first SEED] [--voyager] [--keep FILE] [--show]

The real bot plays on the test server. With `--voyager` it is Voyager's own, with its host and its
primitives, from the folder that PSN_PROJECTS names.
"""

import argparse
import json
import os
from collections import Counter
from hashlib import sha256
from pathlib import Path

from sandbox.sandbox import Sandbox
from tests.bridge.minecraft.conformance.comparing import first_difference, play, simulate
from tests.bridge.minecraft.conformance.programs import LEFT_OUT, contracts, generate


def real_logs(programs: list, voyager: Path | None, kept: Path | None) -> list:
    """Only the programs that `kept` lacks are played, and they are added to it."""
    lines = kept.read_text(encoding="utf-8").splitlines() if kept and kept.exists() else ()
    logs = dict(map(json.loads, lines))
    keys = [sha256(repr((each, bool(voyager))).encode()).hexdigest()[:16] for each in programs]
    missing = {key: each for key, each in zip(keys, programs, strict=True) if key not in logs}
    if not missing:
        return [logs[key] for key in keys]
    with (kept or Path(os.devnull)).open("a", encoding="utf-8") as file:
        for key, log in zip(missing, play(missing.values(), voyager), strict=True):
            logs[key] = log
            print(json.dumps([key, log]), file=file, flush=True)
    return [logs[key] for key in keys]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--programs", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first program")
    parser.add_argument("--voyager", action="store_true", help="compare with Voyager's own bot")
    parser.add_argument(
        "--keep", type=Path, metavar="FILE", help="store the real logs, or reuse them"
    )
    parser.add_argument("--show", action="store_true", help="print each difference")
    asked = parser.parse_args()
    if asked.voyager and not os.environ.get("PSN_PROJECTS"):
        raise SystemExit("Skipped: PSN_PROJECTS names no folder with a checkout of Voyager.")
    voyager = Path(os.environ["PSN_PROJECTS"], "Voyager") if asked.voyager else None
    seeds = range(asked.first, asked.first + asked.programs)
    with Sandbox() as sandbox:
        calls = contracts(sandbox, of_the_host=asked.voyager)
        programs = [generate(seed, calls) for seed in seeds]
        logs = zip(seeds, programs, real_logs(programs, voyager, asked.keep), strict=True)
        differences = {
            seed: difference
            for seed, program, log in logs
            if (difference := first_difference(program, simulate(sandbox, program), log, voyager))
        }
    agreeing = len(programs) - len(differences)
    print(f"{agreeing} of {len(programs)} programs agree, over {len(calls)} functions")
    for cause, count in Counter(each.cause for each in differences.values()).most_common():
        print(f"{count:5} differ in {cause}")
    for reason, names in LEFT_OUT.items():
        print(f"Left out, as {reason}: {names}")
    for seed, difference in differences.items() if asked.show else ():
        print(f"seed {seed}: {difference}")


if __name__ == "__main__":
    main()
