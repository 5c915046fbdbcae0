"""The symbolic model's way to the diamond pickaxe, in the sandbox, on many seeds."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import fmean

import psn_tools as psn
from psn_tools.agent.store.reading import read_run


def measure(seed: int, iterations: int, folder: Path) -> dict[str, float]:
    started, reached = time.perf_counter(), {}

    def watch(log, tokens):
        if "diamond_pickaxe" in log.milestones:
            reached.update(diamond=log.number, to_diamond=time.perf_counter() - started)

    psn.learn(folder, psn.LearnOptions(seed=seed), iterations=iterations, watch=watch)
    seconds, run = time.perf_counter() - started, read_run(folder)
    return {
        "diamond": reached.get("diamond", float("inf")),
        "s to it": reached.get("to_diamond", float("inf")),
        "s in all": seconds,
        "success": fmean(log.success for log in run.iterations),
        "retention": fmean(ok for log in run.iterations for ok in log.retention.values()),
        "R_struct": psn.graph(run.library).r_struct,
        "refactors": sum(r.status == "verified" for log in run.iterations for r in log.refactors),
        "findings": len(psn.lint(run.library)),
    }


def show(label: object, values) -> None:
    print(f"{label:>6}" + "".join(f"{value:>11.3g}" for value in values), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--iterations", type=int, default=60)
    asked = parser.parse_args()
    rows = []
    for seed in range(asked.first, asked.first + asked.seeds):
        with tempfile.TemporaryDirectory() as folder:
            rows.append(measure(seed, asked.iterations, Path(folder)))
        if len(rows) == 1:
            print(f"{'seed':>6}" + "".join(f"{title:>11}" for title in rows[0]))
        show(seed, rows[-1].values())
    for label, summary in (("least", min), ("mean", fmean), ("most", max)):
        show(label, (summary([row[key] for row in rows]) for key in rows[0]))


if __name__ == "__main__":
    main()
