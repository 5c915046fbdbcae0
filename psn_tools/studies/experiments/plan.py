"""Reads a plan: the variants, the seeds, and the predictions to test."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from analyzer.errors import PsnError
from psn_tools.agent.concepts.options import LearnOptions, read_options
from psn_tools.libraries.inputs import read_toml
from psn_tools.studies.experiments.metrics import GOAL, METRICS
from psn_tools.studies.experiments.variants import VARIANTS
from psn_tools.text.validation import describe_invalid

MAX_RUNS = 10_000
# It names a folder, on any system.
_VARIANT_NAME = re.compile(r"\w([\w.+=-]{0,62}\w)?")
_USUAL_COLUMNS = (
    *(GOAL, "success", "retention", "skills", "r-struct", "objective"),
    *("calls", "tokens", "reward", "score"),
)

_Positive = Annotated[int, Field(ge=1)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Prediction(_Table):
    """A claim that the metrics rise, in the order given, from variant to variant or within one."""

    claim: str
    metrics: list[str]
    variants: list[str]

    @property
    def sides(self) -> list[tuple[str, str]]:
        return [(variant, metric) for variant in self.variants for metric in self.metrics]


class _Document(_Table):
    title: str = ""
    seeds: Annotated[int, Field(ge=1, le=MAX_RUNS)] | Annotated[list[int], Field(min_length=1)]
    iterations: _Positive | None = None
    episodes: _Positive | None = None
    goal: str | None = None
    columns: list[str] = list(_USUAL_COLUMNS)
    settings: dict[str, Any] = {}
    variants: Annotated[dict[str, dict[str, Any]], Field(min_length=1)]
    predictions: list[Prediction] = []


@dataclass(frozen=True)
class Variant:
    name: str
    options: LearnOptions
    pretrain: int = 0
    """How many iterations full PSN, without noise, learns to make the starting library."""


@dataclass(frozen=True)
class Plan:
    title: str
    seeds: tuple[int, ...]
    iterations: int | None
    episodes: int | None
    goal: str | None
    """The milestone that a run must reach to have succeeded. None stands for the game's last."""
    columns: tuple[str, ...]
    variants: tuple[Variant, ...]
    predictions: tuple[Prediction, ...]


def read_plan(path: Path) -> Plan:
    document = _document(path)
    seeds = range(document.seeds) if isinstance(document.seeds, int) else document.seeds
    if len(set(seeds)) < len(seeds):
        raise PsnError(f"{path}: seeds: a seed is there twice")
    if len(seeds) * len(document.variants) > MAX_RUNS:
        raise PsnError(f"{path}: a plan may have {MAX_RUNS:,} runs at most")
    if len({name.casefold() for name in document.variants}) < len(document.variants):
        raise PsnError(f"{path}: two variants differ only in case, so they could share a folder")
    if document.iterations is None and document.episodes is None:
        raise PsnError(f"{path}: say how long a run is, with `iterations` or `episodes`")
    _require_known(document.columns, [GOAL, *METRICS], f"{path}: columns", "metric")
    for number, prediction in enumerate(document.predictions, 1):
        _check_prediction(prediction, document, f"{path}: prediction {number}")
    read_options(document.settings, f"{path}: [settings]")
    return Plan(
        document.title or path.stem,
        tuple(seeds),
        document.iterations,
        document.episodes,
        document.goal,
        tuple(document.columns),
        tuple(_variant(name, document, path) for name in document.variants),
        tuple(document.predictions),
    )


def _document(path: Path) -> _Document:
    try:
        return _Document.model_validate(read_toml(path))
    except ValidationError as error:
        raise PsnError(f"{path}: {describe_invalid(error)}") from None


def _variant(name: str, document: _Document, path: Path) -> Variant:
    where = f"{path}: [variants.{name}]"
    if not _VARIANT_NAME.fullmatch(name):
        raise PsnError(f"{where}: a name has up to 64 letters and digits, with . + = - _ inside")
    own = dict(document.variants[name])
    like, pretrain = own.pop("like", name if name in VARIANTS else []), own.pop("pretrain", 0)
    likes = [str(each) for each in (like if isinstance(like, list) else [like])]
    _require_known(likes, list(VARIANTS), f"{where}: like", "named variant")
    if not (own or likes or pretrain):
        _require_known([name], list(VARIANTS), f"{where} sets nothing", "named variant")
    if type(pretrain) is not int or pretrain < 0:
        raise PsnError(f"{where}: pretrain must be a number of iterations, not {pretrain!r}")
    table = _merged(document.settings, *(VARIANTS[each] for each in likes), own)
    if "seed" in table:
        raise PsnError(f"{where}: `seed` comes from the plan's `seeds`")
    options = _with_whole_paths(read_options(table, where), path.parent, where)
    if options.env == "minecraft":
        raise PsnError(f"{where}: runs would share one server's world; use `psn learn` for that")
    if options.env != "sandbox" and not options.checks:
        raise PsnError(f"{where}: the gate's checks can be off only in the sandbox")
    if "static" in likes and not (options.start or pretrain):
        raise PsnError(f"{where}: a static library has to come from `start` or `pretrain`")
    return Variant(name, options, pretrain)


def _merged(*tables: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for table in tables for key, value in table.items()}


def _with_whole_paths(options: LearnOptions, folder: Path, where: str) -> LearnOptions:
    """The options with absolute paths, taken from the plan's folder, for workers elsewhere."""

    def whole(name: str | None) -> str | None:
        if name and not (folder / name).exists():
            raise PsnError(f"{where}: {folder / name}: no such file or folder")
        return str((folder / name).resolve()) if name else None

    return replace(options, start=whole(options.start), tasks=whole(options.tasks))


def _check_prediction(prediction: Prediction, document: _Document, where: str) -> None:
    _require_known(prediction.metrics, [GOAL, *METRICS], where, "metric")
    _require_known(prediction.variants, list(document.variants), where, "variant")
    fewer, more = sorted((len(prediction.metrics), len(prediction.variants)))
    if fewer != 1 or more < 2:
        raise PsnError(f"{where}: give one metric and several variants, or the other way round")


def _require_known(names: list[str], known: list[str], where: str, noun: str) -> None:
    for name in names:
        if name not in known:
            raise PsnError(f"{where}: {name!r} is no {noun}; there are {', '.join(known)}")
