"""Reward and score of the symbolic model in Crafter, over 20 episodes on each seed.

The skills and the curriculum were tuned on seed 1000 alone. The full figure takes --seeds 1 2 3 4 5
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
from psn_tools.crafter.domain import saved_episodes
from psn_tools.learning.options import LearnOptions
from psn_tools.learning.session import learn
from psn_tools.store.reading import read_checkpoint


def play(count: int, seed: int) -> list[Episode]:
    began, cpu = time.monotonic(), sum(os.times()[:4])
    with tempfile.TemporaryDirectory() as folder:
        ending = learn(folder, LearnOptions(env="crafter", seed=seed), episodes=count)
        episodes = saved_episodes(read_checkpoint(Path(folder)).game)[:count]
    cost = f"{time.monotonic() - began:.0f} s ({sum(os.times()[:4]) - cpu:.0f} s of CPU)"
    print(f"seed {seed}: {summary([episodes])}, {ending.iterations} iterations, {cost}", flush=True)
    return episodes


def summary(runs: list[list[Episode]]) -> str:
    first = fmean(run[0].reward for run in runs)
    late = [episode for run in runs for episode in run[len(run) // 2 :]]
    reward = fmean(episode.reward for episode in late)
    whole = fmean(score(run) for run in runs)
    return f"reward {first:.1f} at first and {reward:.1f} in the second half, score {whole:.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--episodes", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        runs = list(pool.map(partial(play, options.episodes), options.seeds))
    print(f"mean: {summary(runs)}")
    rates = success_rates([episode for run in runs for episode in run])
    print(", ".join(f"{name} {rate:.0f}%" for name, rate in rates.items()))


if __name__ == "__main__":
    main()
