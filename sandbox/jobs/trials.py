"""Runs one skill in world after world, and holds each run against its promise."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass, field

from sandbox.jobs.code import SkillCode
from sandbox.jobs.goals import used_up
from sandbox.jobs.promises import Promise
from sandbox.jobs.steps import Step, steps_in
from sandbox.runs import Run
from sandbox.sandbox import Sandbox
from sandbox.search.declared import furnished
from sandbox.world import Case, World, world_to_json

_LATEST_STEPS = 20


@dataclass(frozen=True)
class Trials:
    sandbox: Sandbox
    code: SkillCode
    promise: Promise
    brief: bool = True
    """Runs have the tight limits of a search."""
    _runs: dict[str, Run] = field(default_factory=dict)

    def case(self, world: World) -> Case:
        occasion = self.code.space.occasion
        is_elsewhere = not occasion.holds_in(world)
        return furnished(Case(occasion.suited(world) if is_elsewhere else world, self.code.args))

    def run(self, world: World) -> Run:
        """No world is run twice."""
        key = _key(world)
        if key not in self._runs:
            self._runs[key] = self._run(world, self.brief)
        return self._runs[key]

    def run_to_its_end(self, world: World) -> Run:
        """One that met the limits of a search is made again with more room, and replaces it."""
        run = self.run(world)
        if run.status == "limit" and run.trace and not self.explores_without_end(world):
            self._runs[_key(world)] = self._run(world, brief=False)
        return self.run(world)

    def explores_without_end(self, world: World) -> bool:
        latest = self.steps(world)[-_LATEST_STEPS:] if self.run(world).status == "limit" else []
        return any(step.verb == "explores" and step.call.result is None for step in latest[:-1])

    def steps(self, world: World) -> list[Step]:
        return steps_in(self.run(world), self.code.program.host)

    def used_up(self, world: World) -> Counter[str]:
        trace = self.run(world).trace
        return used_up(trace) if trace else Counter()

    def delivers(self, world: World) -> bool:
        return self.promise.is_kept_by(self.run(world), world)

    def falls_short(self, world: World) -> bool:
        """On every reading of the promise."""
        return self.promise.is_broken_by(self.run(world), world)

    def _run(self, world: World, brief: bool) -> Run:
        return self.sandbox.run(self.code.program, self.code.skill, self.case(world), brief=brief)


def _key(world: World) -> str:
    return json.dumps(world_to_json(world))
