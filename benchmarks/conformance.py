"""How often the sandbox and real Mineflayer agree, on programs generated from the contracts.

python -m benchmarks.conformance [--programs N] [--first SEED] [--keep FILE] [--show]

The real bots play on the test server. With `--keep`, their logs are stored, and only the programs
that FILE lacks are played. A program that differs is played once more, as a real bot's timing
varies: if its second log agrees, it is counted apart.
"""

import argparse
import json
from collections import Counter, defaultdict
from hashlib import sha256
from pathlib import Path

from sandbox.sandbox import Sandbox
from tests.bridge.minecraft.conformance.comparing import first_difference, play, simulate
from tests.bridge.minecraft.conformance.programs import LEFT_OUT, contracts, generate
from tests.bridge.minecraft.servers import Squid


class Recordings:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._logs = defaultdict(list)
        for line in path.read_text().splitlines() if path and path.exists() else ():
            key, log = json.loads(line)
            self._logs[key].append(log)

    def of(self, program) -> list:
        return self._logs[_key(program)]

    def add(self, program, log) -> None:
        self.of(program).append(log)
        if self._path:
            with self._path.open("a") as file:
                file.write(json.dumps([_key(program), log]) + "\n")

    def record(self, programs: list, bots: int) -> None:
        if programs and bots:
            with Squid() as server:
                play(server, programs, min(bots, len(programs)), self.add)


def _key(program) -> str:
    return sha256(repr(program).encode()).hexdigest()[:16]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--programs", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first program")
    parser.add_argument("--bots", type=int, default=8, help="0 compares only what FILE holds")
    parser.add_argument("--keep", type=Path, metavar="FILE")
    parser.add_argument("--once", action="store_true", help="play no program a second time")
    parser.add_argument("--show", action="store_true", help="print each difference")
    asked = parser.parse_args()
    real = Recordings(asked.keep)
    with Sandbox() as sandbox:
        calls = contracts(sandbox)
        programs = [generate(asked.first + n, calls) for n in range(asked.programs)]
        real.record([program for program in programs if not real.of(program)], asked.bots)
        ours = {program: simulate(sandbox, program) for program in programs if real.of(program)}

    def differences(program):
        return [first_difference(program, ours[program], log) for log in real.of(program)]

    if not asked.once:
        real.record([p for p in ours if len(real.of(p)) == 1 and differences(p)[0]], asked.bots)
    at_once = sum(not differences(program)[0] for program in ours)
    differing = {program: differences(program)[-1] for program in ours if all(differences(program))}
    print(f"{len(ours)} programs over {len(calls)} functions")
    print(f"{at_once} agree, and {len(ours) - at_once - len(differing)} more in a second play")
    for cause, count in Counter(each.cause for each in differing.values()).most_common():
        print(f"{count:5} differ in {cause}")
    for reason, names in LEFT_OUT.items():
        print(f"Left out, as {reason}: {names}")
    for program, difference in differing.items() if asked.show else ():
        print(f"seed {asked.first + programs.index(program)}: {difference}")


if __name__ == "__main__":
    main()
