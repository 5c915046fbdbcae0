"""Builds the network that a page shows, from a stored library or from a run."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

from analyzer.program import Program
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.stored_conditions import stored_contract
from psn_tools.agent.store import records
from psn_tools.studies.reporting.highlighting import diff_lines, highlighted
from psn_tools.studies.reporting.measures import refactors_applied, value_of
from psn_tools.studies.reporting.network import Exchange, Frame, Node, Standing, Version
from psn_tools.studies.reporting.stored_details import plain_description, stored_history
from psn_tools.text.terminal import counted

RecordOf = Callable[[str], Mapping[str, Any]]
"""Gives all that a library's file holds about a skill."""
Calls = Sequence[tuple[int, records.ModelCall]]
"""The requests to the model, each with the number of its iteration."""


def library_nodes(program: Program, record_of: RecordOf) -> Iterator[Node]:
    for skill in program.library:
        calls, record = program.callees(skill.name), record_of(skill.name)
        yield Node(
            skill.name,
            plain_description(skill.description),
            highlighted(skill.code, frozenset(calls)),
            (Standing(0, calls, skill.successes, skill.runs, skill.value),),
            stored_history(record),
            _conditions(stored_contract(record)),
        )


def run_nodes(run: records.RunRecord) -> Iterator[Node]:
    """Every skill that the run has had, removed ones too."""
    steps = (run.opening, *run.iterations)
    versions: dict[str, list[records.Version]] = {name: [] for s in steps for name in s.skills}
    for version in run.versions:
        versions.get(version.skill, []).append(version)
    for name, own in versions.items():
        standings = tuple(_standings(name, steps))
        callees = frozenset(callee for standing in standings for callee in standing.calls)
        descriptions = (version.description for version in reversed(own) if version.description)
        yield Node(
            name,
            plain_description(next(descriptions, "")),
            [],
            standings,
            tuple(_history(own, callees)),
            _conditions(run.contracts.get(name, Contract())),
        )


def run_frames(run: records.RunRecord, calls: Calls) -> Iterator[Frame]:
    exchanges: dict[int, list[Exchange]] = {}
    for number, call in calls:
        exchanges.setdefault(number, []).append(_exchange(call))
    changes: dict[int, list[records.Version]] = {}
    for version in run.versions:
        changes.setdefault(version.iteration, []).append(version)
    for each in run.iterations:
        changed = changes.get(each.number, [])
        yield Frame(
            each.number,
            each.task,
            "fault" if each.fault else "success" if each.success else "failure",
            "" if each.success else each.fault or each.feedback,
            each.executed,
            tuple(version.skill for version in changed),
            tuple(_notes(each, changed)),
            tuple(exchanges.get(each.number, ())),
        )


def _exchange(call: records.ModelCall) -> Exchange:
    """A model call for the page. A model that is not an LLM has only its reply on record."""
    turns = tuple(zip(cycle(("Prompt", "Reply")), call.transcript))
    if not turns and call.reply is not None:
        turns = (("Reply", json.dumps(call.reply, indent=2, ensure_ascii=False)),)
    return Exchange(call.operator, call.usage.tokens, call.problem, turns)


def _standings(name: str, steps: Sequence[records.Iteration]) -> Iterator[Standing]:
    last = None
    for step in steps:
        now = step.skills.get(name)
        if now is None and last is not None:
            yield Standing(step.number, (), 0, 0, 0.0, present=False)
        elif now is not None and now != last:
            yield Standing(step.number, now.calls, now.successes, now.runs, value_of(now))
        last = now


def _history(versions: Sequence[records.Version], callees: frozenset[str]) -> Iterator[Version]:
    earlier = ""
    for version in versions:
        yield Version(
            label=f"Iteration {version.iteration}" if version.iteration else "At the start",
            cause=version.cause,
            why=(version.reason,) if version.reason else (),
            issues=version.issues,
            diff=tuple(diff_lines(earlier, version.code or "")),
            iteration=version.iteration,
            code=None if version.code is None else highlighted(version.code, callees),
        )
        earlier = version.code or ""


def _conditions(contract: Contract) -> dict[str, tuple[str, ...]]:
    gives = (
        str(effect) if effect.names else f"{effect.count} of what {effect.parameter} names"
        for effect in contract.effects
    )
    return {"Needs": tuple(map(str, contract.preconditions)), "Gives": tuple(gives)}


def _notes(iteration: records.Iteration, changed: Sequence[records.Version]) -> Iterator[str]:
    yield from (f"reached {name}" for name in iteration.milestones)
    for cause in ("written", "patched", "rolled back"):
        if names := dict.fromkeys(version.skill for version in changed if version.cause == cause):
            yield f"{cause}: {', '.join(names)}"
    if applied := refactors_applied(iteration):
        yield counted(applied, "refactor")
    if iteration.reused:
        yield "planned from known skills"
