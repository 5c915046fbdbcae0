"""Holds a contract to what its skill was seen to do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyzer.library import Skill
from psn_tools.agent.concepts.conditions import Condition, Effect, Precondition
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.memory import Sample
from psn_tools.agent.concepts.options import LearnOptions

SAMPLES_KEPT = 12
_BELIEVED = 0.15
"""The least `confidence` that is believed. Two of two are just enough, as are four of five."""


def confidence(hits: int, trials: int) -> float:
    """The smoothed frequency less its uncertainty, as in a skill's V."""
    return Skill("", "", successes=hits, runs=trials).value


def calibrate(contract: Contract, samples: Sequence[Sample], options: LearnOptions) -> Contract:
    good = [sample for sample in samples if sample.success]
    if len(samples) < options.calibration_traces or len(good) < options.calibration_successes:
        return contract
    bad = [sample for sample in samples if not sample.success]
    kept = [need for need in contract.preconditions if not _needless(need, good)]
    learned = [need for need in _telling_items(good, bad) if not _mentions(kept, need)]
    # With an argument that only a caller knows, there is no saying what a call will get.
    is_plain = all(p.default is not None for p in contract.parameters)
    effects = contract.effects or (tuple(_steady_gains(good)) if is_plain else ())
    return replace(contract, preconditions=(*kept, *learned), effects=effects)


def _needless(need: Precondition, good: Sequence[Sample]) -> bool:
    without = sum(not any(name in sample.held for name in need.names) for sample in good)
    return need.kind == "inventory" and confidence(without, len(good)) >= _BELIEVED


def _telling_items(good: Sequence[Sample], bad: Sequence[Sample]) -> Iterator[Precondition]:
    """An item that every success had and no failure did, if it is the only one."""
    always = [name for name in good[0].held if all(name in sample.held for sample in good)]
    telling = [name for name in always if not any(name in sample.held for sample in bad)]
    if len(telling) == 1 and confidence(len(bad), len(bad)) >= _BELIEVED:
        yield Precondition((telling[0],))


def _steady_gains(good: Sequence[Sample]) -> Iterator[Effect]:
    for name in dict.fromkeys(name for sample in good for name in sample.gained):
        counts = [s.gained[name] // max(s.batches, 1) for s in good if name in s.gained]
        if min(counts) > 0 and confidence(len(counts), len(good)) >= _BELIEVED:
            yield Effect((name,), min(counts))


def _mentions(conditions: Sequence[Condition], other: Condition) -> bool:
    return any(set(each.names) & set(other.names) for each in conditions)
