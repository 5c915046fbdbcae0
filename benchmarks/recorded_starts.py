"""Whether skills that succeeded on a vanilla server succeed in the sandbox, from the same start.

PSN_RECORDED=FOLDER python -m benchmarks.recorded_starts [--seeds N] [--terrain natural]
"""

import argparse
import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import psn_tools as psn
from analyzer.program import Program
from psn_tools.libraries.observations import observed_world
from sandbox.sandbox import Sandbox
from sandbox.world import Case


@cache
def _program(folder: Path) -> Program:
    return Program(psn.load(folder))


def failure(sandbox: Sandbox, folder: Path, record: dict, **filling) -> str | None:
    library = folder / record["library"]
    events = json.loads((library / "events" / record["before"]).read_text(encoding="utf-8"))
    world = replace(observed_world(events), **filling)
    run = sandbox.run(_program(library), record["skill"], Case(world))
    if run.error:
        return run.error.message
    had, has = world.inventory, run.state.inventory
    lacking = [item for item in record["gained"] if has.get(item, 0) <= had.get(item, 0)]
    return f"no {', '.join(lacking)} gained: {' '.join(run.chat)}" if lacking else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seeds", type=int, default=12)
    parser.add_argument("--terrain", choices=("calm", "natural"), default="calm")
    asked = parser.parse_args()
    if not os.environ.get("PSN_RECORDED"):
        raise SystemExit("Skipped: PSN_RECORDED does not name the folder of recordings.")
    folder = Path(os.environ["PSN_RECORDED"])
    records = json.loads((folder / "runs.json").read_text(encoding="utf-8"))
    with Sandbox() as sandbox:
        for seed in range(asked.seeds):
            ends = (failure(sandbox, folder, r, seed=seed, terrain=asked.terrain) for r in records)
            failures = [(record, why) for record, why in zip(records, ends, strict=True) if why]
            print(f"seed {seed}: {len(records) - len(failures)} of {len(records)} succeed")
            for record, why in failures:
                print(f"  {record['skill']}: {why[:300]}")


if __name__ == "__main__":
    main()
