"""One run of an experiment: how a worker does it, and how its outcome is kept."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from analyzer.errors import PsnError
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.session.running import learn
from psn_tools.agent.store.reading import read_run
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.inputs import read_file, read_toml
from psn_tools.libraries.transaction import write_files
from psn_tools.studies.experiments.metrics import METRICS, Outcome, outcome_of
from psn_tools.studies.experiments.plan import Plan, Variant


@dataclass(frozen=True)
class Recipe:
    """All that an outcome depends on."""

    options: LearnOptions
    pretrain: int
    iterations: int | None
    episodes: int | None
    inputs: str = ""
    """A digest of what the task file and the starting library hold, if there are any."""


@dataclass(frozen=True)
class _Kept:
    recipe: Recipe
    outcome: Outcome


_KEPT = TypeAdapter(_Kept)


@dataclass(frozen=True)
class Job:
    variant: str
    folder: Path
    recipe: Recipe

    def __str__(self) -> str:
        return f"{self.variant}, seed {self.recipe.options.seed}"

    def beside(self, suffix: str) -> Path:
        return self.folder.with_name(self.folder.name + suffix)

    def keep(self, outcome: Outcome) -> None:
        """Stores an outcome on the machine that runs the plan, which need not see the workers'
        folders."""
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        write_files({self.beside(".json"): _KEPT.dump_json(_Kept(self.recipe, outcome))})

    @property
    def has_ended_before(self) -> bool:
        return self.beside(".json").is_file()

    def kept(self) -> Outcome | None:
        """The stored outcome, or None if the run has yet to be done or to be taken further."""
        if not self.has_ended_before:
            return None
        try:
            kept = _KEPT.validate_json(read_file(self.beside(".json")))
        except ValidationError:
            return None
        old, new = kept.recipe, self.recipe
        if conflict := _conflict(kept, new):
            raise PsnError(
                f"{self.folder.parent} holds runs {conflict} the plan now gives {self.variant}; "
                "rename the variant, delete that folder or choose another --out"
            )
        complete = old == new and kept.outcome.figures.keys() == METRICS.keys()
        return kept.outcome if complete else None


def _conflict(kept: _Kept, new: Recipe) -> str:
    """Why a kept run can neither stand for this recipe nor be taken further to it."""
    old = kept.recipe
    if (old.options, old.pretrain) != (new.options, new.pretrain):
        return "with other settings than"
    if old.inputs not in ("", new.inputs):
        return "with another task file or starting library than"
    if kept.outcome.iterations > (new.iterations or kept.outcome.iterations):
        return "with more iterations than"
    if new.episodes and (old.episodes is None or old.episodes > new.episodes):
        return "with more episodes than"
    return ""


def _inputs_digest(options: LearnOptions) -> str:
    """A digest of the inputs' parsed contents, so that a line ending or TOML comment changes
    nothing."""
    inputs: list[object] = []
    with suppress(PsnError):  # The run meets the same error, and the other runs still count.
        inputs += [read_toml(Path(options.tasks))] if options.tasks else []
        for path in filter(None, (options.start, *options.helpers)):
            inputs += ((s.name, s.code, s.description) for s in open_library(Path(path)).library)
    return hashlib.sha256(ascii(inputs).encode()).hexdigest() if inputs else ""


def jobs_of(plan: Plan, folder: Path) -> list[Job]:
    """A plan's jobs, seed by seed, so that an experiment cut short has something of every
    variant."""

    inputs = {variant.name: _inputs_digest(variant.options) for variant in plan.variants}

    def job(variant: Variant, seed: int) -> Job:
        options = replace(variant.options, seed=seed)
        recipe = Recipe(
            options, variant.pretrain, plan.iterations, plan.episodes, inputs[variant.name]
        )
        return Job(variant.name, folder.resolve() / "runs" / variant.name / f"seed-{seed}", recipe)

    return [job(variant, seed) for seed in plan.seeds for variant in plan.variants]


def perform(job: Job) -> Outcome:
    """Does a job, going on from whatever an earlier worker left in the folder."""
    recipe, options = job.recipe, job.recipe.options
    if recipe.pretrain:
        shared = ("model", "env", "host", "game_version", "seed", "start", "curriculum", "goals")
        teacher = LearnOptions(retention=False, **{key: getattr(options, key) for key in shared})
        _learn_to_the_end(job.beside("-start"), teacher, recipe.pretrain, None)
        options = replace(options, start=str(job.beside("-start")))
    _learn_to_the_end(job.folder, options, recipe.iterations, recipe.episodes)
    run = read_run(job.folder)
    if recipe.iterations and len(run.iterations) > recipe.iterations:
        raise PsnError(f"{job.folder} holds {len(run.iterations)} iterations, more than the plan")
    return outcome_of(run)


def _learn_to_the_end(
    folder: Path, options: LearnOptions, iterations: int | None, episodes: int | None
) -> None:
    """Learns, and raises if the run is cut short, which must not pass for learning little."""
    ending = learn(folder, options, iterations=iterations, episodes=episodes)
    if ending.stop not in ("done", "no more tasks"):
        why = ending.detail or ending.stop
        raise PsnError(f"it stopped after iteration {ending.iterations}: {why}")
