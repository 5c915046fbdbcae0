"""Reward, score and time of the symbolic model in Crafter, over 20 episodes on each of five seeds.

The skills and the curriculum were tuned on the seeds 1000, 101 and 102.
"""

import argparse
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

from bridge.crafter.episodes import Episode, score, success_rates
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.domains.crafter.domain import saved_episodes
from psn_tools.agent.session.running import learn
from psn_tools.agent.store.reading import read_checkpoint


def play(flags: argparse.Namespace, seed: int) -> list[Episode]:
    began, cpu = time.monotonic(), sum(os.times()[:4])
    options = LearnOptions(env="crafter", seed=seed, optimizer=flags.optimizer)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(flags.keep or scratch) / f"seed-{seed}"
        ending = learn(folder, options, episodes=flags.episodes)
        if ending.stop != "done":
            raise SystemExit(f"seed {seed} stopped early: {ending}")
        episodes = saved_episodes(read_checkpoint(folder).game)[: flags.episodes]
    steps = sum(len(episode.actions) for episode in episodes)
    size = f"{steps:,} steps in {ending.iterations:,} iterations"
    cost = f"{time.monotonic() - began:.0f} s ({sum(os.times()[:4]) - cpu:.0f} s of CPU)"
    print(f"seed {seed}: {summary([episodes])}, {size}, {cost}", flush=True)
    return episodes


def summary(runs: list[list[Episode]]) -> str:
    first = fmean(run[0].reward for run in runs)
    late = [episode for run in runs for episode in run[len(run) // 2 :]]
    reward = fmean(episode.reward for episode in late)
    whole = fmean(score(run) for run in runs)
    return f"reward {first:.1f} at first and {reward:.1f} in the second half, score {whole:.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[201, 202, 203, 204, 205])
    parser.add_argument("--episodes", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--no-optimizer", dest="optimizer", action="store_false", help="never repair a skill"
    )
    parser.add_argument("--keep", metavar="FOLDER", help="keep the runs here, and resume them")
    flags = parser.parse_args()
    with ProcessPoolExecutor(flags.jobs) as pool:
        runs = list(pool.map(partial(play, flags), flags.seeds))
    print(f"mean: {summary(runs)}")
    rates = success_rates([episode for run in runs for episode in run])
    print(", ".join(f"{name} {rate:.0f}%" for name, rate in rates.items()))


if __name__ == "__main__":
    main()
