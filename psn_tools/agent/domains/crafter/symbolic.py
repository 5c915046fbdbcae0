"""The model that needs no key. It writes plain skills first, and hardens them when they fail."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import count
from typing import Any, TypeVar

from analyzer.hosts.crafter import RESOURCES, TOOLS
from psn_tools.agent.concepts.conditions import Condition, Effect
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.operators import (
    Answer,
    Blame,
    Declared,
    Draft,
    Patch,
    Propose,
    Reflect,
    Reflection,
    Request,
    Write,
)
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.domains.crafter import lessons, skills
from psn_tools.agent.domains.crafter.curriculum import REMEDIES, TASKS, low_vitals

R = TypeVar("R")

_NO_CHANGE = Draft("", (), "nothing to change")
_ACHIEVEMENTS = {skills.skill_for(achievement): achievement for achievement in TASKS}


class SymbolicModel:
    def answer(self, request: Request[R]) -> Answer[R]:
        operators: dict[str, Callable[[Any], Any]] = {
            "propose": _propose,
            "write": _write,
            "reflect": _reflect,
            "patch": _patch,
        }
        reply = operators[request.operator](request) if request.operator in operators else None
        problem = "" if reply else "the symbolic model knows only Crafter's items and achievements"
        return Answer(reply, problem=problem)


def _write(request: Write) -> Draft | None:
    design = _design_for(request.goal)
    if design is None:
        return None
    if design in request.taken and request.failures:
        return _NO_CHANGE
    names = (f"{design}{number}" if number > 1 else design for number in count(1))
    written = skills.write(design, name=next(name for name in names if name not in request.taken))
    existing = {*request.taken, *(known.name for known in request.catalogue)}
    return _draft(written, existing, written.description)


def _propose(request: Propose) -> Task:
    state = request.state
    wanted = [REMEDIES[vital] for vital in low_vitals(state.vitals)]
    wanted += (
        n for n in TASKS if n not in state.achievements and TASKS[n].text not in request.failed
    )
    tasks = (TASKS[name] for name in (*wanted, *reversed(REMEDIES.values())))
    return next(task for task in tasks if task != request.last)


def _reflect(request: Reflect) -> Reflection:
    """Blames the children that threw, or all of them if the failure looks like a bug."""
    call, suspects_all = request.call, lessons.looks_like_a_bug(request.call)
    blamed = (
        Blame(child.name, 1.0 if child.error else 0.5, request.feedback)
        for child in call.children
        if child.kind == "skill" and (child.error or suspects_all)
    )
    return Reflection(tuple(lessons.issues_of(request.skill, call)), tuple(dict.fromkeys(blamed)))


def _patch(request: Patch) -> Draft:
    skill = request.skill
    if skill.name not in skills.DESIGNS:
        return _NO_CHANGE
    wanted = {issue.direction for issue in request.issues}
    written = skills.write(skill.name, lessons.learned_by(skill) | wanted)
    summary = "; ".join(issue.fix for issue in request.issues)
    draft = _draft(written, {known.name for known in request.catalogue}, summary)
    was_refused = request.refused is not None and request.refused.code == draft.code
    return _NO_CHANGE if was_refused or draft.code.strip() == skill.code.strip() else draft


def _design_for(goal: tuple[Condition, ...]) -> str | None:
    for condition in goal:
        for name in condition.names:
            achievement = {
                "achievement": name,
                "inventory": skills.achievement_for(name),
                "vital": REMEDIES.get(name),
            }.get(condition.kind)
            if achievement in TASKS:
                return skills.skill_for(achievement)
    return None


def _draft(main: skills.Written, existing: Collection[str], summary: str) -> Draft:
    parts = list(_with_callees(main, {*existing, main.name}))
    declared = (Declared(part.name, part.description, _contract(part.design)) for part in parts)
    return Draft("\n".join(part.code for part in parts), tuple(declared), summary)


def _with_callees(written: skills.Written, defined: set[str]) -> Iterator[skills.Written]:
    for callee in written.calls:
        if callee not in defined:
            defined.add(callee)
            yield from _with_callees(skills.write(callee), defined)
    yield written


def _contract(design: str) -> Contract:
    """A template's contract. These skills fetch what they need, so it has no preconditions."""
    achievement = _ACHIEVEMENTS.get(design)
    if achievement is None:
        return Contract()
    items = (item for item in (*RESOURCES, *TOOLS) if skills.achievement_for(item) == achievement)
    gains = (Effect((item,)) for item in items)
    return Contract(effects=(Effect((achievement,), kind="achievement"), *gains))
